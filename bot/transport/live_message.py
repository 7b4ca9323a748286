"""The one writer of a message that keeps changing.

Nothing orders requests to Discord, so only one frame is ever in flight, and each is drawn from the
newest state as it leaves. A frame rides on the answer to a tap where it can, which no rate limit
covers, and otherwise goes as an edit through the newest tap's token, or through a fallback once that is dead.
"""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context, copy_context

from bot import metrics
from bot.language import say, speaking
from bot.tasks import Tasks, Timer, Watchdog, now
from bot.transport.editor import MessageEditor
from bot.transport.faults import (
    AlreadyAnswered,
    BotRateLimited,
    MessageGone,
    RateLimited,
    Rejected,
    TextBlocked,
    TokenDead,
    TokenUnknown,
    Undelivered,
)
from bot.transport.frame_retries import FrameRetries
from bot.transport.pacing import ChannelPace, TokenPace
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame, in_language
from bot.views.names import hiding_names

log = logging.getLogger(__name__)

MAX_TAP_WAIT_S = 0.5
"""The longest that a tap waits for its turn to carry a frame."""
REPEAT_AFTER_S = 1.5
"""Clients sometimes revert a quick edit, so the last frame is sent twice."""
POLL_S = 0.25


def _apology() -> Frame:
    return Frame(say("Something went wrong in this race. Sorry!"))


def _drawing_context(language: str, *, hides_names: bool) -> Context:
    """Make the context in which a message's frames are drawn, so that no frame has to set it up again."""
    with speaking(language), hiding_names(hides_names):
        return copy_context()


