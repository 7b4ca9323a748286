"""A cup while people are playing it, and what they can do to it. A refusal is a `Declined`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.core.context import Context
from bot.features.cup.cards import CupCards
from bot.features.cup.clock import RETRY_AFTER_S, CupClock
from bot.features.cup.message import CupMessage
from bot.features.cup.rights import Asker, bar_to_cancelling, bar_to_organising
from bot.features.cup.rows import CupRows
from bot.models.cups import CupRecord, CupState
from bot.models.locations import Channel
from bot.models.refusals import Declined, RefusalReason
from bot.models.state import Reason
from bot.racing.messages import EventMessages
from bot.storage.batches import delete_cup
from bot.storage.cups import cancel_cup, check_in, join_cup, leave_cup, note_host
from bot.storage.database import StorageError
from bot.tasks import now, unix_now
from game.cup import HOST_AWAITED_S, MIN_ENTRANTS, Cup, CupPhase
from game.race import Outcome

NOTE_HOST_EVERY_S = 60


class OpenCup:
    def __init__(
        self,
        context: Context,
        record: CupRecord,
        channel: Channel,
        on_close: Callable[["OpenCup"], None],
    ) -> None:
        arena = context.arena
        self.header, self.state = record.header, CupState(record)
        self.runs: dict[int, EventMessages | None] = {}
        """By user id, from Play until the run is stored. It is None while it is being claimed."""
        self._arena = arena
        self._database = context.database
        self._events = context.events
        self._on_close = on_close
        self.messages = arena.open_standing(channel, self._run)
        self.messages.owner_id = record.host_id
        self.rows = CupRows(arena.database, self.state, self._take_in)
        self.message = CupMessage(self.state, self.messages, arena.database, context)
        self.cards = CupCards(self.state, self.messages, arena.database, context.idle_messages)
        self.clock = CupClock(arena, self.state, self.rows, self.messages, self.message, self.notice_change)

    @property
    def cup(self) -> Cup:
        return self.state.record.cup

    def notice_change(self, *, urgent: bool = False) -> None:
        self.state.racing, self.state.time_is_up = frozenset(self.runs), unix_now() >= self.cup.deadline
        self.message.redraw(urgent=urgent)
        self.cards.notice_change()
        self.clock.wake()

    def saw(self, asker: Asker) -> None:
        """A host who is about keeps the entrants from taking over."""
        record = self.state.record
        last_seen_at = record.cup.host_awaited_until(record.host_seen_at) - HOST_AWAITED_S
        if asker.user_id == record.host_id and unix_now() > last_seen_at + NOTE_HOST_EVERY_S:
            self.messages.tasks.spawn(self._note_host(asker.user_id))

    async def join(self, asker: Asker) -> None:
        await join_cup(self._database, self.header, asker.entrant, asker.interaction_id)
        await self.rows.reread()

    async def leave(self, asker: Asker) -> None:
        await leave_cup(self._database, self.header.id, asker.user_id)
        await self.rows.reread()

    async def start(self, asker: Asker) -> None:
        """An entrant who starts it becomes its host."""
        if self.cup.phase is not CupPhase.LOBBY:
            return
        if bar := bar_to_organising(self.state, asker, unix_now()):
            raise bar
        if len(self.cup.entrants) < MIN_ENTRANTS:
            raise Declined(RefusalReason.TOO_FEW_ENTRANTS)
        started = (self.cup.called if self.cup.needs_call(unix_now()) else self.cup.started)(unix_now())
        if not asker.is_moderator and asker.user_id != self.state.record.host_id:
            await note_host(self._database, self.header.id, asker.user_id, int(unix_now()))
        if self.cup.phase is CupPhase.LOBBY:
            await self.rows.move_on(started)

    async def start_on_schedule(self) -> None:
        """With too few entrants it lapses."""
        cup = self.cup
        if cup.phase is CupPhase.LOBBY:
            is_wanted = len(cup.entrants) >= MIN_ENTRANTS
            await self.rows.move_on(
                cup.called(unix_now()) if is_wanted else replace(cup, phase=CupPhase.LAPSED)
            )

    async def check_in(self, asker: Asker) -> None:
        if self.state.in_final:
            return
        if not self.cup.may_check_in(asker.user_id):
            raise Declined(RefusalReason.NOT_QUALIFIED)
        await check_in(self._database, self.header.id, asker.user_id)
        await self.rows.reread()

    def bar_to_cancelling(self, asker: Asker) -> Declined | None:
        return bar_to_cancelling(self.state, asker, unix_now())

    async def cancel(self, asker: Asker) -> None:
        if bar := self.bar_to_cancelling(asker):
            raise bar
        await cancel_cup(self._database, self.header.id)
        await self.rows.reread()

    async def discard(self) -> None:
        """For a cup that nobody has seen."""
        await delete_cup(self._database, self.header.id)
        await self.rows.reread()

    async def _run(self, messages: EventMessages) -> None:
        try:
            with self._events.watching(self.header.location.id, self._follow_change):
                await self.clock.run()
        finally:
            self._on_close(self)
        self.state.paused, self.state.finalists, self.state.final = True, frozenset(), None
        self.message.show()
        self.cards.refresh()
        while self.runs:  # they may finish while the bot is stopping
            await messages.sleeper.until(now() + RETRY_AFTER_S)
            self.message.show()

    async def _follow_change(self) -> None:
        await self.rows.reread()
        self.cards.refresh_soon()

    async def _note_host(self, user_id: int) -> None:
        with suppress(StorageError):  # their next tap tries again
            await note_host(self._database, self.header.id, user_id, int(unix_now()))
            await self.rows.reread()

    def _take_in(self, before: CupRecord) -> None:
        """Brings the cup's races and its message into line with what has been read."""
        record = self.state.record
        gone = self.state.finalists - record.names.keys()
        if gone or record.cup.phase is CupPhase.CANCELLED:
            for session in self._arena.races_of(self.header.id):
                for user_id in gone:
                    session.expel(user_id)
                if record.cup.phase is CupPhase.CANCELLED:
                    session.end(Outcome.INTERRUPTED, Reason.CUP_CANCELLED)
        if record.host_id != before.host_id:
            self.messages.owner_id = record.host_id
        self.notice_change(urgent=record.cup.phase is not before.cup.phase)
