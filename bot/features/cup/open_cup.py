"""A cup while people are playing it, and what they can do to it. A refusal is a `Declined`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.core.context import Context
from bot.features.cup.cards import CupCards
from bot.features.cup.clock import RETRY_AFTER_S, CupClock
from bot.features.cup.message import CupMessage
from bot.features.cup.rights import check_can_cancel, check_can_manage, only_organises
from bot.features.cup.rows import CupRows
from bot.features.cup.user import CupUser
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
    """A cup in memory, with its clock, its public message and its cards. It runs from its creation."""

    def __init__(
        self,
        context: Context,
        record: CupRecord,
        channel: Channel,
        on_close: Callable[["OpenCup"], None],
    ) -> None:
        arena = context.arena
        self.header = record.header
        self.state = CupState(record)
        self.runs: dict[int, EventMessages | None] = {}
        """By user id, from Play until the run is stored. It is None while it is being claimed."""
        self._arena = arena
        self._database = context.database
        self._events = context.events
        self._on_close = on_close
        self.messages = arena.open_standing(channel, self._run)
        self.messages.owner_id = record.host_id
        self.rows = CupRows(arena.database, self.state, self.messages.tasks, self._on_reload)
        self.message = CupMessage(self.state, self.messages, arena.database, context)
        self.cards = CupCards(self.state, self.messages, arena.database, context.idle_messages)
        self.clock = CupClock(arena, self.state, self.rows, self.messages, self.message, self.notice_change)

    @property
    def cup(self) -> Cup:
        """The cup as it was last read from the database."""
        return self.state.record.cup

    def notice_change(self, *, urgent: bool = False) -> None:
        """Pass a change on to the public message, the cards and the clock."""
        self.state.racing = frozenset(self.runs)
        self.state.time_is_up = unix_now() >= self.cup.deadline
        self.message.redraw(urgent=urgent)
        self.cards.notice_change()
        self.clock.wake()

    def note_activity(self, user: CupUser) -> None:
        """Note that the user is there. If they are the host, that keeps the entrants from taking over."""
        record = self.state.record
        last_seen_at = record.cup.host_awaited_until(record.host_seen_at) - HOST_AWAITED_S
        if user.user_id == record.host_id and unix_now() > last_seen_at + NOTE_HOST_EVERY_S:
            self.messages.tasks.spawn(self._note_host(user.user_id))

    async def join(self, user: CupUser) -> None:
        """Enter the user, unless the cup is full."""
        await join_cup(self._database, self.header, user.entrant, user.interaction_id)
        await self.rows.reload()

    async def leave(self, user: CupUser) -> None:
        """Take the user out of the lobby. It does nothing once the cup has started."""
        await leave_cup(self._database, self.header.id, user.user_id)
        await self.rows.reload()

    async def start(self, user: CupUser) -> None:
        """Open round 1. An entrant who starts the cup becomes its host."""
        if self.cup.phase is not CupPhase.LOBBY:
            return
        time = unix_now()
        check_can_manage(self.state, user, time)
        if len(self.cup.entrants) < MIN_ENTRANTS:
            raise Declined(RefusalReason.TOO_FEW_ENTRANTS)
        started = self.cup.called(time) if self.cup.needs_call(time) else self.cup.started(time)
        if not user.is_moderator and user.user_id != self.state.record.host_id:
            await note_host(self._database, self.header.id, user.user_id, int(unix_now()))
        if self.cup.phase is CupPhase.LOBBY:
            await self.rows.store_progress(started)

    async def start_on_schedule(self) -> None:
        """Open round 1 of a scheduled cup, or let it lapse if it has too few entrants."""
        cup = self.cup
        if cup.phase is not CupPhase.LOBBY:
            return
        if len(cup.entrants) >= MIN_ENTRANTS:
            await self.rows.store_progress(cup.called(unix_now()))
        else:
            await self.rows.store_progress(replace(cup, phase=CupPhase.LAPSED))

    async def check_in(self, user: CupUser) -> None:
        """Check the user in for the final. It does nothing once that has begun."""
        if self.state.in_final:
            return
        if not self.cup.may_check_in(user.user_id):
            raise Declined(RefusalReason.NOT_QUALIFIED)
        await check_in(self._database, self.header.id, user.user_id)
        await self.rows.reload()

    async def cancel(self, user: CupUser) -> None:
        """End the cup with no champion, if the user may."""
        check_can_cancel(self.state, user, unix_now())
        await cancel_cup(
            self._database, self.header.id, unless_contested=not only_organises(self.state, user)
        )
        await self.rows.reload()
        if not self.cup.phase.over:  # a finish was stored since the check, which now says why
            check_can_cancel(self.state, user, unix_now())

    async def discard(self) -> None:
        """Delete a cup that nobody has seen."""
        await delete_cup(self._database, self.header.id)
        await self.rows.reload()

    async def _run(self, messages: EventMessages) -> None:
        try:
            with self._events.watching(self.header.location.id, self._on_results_changed):
                await self.clock.run()
        finally:
            self._on_close(self)
        self.state.paused = True
        self.state.finalists = frozenset()
        self.state.final = None
        self.message.show()
        self.cards.refresh()
        while self.runs:  # they may finish while the bot is stopping
            await messages.sleeper.until(now() + RETRY_AFTER_S)
            self.message.show()

    async def _on_results_changed(self) -> None:
        await self.rows.reload()
        self.cards.refresh_soon()

    async def _note_host(self, user_id: int) -> None:
        with suppress(StorageError):  # their next tap tries again
            await note_host(self._database, self.header.id, user_id, int(unix_now()))
            await self.rows.reload()

    def _on_reload(self, before: CupRecord) -> None:
        """Bring the cup's races and its message into line with what has been read."""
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
