"""People's runs at challenges, and the cards that show their times."""

import asyncio
from collections.abc import Collection
from functools import partial

from bot.core.changes import OpenEvents
from bot.core.idle_message import Content
from bot.core.idle_messages import Address, IdleMessages
from bot.features.challenge.format import CHALLENGE_RUN
from bot.features.challenge.screens import ChallengeScreens, LatestCard, card_frame
from bot.models.challenges import Challenge, ChallengeCard
from bot.models.description import Entrant, RaceDescription
from bot.models.event import Event
from bot.models.locations import Location
from bot.models.results import RaceRecord, SaveResult
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.challenges import begin_try, load_challenge, save_try
from bot.storage.database import StorageError
from bot.tasks import unix_now
from bot.transport.reply import Reply
from game.daily import UNHURRIED_LIMIT_MS

KIND = "challenge"
RETRY_AFTER_S = 1.0


class Challenges:
    """Runs people's tries at challenges, and keeps their public cards current."""

    def __init__(self, arena: Arena, events: OpenEvents, idle: IdleMessages) -> None:
        self._arena = arena
        self._database = arena.database
        self._events = events
        self._idle = idle
        idle.register(KIND, self._draw)

    async def load(
        self, location: Location, challenge_id: int, also_of: Collection[int] = ()
    ) -> ChallengeCard | None:
        """Read a challenge with the times of its leaders, and of the people `also_of`.

        Return None if it is removed or has lapsed.
        """
        return await load_challenge(self._database, location, challenge_id, int(unix_now()), also_of)

    def keep_current(self, card: ChallengeCard, token: Reply) -> None:
        """Have a card follow its challenge from now on. `token` has just drawn it."""
        message_id = token.message_id or token.tapped_message_id
        address = Address(token.channel, message_id, KIND, card.challenge.id)
        self._idle.keep(address, token, partial(card_frame, card))

    async def play(self, opener: Reply, card: ChallengeCard) -> None:
        """Start a run, which takes over the answer to `opener`. Raises Refusal."""
        entrant = await self._arena.race_setup.entrant(opener)
        self._arena.open_own(opener, partial(self._run, entrant, card), CHALLENGE_RUN, card.challenge.id)

    async def _run(self, entrant: Entrant, card: ChallengeCard, messages: EventMessages) -> None:
        challenge = card.challenge
        latest = LatestCard(card)
        description = RaceDescription(
            entrant.entered_by,
            challenge.location,
            challenge.settings,
            challenge.seed,
            (entrant,),
            Event(CHALLENGE_RUN, challenge.id),
            challenge.layout,
            card.ghost,
            UNHURRIED_LIMIT_MS if entrant.reads_text else None,
        )
        messages.tasks.spawn(self._begin(description, challenge))
        runner_and_ghost = [entrant.user_id, *(one.user_id for one in card.times[:1])]
        reread = partial(self._reread, description, latest, runner_and_ghost)
        with self._events.watching(challenge.location.id, reread):
            score = partial(self._score, challenge, latest, entrant.user_id)
            screens = partial(ChallengeScreens, latest)
            session = await self._arena.play(description, messages, score, screens)
            await session.saved()

    async def _begin(self, run: RaceDescription, challenge: Challenge) -> None:
        """Note the try as soon as its course is shown. Until then the person has seen nothing."""
        await self._arena.sessions[run.id].lined_up.wait()
        user_id = run.entrants[0].user_id
        while True:
            try:
                await begin_try(self._database, challenge.id, user_id, run.id, int(unix_now()))
            except StorageError:
                await asyncio.sleep(RETRY_AFTER_S)
            else:
                return

    async def _score(
        self, challenge: Challenge, latest: LatestCard, user_id: int, _state: RaceState, record: RaceRecord
    ) -> SaveResult:
        if record.outcome is None:  # the ghost is home
            return SaveResult()
        save_result = await save_try(self._database, record)
        latest.card = await self.load(challenge.location, challenge.id, [user_id])
        self._idle.changed(challenge.location.id, challenge.id)
        return save_result

    async def _reread(self, run: RaceDescription, latest: LatestCard, user_ids: Collection[int]) -> None:
        card = await self.load(run.location, run.event.id or 0, user_ids)
        latest.card = card
        is_listed = card and run.rival and any(one.name == run.rival.name for one in card.times)
        session = self._arena.sessions.get(run.id)
        if session and not is_listed:
            session.unname_rival()

    async def _draw(self, address: Address) -> Content:
        card = await self.load(address.channel.location, address.subject_id)
        return Content(partial(card_frame, card), is_last=card is None)
