"""The limits on opening races."""

import math
from collections import deque

from bot.errors import Refusal
from bot.language import say, say_count
from bot.racing.messages import EventMessages
from bot.settings import Settings
from bot.tasks import now
from bot.transport.loop_lag import LoopLag

WINDOW_S = 60
MAX_DELAY_S = 0.05
MAX_DELAY_UP_TO_RACES = 130
TIMER_NOISE_S = 0.002
SHUT_PER_RACE_S = 0.05
MAX_SHUT_S = 15.0


class Admission:
    """Counts the races that are open, and refuses those that the bot or a server has no room for."""

    def __init__(self, settings: Settings, loop_lag: LoopLag) -> None:
        self.closing = False
        self._settings = settings
        self._loop_lag = loop_lag
        self._shut_until = 0.0
        self._in_location: dict[int, set[EventMessages]] = {}
        self._openers: deque[int] = deque()
        """A user id for each race opened within the window, oldest first."""
        self._opened_at: dict[int, deque[float]] = {}

    def refuse_if_closing(self) -> None:
        """Raise Refusal if the bot is about to stop."""
        if self.closing:
            raise Refusal(say("The bot is about to restart. Try again in a minute."))

    def admit(self, messages: EventMessages, opener_id: int) -> None:
        """Count a new race against the limits until it is released and stored, or raise Refusal.

        A crowd's dailies are left out of their server's limit, as a person has one run at a time.
        A cup's run was promised when the cup began, so only the bot's own limit can refuse it.
        """
        is_promised = messages.format.is_in_crowd
        self.refuse_if_closing()
        if self._is_too_busy() and not is_promised:
            raise Refusal(say("The bot is too busy for another race right now. Try again in a minute."))
        if self._loop_lag.open_races >= self._settings.max_races:
            raise Refusal(
                say_count(
                    "The bot is at its limit of {count} race at once. Try again in a minute.",
                    "The bot is at its limit of {count} races at once. Try again in a minute.",
                    self._loop_lag.open_races,
                ),
                repeat_key="bot full",
            )
        limit = self._settings.max_races_per_server
        if not messages.solo and len(self._in_location.get(messages.channel.location.id, ())) >= limit:
            raise Refusal(
                say_count(
                    "This server is at its limit of {count} race at once. Try again in a minute.",
                    "This server is at its limit of {count} races at once. Try again in a minute.",
                    limit,
                )
            )
        if not is_promised:
            self.count_opening(opener_id)
        self._loop_lag.open_races += 1
        if not messages.solo:
            self._in_location.setdefault(messages.channel.location.id, set()).add(messages)

    def count_opening(self, user_id: int) -> None:
        """Count a race or a cup against its opener. Raises Refusal if they have opened too many lately."""
        while self._openers and self._opened_at[self._openers[0]][0] <= now() - WINDOW_S:
            self._forget_opening(self._openers.popleft())
        own = self._opened_at.get(user_id) or deque()
        if len(own) >= self._settings.max_opens_per_minute:
            wait = math.ceil(own[0] + WINDOW_S - now())
            raise Refusal(
                say_count(
                    "You have opened {count} race within a minute. Try again in {seconds} s.",
                    "You have opened {count} races within a minute. Try again in {seconds} s.",
                    len(own),
                    seconds=wait,
                ),
                repeat_key="opened too many",
            )
        self._openers.append(user_id)
        self._opened_at.setdefault(user_id, deque()).append(now())

    def release(self, messages: EventMessages) -> None:
        """Stop counting a race against its server's limit."""
        location_id = messages.channel.location.id
        self._in_location.get(location_id, set()).discard(messages)
        if not self._in_location.get(location_id):
            self._in_location.pop(location_id, None)

    def note_stored(self) -> None:
        """Stop counting a race against the bot's limit, which so bounds what an outage holds in memory."""
        self._loop_lag.open_races -= 1

    def _is_too_busy(self) -> bool:
        """Tell whether the event loop has no time for another race.

        A race brings most of its load only after its lobby, so the loop's delay understates a rush.
        The more races are open, the less delay is tolerated, and the longer a recovery is distrusted.
        """
        tolerated_s = MAX_DELAY_S / max(1, self._loop_lag.open_races / MAX_DELAY_UP_TO_RACES) ** 2
        if self._loop_lag.delay_s > max(tolerated_s, TIMER_NOISE_S):
            self._shut_until = now() + min(self._loop_lag.open_races * SHUT_PER_RACE_S, MAX_SHUT_S)
            return True
        return now() < self._shut_until

    def _forget_opening(self, user_id: int) -> None:
        self._opened_at[user_id].popleft()
        if not self._opened_at[user_id]:
            del self._opened_at[user_id]
