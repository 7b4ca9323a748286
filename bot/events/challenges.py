"""People's runs at challenges, and the cards that show their times."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.events.open_events import OpenEvents
from bot.models.challenges import Challenge, ChallengeCard
from bot.models.description import Entrant, RaceDescription
from bot.models.event import ChallengeRun
from bot.models.places import Place
from bot.models.results import Aftermath, RaceRecord
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.challenges import begin_try, load_challenge, save_try
from bot.storage.database import StorageError
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.events.challenge import ChallengeScreens, Latest, card_frame
from game.daily import UNHURRIED_LIMIT_MS


@dataclass(slots=True)
class _Shown:
    """A card that a tap's token can still edit. Any other is redrawn by its next tap."""

    token: Reply
    card: ChallengeCard | None
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Challenges:
    def __init__(self, arena: Arena, events: OpenEvents) -> None:
        self._arena, self._database, self._events = arena, arena.database, events
        self._shown: dict[int, _Shown] = {}
        events.watch_every_place(self._redraw_all)

    async def load(self, place: Place, challenge_id: int) -> ChallengeCard | None:
        return await load_challenge(self._database, place, challenge_id, int(unix_now()))

    def keep_current(self, card: ChallengeCard, token: Reply) -> None:
        """`token` has just drawn this card."""
        self._shown = {key: one for key, one in self._shown.items() if not one.token.expired}
        shown = self._shown.setdefault(card.challenge.id, _Shown(token, card))
        shown.token, shown.card = token, card

    async def play(self, opener: Reply, card: ChallengeCard) -> None:
        """Takes over the answer to `opener`, or raises Refusal."""
        entrant = await self._arena.race_setup.entrant(opener)
        self._arena.open_own(
            opener, partial(self._run, entrant, card), ChallengeRun.boards, card.challenge.id
        )

    async def _run(self, entrant: Entrant, card: ChallengeCard, messages: EventMessages) -> None:
        challenge, latest = card.challenge, Latest(card)
        description = RaceDescription(
            entrant.entered_by,
            challenge.place,
            challenge.settings,
            challenge.seed,
            (entrant,),
            ChallengeRun(challenge.id),
            challenge.layout,
            card.ghost,
            UNHURRIED_LIMIT_MS if entrant.reads_text else None,
        )
        messages.tasks.spawn(self._begin(description, challenge))
        with self._events.watching(challenge.place.id, partial(self._reread, description, latest)):
            score, screens = partial(self._score, challenge, latest), partial(ChallengeScreens, latest)
            await (await self._arena.play(description, messages, score, screens)).saved()

    async def _begin(self, run: RaceDescription, challenge: Challenge) -> None:
        with suppress(StorageError):  # the run then goes unmarked
            await begin_try(self._database, challenge.id, run.entrants[0].user_id, run.id, int(unix_now()))

    async def _score(
        self, challenge: Challenge, latest: Latest, _state: RaceState, record: RaceRecord
    ) -> Aftermath:
        if record.outcome is None:  # the ghost is home
            return Aftermath()
        aftermath = await save_try(self._database, record)
        latest.card = await self.load(challenge.place, challenge.id)
        self._redraw(challenge.id)
        return aftermath

    async def _reread(self, run: RaceDescription, latest: Latest) -> None:
        card = latest.card = await self.load(run.place, run.event.id or 0)
        is_listed = card and run.rival and any(one.name == run.rival.name for one in card.times)
        if not is_listed and (session := self._arena.sessions.get(run.id)):
            session.unname_rival()

    async def _redraw_all(self, place_id: int) -> None:
        for challenge_id, shown in self._shown.items():
            if shown.token.place.id == place_id:
                self._redraw(challenge_id)

    def _redraw(self, challenge_id: int) -> None:
        if (shown := self._shown.get(challenge_id)) and not shown.token.expired:
            self._arena.open_standing(shown.token.channel, partial(self._write, challenge_id, shown))

    async def _write(self, challenge_id: int, shown: _Shown, messages: EventMessages) -> None:
        with suppress(StorageError):
            async with shown.writing:
                if (card := await self.load(messages.channel.place, challenge_id)) != shown.card:
                    shown.card = card
                    await messages.write_once(shown.token, partial(card_frame, card))
