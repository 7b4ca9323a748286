"""Qualifying runs: one person, one private board, and a course that comes as the answer to their tap."""

from functools import partial

from bot.errors import Refusal
from bot.features.cup.cards import CardMessage
from bot.features.cup.courses import CupCourses
from bot.features.cup.formats import QUALIFYING_RUN
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.screens.run import RunScreens, run_label
from bot.features.cup.user import CupUser
from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.results import RaceRecord, SaveResult, SaveState
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.cup_runs import claim_run, release_run, save_run
from bot.storage.database import StorageError
from bot.transport.reply import Reply
from game.cup import run_limit_ms
from game.race import Rival


class CupRuns:
    """Starts, plays and stores the runs of every cup."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._courses = CupCourses(arena)

    async def start(self, cup: OpenCup, reply: Reply, user: CupUser) -> bool:
        """Answer with the person's course. Return False, unanswered, if the round is closed or the cup full.

        Raises Refusal if the bot has no room for the run.
        """
        cup.runs[reply.user_id] = None
        cup.notice_change()
        try:
            cup.runs[reply.user_id] = await self._open(cup, reply, user)
        except StorageError:
            cup.clock.restart_phase()
            raise
        finally:
            if cup.runs[reply.user_id] is None:
                del cup.runs[reply.user_id]
                cup.notice_change()
        return reply.user_id in cup.runs

    async def _open(self, cup: OpenCup, reply: Reply, user: CupUser) -> EventMessages | None:
        await cup.cards.hand_over(reply)
        description = await reply.defer_if_slow(self._claim(cup, reply))
        if description is None:
            return None
        reply = await cup.message.private_reply(reply)
        if cup.cup.phase.over:
            return None
        try:
            return self._arena.open(
                reply, partial(self._run, cup, CardMessage(user), description), QUALIFYING_RUN
            )
        except Refusal:
            cup.clock.keep_round_open_for(reply.user_id)
            await release_run(self._arena.database, reply.user_id, reply.id)
            raise

    async def _claim(self, cup: OpenCup, reply: Reply) -> RaceDescription | None:
        """Use up the person's attempt, and describe its race. Return None if they have none."""
        header = cup.header
        round = cup.cup.round_to_play
        entrant = await self._arena.race_setup.entrant(reply)
        # Before the course is shown, so that after a crash the rows say who has seen which.
        attempt = await claim_run(self._arena.database, header, round, entrant, reply.id)
        if attempt is None:
            return None
        layout, seed = await self._courses.get(header, round, attempt)
        return RaceDescription(
            reply.id,
            header.location,
            header.settings,
            seed,
            (entrant,),
            Event(QUALIFYING_RUN, header.id),
            layout,
            Rival(()),
            run_limit_ms(header.settings.mode),
        )

    async def _run(
        self, cup: OpenCup, card_message: CardMessage, description: RaceDescription, messages: EventMessages
    ) -> None:
        screens = partial(
            RunScreens, run_label(cup.cup, card_message.user.user_id), partial(cup.cards.draw, card_message)
        )
        messages.tasks.spawn(_repost_cup_if_needed(cup, messages))
        try:
            session = await self._arena.play(description, messages, partial(self._save, cup), screens)
            await session.saved()
            if session.state.cut_short or session.state.receipt.state is SaveState.FAILED:
                cup.clock.restart_phase()
        finally:
            del cup.runs[description.entrants[0].user_id]
            cup.notice_change()
        if messages.main.token:
            cup.cards.keep(card_message, messages.main.token, messages.main)
        messages.tasks.spawn(_repost_cup_if_needed(cup, messages))

    async def _save(self, cup: OpenCup, state: RaceState, record: RaceRecord) -> SaveResult:
        if not state.cut_short:
            await save_run(self._arena.database, record)
            await cup.rows.reload()
        return SaveResult()


async def _repost_cup_if_needed(cup: OpenCup, run: EventMessages) -> None:
    await run.until_posted()
    if run.main.token and not cup.state.paused:
        await cup.message.repost_if_needed(run.main.token)
