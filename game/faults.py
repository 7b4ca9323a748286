"""Why a level is refused. `bot/features/challenge/level_errors.py` puts each cause into players' words."""

from enum import Enum, auto


class Fault(Enum):
    FILE_TOO_LARGE = auto()
    NOT_UTF8 = auto()
    EMPTY = auto()
    TOO_TALL = auto()
    TOO_WIDE = auto()
    UNEVEN_ROWS = auto()
    UNKNOWN_CHARACTER = auto()
    LONG_DASH = auto()
    GAP = auto()
    MISSING_SIGN = auto()
    SECOND_SIGN = auto()
    WALLED_END = auto()
    TOO_MANY_ENEMIES = auto()
    TOO_MANY_BOULDERS = auto()
    START_IS_FINISH = auto()
    OUT_OF_REACH = auto()
    TOO_FEW_GEMS = auto()
    TRAP = auto()
    UNPROVEN = auto()
    STRAY_LINE = auto()
    UNKNOWN_MODE = auto()
    BAD_SEED = auto()
    UNKNOWN_MOVE = auto()
    FATAL_MOVE = auto()
    MOVE_AFTER_FINISH = auto()
    TOO_MANY_MOVES = auto()
    MOVES_END_EARLY = auto()


class LayoutError(ValueError):
    """The text does not describe a playable layout."""

    def __init__(
        self,
        message: str = "",
        fault: Fault | None = None,
        *,
        line: int | None = None,
        column: int | None = None,
        cell: tuple[int, int] | None = None,
        found: str = "",
        allowed: tuple[str, ...] = (),
        count: int = 0,
        limit: int = 0,
    ) -> None:
        super().__init__(message)
        self.fault = fault
        self.line, self.column = line, column
        """In the file, counted from 1 as editors do."""
        self.cell = cell
        """Given by code that sees the course but not its file. `game.level.located_in` places it."""
        self.found = found
        """The file's own text, which may be anything."""
        self.allowed, self.count, self.limit = allowed, count, limit
