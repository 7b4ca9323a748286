"""What the cave agent had in mind on one turn, as plain values that can be kept and drawn."""

from dataclasses import dataclass
from enum import StrEnum

from game.grid import Cell


class Cause(StrEnum):
    """Why the reflexes refused an action. The first three are the hazards that would have killed."""

    BOULDER = "boulder"
    CRAB = "crab"
    BUTTERFLY = "butterfly"
    FALLING_BOULDER = "falling_boulder"
    """One is passing through the cell ahead."""
    BLOCKED = "blocked"
    """A resting boulder is in the cell ahead, or over it."""
    TRAP = "trap"
    """The agent would end cornered, or cut off from the exit."""


@dataclass(frozen=True, slots=True)
class Veto:
    action: str
    cell: Cell
    """Where the agent was refused to go."""
    cause: Cause


@dataclass(frozen=True, slots=True)
class ZoneScore:
    rows: range
    columns: range
    score: float | None
    """Higher is better. None if the zone has no gem to offer, or the agent wants no more."""


@dataclass(frozen=True, slots=True)
class Thought:
    zones: tuple[ZoneScore, ...] = ()
    """All six in reading order, as they were scored when it last chose a goal."""
    goal: Cell | None = None
    path: tuple[Cell, ...] = ()
    """The cells that its plan leads through, without the one that it stood in."""
    vetoes: tuple[Veto, ...] = ()
