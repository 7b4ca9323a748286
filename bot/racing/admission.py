"""The limits on opening races."""

import math
from collections import deque
from collections.abc import Iterable

from bot.errors import Refusal
from bot.language import say, say_count
from bot.racing.stage import Stage
from bot.settings import Settings
from bot.tasks import now
from bot.transport.reply import Reply

WINDOW_S = 60


class Admission:
    def __init__(self, settings: Settings) -> None:
        self.closing = False
        self._settings = settings
        self._recent: deque[tuple[float, int]] = deque()  # when, and by whom

    def refuse_if_closing(self) -> None:
        if self.closing:
            raise Refusal(say("The bot is about to restart. Try again in a minute."))

    def admit(self, opener: Reply, stages: Iterable[Stage], *, solo: bool) -> None:
        """Counts a new race against the limits, or raises Refusal.

        A person has one `solo` run at a time, so a crowd's dailies are left out of their server's limit.
        """
        self.refuse_if_closing()
        running = [stage for stage in stages if stage.taken]
        servers = [stage.opener.place.id for stage in running if not stage.solo]
        if len(running) >= self._settings.max_races:
            raise Refusal(
                say_count(
                    "The bot is at its limit of {count} race at once. Try again in a minute.",
                    "The bot is at its limit of {count} races at once. Try again in a minute.",
                    len(running),
                ),
                gist="bot full",
            )
        if not solo and servers.count(opener.place.id) >= (limit := self._settings.max_races_per_server):
            raise Refusal(
                say_count(
                    "This server is at its limit of {count} race at once. Try again in a minute.",
                    "This server is at its limit of {count} races at once. Try again in a minute.",
                    limit,
                )
            )
        while self._recent and self._recent[0][0] <= now() - WINDOW_S:
            self._recent.popleft()
        own = [opened_at for opened_at, user_id in self._recent if user_id == opener.user_id]
        if len(own) >= self._settings.max_opens_per_minute:
            wait = math.ceil(own[0] + WINDOW_S - now())
            raise Refusal(
                say_count(
                    "You have opened {count} race within a minute. Try again in {seconds} s.",
                    "You have opened {count} races within a minute. Try again in {seconds} s.",
                    len(own),
                    seconds=wait,
                ),
                gist="opened too many",
            )
        self._recent.append((now(), opener.user_id))
