"""Work that comes round again and again."""

import logging
from collections.abc import Awaitable, Callable

from bot.storage.database import StorageError
from bot.tasks import Sleeper, now

log = logging.getLogger(__name__)

LONGEST_REST_S = 3600
RETRY_AFTER_S = 30


class Chore:
    def __init__(self, name: str, one_round: Callable[[], Awaitable[float]]) -> None:
        """`one_round` gives the seconds until it should run again."""
        self._name, self._one_round = name, one_round
        self._sleeper = Sleeper()
        self._wanted_again = False

    def wake(self) -> None:
        """Has a round start now, or as soon as the one under way is over."""
        self._wanted_again = True
        self._sleeper.wake()

    async def run(self) -> None:
        while True:
            self._wanted_again, rest = False, float(RETRY_AFTER_S)
            try:
                rest = await self._one_round()
            except StorageError as error:
                log.warning("%s will be tried again in %d s: %s", self._name, RETRY_AFTER_S, error)
            except Exception:
                log.exception("%s failed", self._name)
            if not self._wanted_again:
                await self._sleeper.until(now() + rest)
