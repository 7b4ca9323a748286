"""The formats that features have registered, for finding one from a stored race or a button."""

from collections.abc import Awaitable, Callable

from bot.models.race_format import FormatButton, RaceFormat
from bot.transport.reply import Reply
from game.modes import Kind

TakeOver = Callable[[Reply, int], Awaitable[None]]
"""Answers a tap on a race that has ended. It is given the id of the race's event."""


class Formats:
    """Every format that this bot runs, by the kinds that it is stored as."""

    def __init__(self) -> None:
        self._formats: dict[Kind, RaceFormat] = {}
        self._take_overs: dict[Kind, TakeOver] = {}

    def register(self, race_format: RaceFormat, take_over: TakeOver | None = None) -> None:
        """Add a format. `take_over` then answers instead of Rematch, and of a board whose race is gone."""
        for kind in race_format.stored_as:
            self._formats[kind] = race_format
            if take_over:
                self._take_overs[kind] = take_over

    def of(self, kind: Kind) -> RaceFormat | None:
        """Find a kind's format. There is none if its feature has been removed."""
        return self._formats.get(kind)

    def take_over_of(self, kind: Kind) -> TakeOver | None:
        """Find who answers for this kind's ended races, if its feature does so itself."""
        return self._take_overs.get(kind)

    @property
    def offers(self) -> list[FormatButton]:
        """The buttons that play a public race's course in another format."""
        return list(dict.fromkeys(one.offer for one in self._formats.values() if one.offer))
