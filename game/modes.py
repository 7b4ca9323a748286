"""The list of game modes, and how a race is set up from its settings and seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import takewhile
from random import Random
from types import MappingProxyType
from typing import Any

from game.cave.course import CAVE_FILES, CaveCourse, CaveRun
from game.cave.generator import generate_cave
from game.cave.world import dig
from game.course import Controls, Course, LevelFormat, TimeLimits
from game.difficulty import DEFAULT_DIFFICULTY
from game.grid import Direction
from game.handicap import TAPPING, THINKING, Spread
from game.hunt import HUNT
from game.hunt.clock import LISTENING_TURN_MS
from game.hunt.position import TURNS
from game.ice.course import ICE_FILES, IceCourse
from game.ice.generator import generate_rink, rink_par
from game.ice.layout import Rink
from game.maze.course import MAZE_FILES, MazeCourse
from game.maze.generator import BIG, STANDARD, MazeBand, generate_maze
from game.maze.layout import Maze
from game.race import Race, Rival

DEFAULT_MODE = "maze"


@dataclass(frozen=True, slots=True)
class AnyMode:
    """What every mode has."""

    label: str
    limits: TimeLimits


@dataclass(frozen=True, slots=True)
class Mode(AnyMode):
    """A timed mode: everyone has a run of their own on one course, and the first home wins."""

    generate: Callable[[int], Course]
    load: Callable[[str, int], Course]
    """Rebuilds a course from its stored layout and seed, whatever the generator does today."""
    level_format: LevelFormat
    slow_to_prepare: bool = False
    """Whether `prepare_race` takes long enough to hold up other races."""
    par: Callable[[int], int] = lambda _seed: 0
    """The fewest taps that a seed's course takes. Courses with the same par count as equally long."""
    can_step: bool = True
    """Whether `Controls.STEP` plays differently from `Controls.RUN`."""
    spread: Spread = TAPPING
    shifted: Mapping[str, str] = field(default_factory=dict, hash=False)
    """What each move becomes after a tap on the mode's shift button."""
    taps_for: Callable[[Any, str], int] = lambda _run, _action: 1
    """How often a move must be played on a run to take effect."""


def _maze_mode(label: str, band: MazeBand) -> Mode:
    return Mode(
        label,
        TimeLimits(grace_ms=20_000, total_ms=180_000),
        generate=lambda seed: MazeCourse(generate_maze(seed, band)),
        load=lambda layout, _seed: MazeCourse(Maze.parse(layout)),
        level_format=MAZE_FILES,
        par=lambda seed: generate_maze(seed, band).fewest_taps,
    )


ALL_MODES: Mapping[str, AnyMode] = MappingProxyType(
    {
        "maze": _maze_mode("Maze", STANDARD),
        "big maze": _maze_mode("Big maze", BIG),
        "cave": Mode(
            "Boulder Chase",
            TimeLimits(grace_ms=90_000, total_ms=300_000),
            generate=lambda seed: CaveCourse(generate_cave(seed), seed),
            load=CaveCourse,
            level_format=CAVE_FILES,
            slow_to_prepare=True,
            can_step=False,
            shifted={way: dig(way) for way in Direction},
            taps_for=CaveRun.taps_for,
        ),
        "ice": Mode(
            "Ice",
            TimeLimits(grace_ms=45_000, total_ms=180_000),
            generate=lambda seed: IceCourse(generate_rink(seed)),
            load=lambda layout, _seed: IceCourse(Rink.parse(layout)),
            level_format=ICE_FILES,
            slow_to_prepare=True,
            par=rink_par,
            can_step=False,
            spread=THINKING,
        ),
        HUNT: AnyMode("Hunt", TimeLimits(grace_ms=0, total_ms=TURNS * LISTENING_TURN_MS)),
    }
)

MODES: Mapping[str, Mode] = MappingProxyType(
    {name: mode for name, mode in ALL_MODES.items() if isinstance(mode, Mode)}
)
"""The timed modes. Only they can be played as a cup or a challenge, with a handicap or against the rival."""


class Kind(StrEnum):
    """What a race is stored as, which decides how it is scored.

    These facts are stated here alone. They hold for old results whichever features the bot has.
    """

    RACE = "race"
    DAILY = "daily"
    HANDICAP = "handicap"
    RIVAL = "rival"
    CUP_RUN = "cup run"
    CUP_FINAL = "cup final"
    CHALLENGE = "challenge"

    @property
    def in_cup(self) -> bool:
        return self in {Kind.CUP_RUN, Kind.CUP_FINAL}

    @property
    def is_private_run(self) -> bool:
        """Whether it is one person's attempt, on a board that nobody else sees."""
        return self in {Kind.DAILY, Kind.CUP_RUN, Kind.CHALLENGE}

    @property
    def rated(self) -> bool:
        """Whether the order of finishing changes people's ratings."""
        return self in {Kind.RACE, Kind.RIVAL}

    @property
    def sets_records(self) -> bool:
        """Whether results count toward the boards of wins and times, and best times."""
        return self in {Kind.RACE}

    @property
    def moves_levels(self) -> bool:
        """Whether beating the rival, or losing to it, changes a person's level."""
        return self in {Kind.RIVAL}

    @property
    def has_handicap(self) -> bool:
        """Whether quicker racers start later."""
        return self in {Kind.HANDICAP}

    @property
    def places_the_agent(self) -> bool:
        """Whether the agent takes a place on the podium."""
        return self not in {Kind.CUP_FINAL}


@dataclass(frozen=True, slots=True)
class RaceSettings:
    mode: str = DEFAULT_MODE
    difficulty: str = DEFAULT_DIFFICULTY
    controls: Controls = Controls.RUN
    kind: Kind = Kind.RACE

    @property
    def is_timed(self) -> bool:
        """Whether it is won by time, and not by a score."""
        return self.mode in MODES


def new_layout(mode: str, seed: int) -> str:
    return MODES[mode].generate(seed).layout


def agent_rng(seed: int) -> Random:
    """The source of the agent's slips, from which its game can be played again."""
    return Random(f"agent {seed}")


def prepare_race(
    settings: RaceSettings, seed: int, layout: str | None = None, rival: Rival | None = None
) -> Race:
    """An empty race. Nothing that people do affects the agent, so its game is decided here."""
    mode = MODES[settings.mode]
    course = mode.load(layout, seed) if layout else mode.generate(seed)
    if rival:  # a recording's finish does not hurry anyone
        return Race(course, settings.controls, TimeLimits(mode.limits.total_ms, mode.limits.total_ms), rival)
    moves = course.agent_moves(settings.difficulty, agent_rng(seed))
    in_time = takewhile(lambda move: move.at_ms <= mode.limits.total_ms, moves)
    return Race(course, settings.controls, mode.limits, Rival(list(in_time)))
