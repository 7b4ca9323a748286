"""What a session asks of the game that is being played, whatever its rules are."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from bot.models.player import Player
from bot.models.results import RaceHeader, RaceRecord
from game.handicap import Waits
from game.race import Outcome


class Job(NamedTuple):
    """Work that a match would like a worker process to do before it is needed."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    on_done: Callable[[Any], None]
    """Takes the result, which may come too late or never."""


class Contestant(Protocol):
    """A person as the match has them."""

    name: str

    @property
    def seat(self) -> int: ...

    @property
    def racing(self) -> bool:
        """Whether they can still play."""

    @property
    def has_moved(self) -> bool: ...

    @property
    def is_home(self) -> bool:
        """Whether they have reached the end of a timed run. Notes about their time may then follow."""


class Match(Protocol):
    """One game, from the line-up to its result.

    It has no clock and no I/O. Times are milliseconds since its course was shown.
    """

    @property
    def people(self) -> Mapping[int, Contestant]:
        """By user id, everyone who has started, even if they have left."""

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, or None while it goes on."""

    @property
    def finishes(self) -> int:
        """How many results are settled. It is saved whenever this grows, and at the end."""

    @property
    def turn(self) -> int | None:
        """The number of the turn that is being played, or None in a game without turns."""

    @property
    def deadline_ms(self) -> int:
        """When it ends at the latest."""

    @property
    def next_event_ms(self) -> int:
        """When to call `advance` next. It is asked again after each `advance`, and after each finish."""

    def line_up(self, players: Iterable[Player], waits: Waits) -> None:
        """Put the lobby's players at the start, each in their seat."""

    def join_late(self, player: Player, wanted_seat: int | None) -> int | None:
        """Add a player after the start, and give their seat, or None if they left it. Raises RaceFull."""

    def is_costly(self, player: Player, action: str) -> bool:
        """Tell whether a move should take a second tap."""

    def play(self, player: Player, action: str, now_ms: int) -> None:
        """Take a tap on a move's button. `action` is what that button was made with."""

    def note_shown(self, turn: int, now_ms: int) -> None:
        """Learn that the main message has come to show a turn after the first."""

    def advance(self, now_ms: int) -> bool:
        """Do what is due by now. Tell whether people must see it at once."""

    def next_job(self) -> Job | None:
        """Hand out work that is not handed out yet. It is asked after each `advance`."""

    def leave(self, player: Player, now_ms: int) -> None:
        """Take out a player who gives up. It changes nothing if they are out already."""

    def send_off(self, player: Player, now_ms: int) -> None:
        """Take out a player who has been banned."""

    def stop(self, stopper: Player, now_ms: int) -> None:
        """End it at the wish of its host, or of a moderator, who need not be playing."""

    def end(self, outcome: Outcome) -> None:
        """End it as it stands."""

    def unname_rival(self) -> None:
        """Take a person's name off the recording that races in it, if there is one."""

    def record(self, header: RaceHeader) -> RaceRecord:
        """Describe it as it is to be stored."""