class LiveMessage:
    """Keeps one message showing what `drawing` draws, and calls `on_gone` if the message is lost.

    Every frame is drawn in `language`, whoever's tap it answers.
    """

    def __init__(
        self,
        drawing: Drawing,
        channel: ChannelPace,
        tasks: Tasks,
        on_gone: Callable[[], None],
        language: str,
    ) -> None:
        self._language = language
        self._drawing = drawing
        self._channel = channel
        self._tasks = tasks
        self._on_gone = on_gone
        self._hides_names = False
        self._drawing_context = _drawing_context(language, hides_names=False)
        self._token: Reply | None = None
        self._fallback: MessageEditor | None = None
        self._token_pace = TokenPace()
        self._waiting_tap: Reply | None = None  # unanswered, so that its answer can be the next frame
        self._shown: Frame | None = None  # None if unsure
        self._on_shown: list[Callable[[float], None]] = []
        tasks.when_closed(self._on_shown.clear)
        self._stale = False
        self._urgent = False
        self._in_flight = False
        self._expects_change = False
        self._gone = False
        self._stale_since = 0.0
        self._last_frame_at = 0.0
        self._retries = FrameRetries(tasks, self.resend)
        self._watchdog = Watchdog(tasks)
        self._next_edit = Timer(tasks, self._send_next)
        self._tap_deadline = Timer(tasks, self._release_tap)
        self._change_deadline = Timer(tasks, lambda: self.refresh(urgent=True))

    @property
    def edits_are_scarce(self) -> bool:
        """Whether a frame that does not ride on a tap may be a long time coming."""
        time = now()
        return self._channel.is_slowed(time) or self._retries.next_try_at > time + MAX_TAP_WAIT_S

    @property
    def is_stale(self) -> bool:
        """Whether there is a change for which no frame has left yet."""
        return self._stale

    @property
    def token(self) -> Reply | None:
        """The newest interaction that has been answered on this message, through which it is edited."""
        return None if self._gone else self._token

    @property
    def editor(self) -> MessageEditor | None:
        """What the next edit would go through."""
        if self._gone:
            return None
        return self._token if self._token and not self._token.expired else self._fallback

    def assign(self, drawing: Drawing, on_gone: Callable[[], None]) -> None:
        """Draw later frames with `drawing`, and tell `on_gone` if the message is lost."""
        self._drawing = drawing
        self._on_gone = on_gone

    def fall_back_on(self, editor: MessageEditor | None) -> None:
        """Edit through `editor` whenever no tap's token is alive."""
        self._fallback = editor
        self._send_next()

    async def open(self, opener: Reply, *, private: bool = False) -> bool:
        """Post the message as the answer to `opener`, and return whether that got through."""
        posted = await opener.post(in_language(self._language, self._drawing), private=private)
        if posted:
            self._adopt(opener)
            self._send_next()
        return posted

    async def open_in_place(self, tap: Reply) -> bool:
        """Take over the message that `tap` was on, and return whether the first frame got through."""
        shown = await tap.replace(in_language(self._language, self._drawing))
        if shown:
            self._adopt(tap)
            self._send_next()
        return shown

    def refresh(self, *, urgent: bool = False, on_shown: Callable[[float], None] | None = None) -> None:
        """Show the new state as soon as the limits allow. An `urgent` one does not wait for an even pace.

        `on_shown` is told when, as near as is known, the change appeared.
        """
        if not self._stale:
            self._stale = True
            self._stale_since = now()
        if urgent:
            self._urgent = True
            self._expects_change = False
            self._change_deadline.cancel()
        if on_shown:
            self._on_shown.append(on_shown)
        self._send_next()

    def expect_change(self, within: float) -> None:
        """Hold the next frame back until an urgent `refresh`, or for this long, so that it shows both."""
        self._expects_change = True
        self._change_deadline.start(now() + within)

    def resend(self) -> None:
        """Send the current frame again, even if it should be showing already."""
        self._shown = None
        self.refresh()

    def answer(self, tap: Reply, *, wait_s: float = 0, with_frame: bool = False) -> None:
        """Answer a tap on this message, and show the state that follows it.

        With `wait_s`, the tap waits that long for a further change to show, or until an urgent `refresh`.
        `with_frame` has it wait for a frame in flight, where saving an edit matters more than a quick answer.
        """
        self._release_tap()
        self._waiting_tap = tap
        if wait_s:
            self.expect_change(wait_s)
            self.refresh()
        else:
            self.refresh(urgent=True)
        if self._waiting_tap is None:
            return
        # A client drops a person's taps until this one is answered, so waiting is a last resort.
        should_wait = wait_s or with_frame or self.edits_are_scarce or self._channel.loop_lag.saves_requests
        if should_wait and not self._gone:
            self._tap_deadline.start(now() + wait_s + MAX_TAP_WAIT_S)
        else:
            self._release_tap()

    def abandon(self) -> None:
        """Stop writing to the message, and report it as lost."""
        self._gone = True
        self._release_tap()
        self._on_gone()

    async def settle(self, within: float, *, echo: bool = True) -> None:
        """Wait until the last frame is showing, for about `within` seconds at most.

        With `echo` it is then sent once more, in case a client has reverted it.
        """
        deadline = now() + within
        await self._until_quiet(deadline)
        if echo:
            await asyncio.sleep(REPEAT_AFTER_S)
            self.resend()
            await self._until_quiet(deadline)

    async def _until_quiet(self, deadline: float) -> None:
        while now() < deadline:
            if not self._has_more_to_send:
                return
            await asyncio.sleep(POLL_S)

    @property
    def _has_more_to_send(self) -> bool:
        if self._gone:
            return False
        if self._in_flight or self._waiting_tap or self._retries.repairing:
            return True
        return self._stale and self.editor is not None

    def _send_next(self) -> None:
        if self._in_flight or self._expects_change or self._gone:
            return
        if tap := self._waiting_tap:
            self._waiting_tap = None
            self._tap_deadline.cancel()
            self._start_sending(tap, answering=tap)
        elif self._stale and (editor := self.editor):
            opens_at = self._next_edit_at()
            if opens_at > now():
                self._next_edit.start(opens_at)
            else:
                self._start_sending(editor, answering=None)

    def _next_edit_at(self) -> float:
        opens_at = max(
            self._token_pace.opens_at(self._urgent),
            self._channel.opens_at(self._urgent),
            self._retries.next_try_at,
        )
        if self._urgent:
            return opens_at
        return max(opens_at, self._channel.loop_lag.optional_edit_at(self._stale_since, self._last_frame_at))

    def _start_sending(self, via: MessageEditor, answering: Reply | None) -> None:
        self._in_flight = True
        self._next_edit.cancel()
        self._tasks.spawn(self._send_frame(via, answering))

    async def _send_frame(self, via: MessageEditor, answering: Reply | None) -> None:
        frame = self._draw()
        self._last_frame_at = now()
        urgent = self._urgent
        stale_since = self._stale_since if self._stale else self._last_frame_at
        self._stale = False
        self._urgent = False
        try:
            if answering or frame != self._shown or self._on_shown:
                accepted_at = await self._deliver(frame, via, answering)
                metrics.FRAME_LAG.observe(accepted_at - stale_since)
        except (Undelivered, TimeoutError) as fault:
            self._stale = True
            self._stale_since = stale_since
            self._urgent = self._urgent or urgent
            if answering and not isinstance(fault, TokenDead):
                self._tasks.spawn(self.acknowledge(answering))
            self._recover(fault, via)
        finally:
            self._watchdog.stop()
            self._in_flight = False
        self._send_next()

    def _draw(self) -> Frame:
        try:
            return self._drawing_context.run(self._drawing)
        except Exception as error:
            self._tasks.on_error(error)
            return self._drawing_context.run(_apology)

    async def _deliver(self, frame: Frame, via: MessageEditor, answering: Reply | None) -> float:
        """Send a frame, and return when Discord's receipt came."""
        sent_at = self._last_frame_at
        token_pace = self._token_pace
        callbacks_due = len(self._on_shown)
        self._shown = None
        async with self._watchdog.start(self._retries.timeout_s):
            if answering:
                await answering.update(frame)
                self._adopt(answering)
            else:
                self._channel.spent(sent_at)
                delivery = await via.edit(frame)
                token_pace.spent(delivery.budget, now())
        accepted_at = now()
        took = accepted_at - sent_at
        self._shown = frame
        self._retries.delivered(took, as_edit=not answering)
        for _ in range(callbacks_due):
            self._on_shown.pop(0)(sent_at + took / 2)
        return accepted_at

    def _recover(self, fault: Undelivered | TimeoutError, via: MessageEditor) -> None:
        log.debug("A frame did not get through: %r", fault)
        match fault:
            case BotRateLimited():
                self._retries.wait(fault.retry_after)
            case RateLimited():
                log.warning("Channel %d: %s", via.channel_id, fault)
                self._channel.refused(fault.retry_after, now())
            case TokenDead():
                self._recover_from_dead_token(fault, via)
            case AlreadyAnswered():
                pass
            case TextBlocked() if not self._hides_names:
                self._hides_names = True
                self._drawing_context = _drawing_context(self._language, hides_names=True)
            case MessageGone() | TextBlocked():
                log.info("Channel %d: the message can no longer be written (%s)", via.channel_id, fault)
                self.abandon()
            case Rejected():
                self._recover_from_rejection(fault, via)
            case TimeoutError():
                self._retries.stalled()
            case _:
                self._recover_from_temporary_fault(fault, via)

    def _recover_from_temporary_fault(self, fault: Undelivered, via: MessageEditor) -> None:
        if via is self._token:
            self._token_pace.spent(fault.budget, now())
        self._retries.failed()
        if self._retries.just_ran_out_of_pauses:
            log.warning("Channel %d: frames keep failing (%r)", via.channel_id, fault)

    def _recover_from_dead_token(self, fault: TokenDead, via: MessageEditor) -> None:
        if via is self._fallback:
            self._fallback = None
        if self._token is None or via is not self._token:
            return
        if isinstance(fault, TokenUnknown) and self._retries.give_second_chance(self._token):
            return
        log.warning("Channel %d: the board stands still until the next tap (%r)", via.channel_id, fault)
        self._token = None

    def _recover_from_rejection(self, fault: Rejected, via: MessageEditor) -> None:
        log.error("Channel %d: Discord rejected a frame: %s", via.channel_id, fault)
        if self._retries.try_again_after_rejection():
            return
        if self._drawing is _apology:
            self.abandon()
        else:
            self._drawing = _apology
            self._tasks.on_error(fault)

    def _release_tap(self) -> None:
        """Answer the waiting tap without a frame, which will follow as an edit."""
        if tap := self._waiting_tap:
            self._waiting_tap = None
            self._tap_deadline.cancel()
            self._tasks.spawn(self.acknowledge(tap))

    async def acknowledge(self, tap: Reply) -> None:
        """Answer a tap without a frame, and edit through its token from then on."""
        if await tap.acknowledge():
            self._adopt(tap)
            self._send_next()

    def _adopt(self, answered: Reply) -> None:
        if self._token is None or answered.id > self._token.id:
            self._token = answered
            self._token_pace = TokenPace()
