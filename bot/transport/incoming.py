"""Receives every interaction, and checks its age before any command or button sees it.

Discord shows an interaction as failed after three seconds, and may deliver it much later, as in a
resume. One that is surely in time goes straight through. Any other is answered first, with a deferral,
and obeyed only if Discord accepts that. So a wrong clock costs a round trip, and locks nobody out.
An autocomplete cannot be deferred, and changes nothing, so it passes unless it surely cannot be answered.
"""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.tasks import Tasks, now
from bot.transport.faults import Undelivered
from bot.transport.interaction_requests import ANSWER_WITHIN_S, InteractionRequests, Progress, SlowHandlers
from bot.transport.library import Tap, divert_interactions, emit, interaction_from
from bot.transport.sender import Sender
from bot.views.frame import Json

log = logging.getLogger(__name__)

SURELY_IN_TIME_S = 1.5
FINISH_WITHIN_S = 1.0
APOLOGISE_WITHIN_S = 1.0


class Inbox:
    """Takes interactions from the gateway, and passes on those that can still be answered."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._sender = Sender(client)
        self.clock = self._sender.clock
        self._slow_handlers: SlowHandlers = {}
        self._tasks = Tasks(on_error=lambda error: log.error("An interaction was lost", exc_info=error))
        self._asking_the_time: asyncio.Task[bool] | None = None
        self._hand_to_library = divert_interactions(client, self._receive)

    def disconnected(self) -> None:
        """Stop trusting the clock: the machine may have slept, which the monotonic clock does not show."""
        self._sender.clock.distrust()

    async def close(self) -> None:
        """Take no more interactions, and leave nobody looking at "thinking"."""
        await self._tasks.close()
        if self._slow_handlers:
            await asyncio.wait(self._slow_handlers, timeout=FINISH_WITHIN_S)
        cut_short = dict(self._slow_handlers)
        if cut_short:
            for handler in cut_short:
                handler.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(APOLOGISE_WITHIN_S):
                    await asyncio.gather(*(tell() for tell in cut_short.values()))

    def _receive(self, event: Json) -> None:
        if self._tasks.closed:
            return
        requests = InteractionRequests(event, self._sender, self._slow_handlers)
        if event["type"] == discord.InteractionType.autocomplete.value:
            if self._sender.clock.can_date(requests.id):
                requests.made_at -= self._sender.clock.age_of(requests.id)
            if not self._is_past_answering(requests):
                self._pass_on(event)
        elif self._sender.clock.can_date(requests.id) and self._can_answer_in_time(requests):
            self._pass_on(event)
        else:
            self._tasks.spawn(self._check_first(event, requests))

    def _is_past_answering(self, requests: InteractionRequests) -> bool:
        is_late = now() - requests.made_at >= ANSWER_WITHIN_S
        return is_late or self._sender.pace.answers_open_at > now()

    def _can_answer_in_time(self, requests: InteractionRequests) -> bool:
        age = self._sender.clock.age_of(requests.id)
        time = now()
        if age >= SURELY_IN_TIME_S or self._sender.pace.answers_open_at > time:
            return False
        requests.made_at = time - age
        return True

    async def _check_first(self, event: Json, requests: InteractionRequests) -> None:
        knows_the_time = self._sender.clock.can_date(requests.id) or await self._ask_the_time()
        if not (knows_the_time and self._can_answer_in_time(requests)):
            try:
                await requests.defer(
                    Progress.ACKNOWLEDGED if requests.is_tap else Progress.THINKING_PRIVATELY
                )
            except (Undelivered, TimeoutError) as fault:
                log.info("Ignored interaction %d, which Discord shows as failed: %r", requests.id, fault)
                emit(self._client, "interaction_missed", interaction_from(event, self._client))
                return
        self._pass_on(event)

    async def _ask_the_time(self) -> bool:
        if self._sender.pace.answers_open_at > now():
            return False
        if self._asking_the_time is None or self._asking_the_time.done():
            self._asking_the_time = self._tasks.spawn(self._sender.ask_the_time())
        return await self._asking_the_time

    def _pass_on(self, event: Json) -> None:
        if event["type"] == discord.InteractionType.component.value:
            emit(self._client, "interaction", Tap(event, self._client))
        else:
            self._hand_to_library(event)
