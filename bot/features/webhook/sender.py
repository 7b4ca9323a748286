"""Works through the queue of messages, one at a time, and decides when a failed one is tried again."""

import logging
import random

import aiohttp

from bot.core.background_jobs import LONGEST_REST_S, BackgroundJob
from bot.core.context import Context
from bot.features.webhook.messages import message_body
from bot.features.webhook.receiver import Failure, Receiver
from bot.models.deliveries import QueuedMessage, Shards
from bot.storage import deliveries
from bot.storage.database import StorageError
from bot.storage.deliveries import now_ms
from bot.tasks import CLOCK_TICK_S, now

log = logging.getLogger(__name__)

FIRST_PAUSE_S = 5
LONGEST_OUTAGE_PAUSE_S = 300
LONGEST_REFUSAL_PAUSE_S = 3600


class ResultSender:
    """Delivers the messages of this process's servers.

    While the receiver is down, the whole queue waits, and so keeps its order. A message that the receiver
    refuses waits alone, so that one which it cannot handle holds up no other.
    """

    def __init__(self, context: Context) -> None:
        self.job = BackgroundJob("Posting results", self._round)
        self._client = context.client
        self._database = context.database
        self._open_races = context.arena.sessions
        self._receiver = Receiver(context.settings)
        self._has_started = False
        self._down_since: float | None = None
        self._paused_until = 0.0

    async def _round(self) -> float:
        """Send what is due, and return the seconds until more is."""
        if now() < self._paused_until:
            return min(self._paused_until - now() + CLOCK_TICK_S, LONGEST_REST_S)
        shards = Shards(self._client.shard_count or 1, tuple(self._client.shards))
        if not self._has_started:  # the host may have restarted the bot to mend a setting
            await deliveries.retry_refused_now(self._database, shards)
            self._has_started = True
        if due := await deliveries.due_deliveries(self._database, shards, self._open_races):
            await self._send_until_outage(due)
            return 0
        due_ms = await deliveries.next_due_ms(self._database, shards)
        if due_ms is None:
            return LONGEST_REST_S
        return min((due_ms - now_ms()) / 1000 + CLOCK_TICK_S, LONGEST_REST_S)

    async def _send_until_outage(self, due: list[QueuedMessage]) -> None:
        async with aiohttp.ClientSession() as session:
            for delivery in due:
                failure = await self._send(session, delivery)
                if failure is None:
                    await deliveries.remove_delivery(self._database, delivery.id)
                elif failure.is_outage:
                    await self._pause(delivery, failure)
                    return
                else:
                    await self._put_off(delivery, failure)

    async def _send(self, session: aiohttp.ClientSession, delivery: QueuedMessage) -> Failure | None:
        """Try one message. None if it has arrived, or if a deletion has left nothing to tell."""
        try:
            body = await message_body(self._database, delivery)
        except StorageError:
            raise
        except Exception:  # one result's fault must not hold up the others
            log.exception("Could not write message %s", delivery.id)
            return Failure("the bot could not write a message, as its log says")
        if body is None:
            return None
        failure = await self._receiver.post(session, delivery.id, body)
        if not (failure and failure.is_outage):
            self._end_outage()
        return failure

    async def _pause(self, delivery: QueuedMessage, failure: Failure) -> None:
        """Hold the whole queue back. The log gets one line for each outage."""
        if self._down_since is None:
            self._down_since = now()
            log.warning("Results are waiting for the receiver at RESULTS_URL: %s", failure.reason)
        pause_s = _pause_after(now() - self._down_since, LONGEST_OUTAGE_PAUSE_S)
        self._paused_until = now() + max(pause_s, failure.wait_s)
        await deliveries.note_outage(self._database, delivery.id, failure.reason)

    def _end_outage(self) -> None:
        if self._down_since is not None:
            self._down_since = None
            log.info("The receiver at RESULTS_URL is back")

    async def _put_off(self, delivery: QueuedMessage, failure: Failure) -> None:
        """Have one message tried again later, however long it takes. The log gets its first failure."""
        refused_for_s = (now_ms() - delivery.refused_ms) / 1000 if delivery.refused_ms else 0
        if delivery.refused_ms is None:
            log.warning("Message %s to RESULTS_URL will be tried again: %s", delivery.id, failure.reason)
        pause_s = max(_pause_after(refused_for_s, LONGEST_REFUSAL_PAUSE_S), failure.wait_s)
        await deliveries.note_refusal(
            self._database, delivery.id, failure.reason, now_ms() + round(1000 * pause_s)
        )


def _pause_after(failing_for_s: float, longest_s: float) -> float:
    """Wait about as long as the trouble has lasted, which doubles the pause at each try."""
    pause_s = min(max(failing_for_s, FIRST_PAUSE_S), longest_s)
    return pause_s * random.uniform(0.75, 1)
