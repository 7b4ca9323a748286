"""Checks a level file that someone wants others to race on. Nothing in it is run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, takewhile

from game.cave import course as caves
from game.cave.world import TURN_LIMIT
from game.course import Controls, Input
from game.effort import OutOfEffort, at_most
from game.faults import Fault, LayoutError
from game.ice.layout import Rink
from game.level import Level, Word, decode, located_in, mode_of, written_moves
from game.modes import MODES, agent_rng
from game.playable import check_playable, in_words

MAX_FILE_BYTES = 16_000
"""Over three times the largest course with the most moves."""
MAX_ENEMIES, MAX_BOULDERS = 20, 80
"""Each tap works through all of them, in the process that serves every race."""
HARDS_EFFORT = 4_000_000
"""In `game.effort`'s calls: about 2 s, which is within a worker's deadline even on a tenth of a core."""


@dataclass(frozen=True, slots=True)
class CheckedLevel:
    mode: str
    layout: str
    seed: int
    ghost: tuple[Input, ...]
    """The file's moves at Hard's pace, to be played with `Controls.STEP`. Empty if it has none."""


def check_file(content: bytes, mode: str | None = None) -> CheckedLevel:
    """Raises LayoutError. It can take seconds, so it belongs in a worker."""
    if len(content) > MAX_FILE_BYTES:
        message = f"The file has {len(content):,} bytes; the limit is {MAX_FILE_BYTES:,}."
        raise LayoutError(message, Fault.FILE_TOO_LARGE, count=len(content), limit=MAX_FILE_BYTES)
    text = decode(content)
    mode = mode or mode_of(text)
    level = Level.parse(text, mode, MODES[mode].level_format.max_side)
    with located_in(text):
        check_playable(level, MAX_ENEMIES, MAX_BOULDERS)
        if mode == "ice":
            _check_for_traps(level.course().rink)
    if mode == "cave" and not level.moves and not _hard_wins(level):
        message = "Hard found no way to win this cave. Make it easier, or add the moves that win it."
        raise LayoutError(message, Fault.UNPROVEN)
    return CheckedLevel(mode, level.layout, level.seed, _ghost(level, written_moves(text)))


def at_hards_pace(level: Level) -> tuple[Input, ...]:
    """Give each of a level's moves the time at which its ghost plays it."""
    level_format = MODES[level.mode].level_format
    times_ms = count(level_format.ghost_start_ms, level_format.ghost_move_ms)
    return tuple(map(Input, times_ms, level.moves))


def _check_for_traps(rink: Rink) -> None:
    """Nobody can start a rink again, and its rules promise a way on."""
    if trap := min(rink.traps, default=None):
        message = f"A slide can end in {in_words(trap)}, from where the treasure cannot be reached."
        raise LayoutError(message, Fault.TRAP, cell=trap)


def _hard_wins(level: Level) -> bool:
    course, limit_ms = level.course(), MODES[level.mode].limits.total_ms
    run, moves = course.new_run(Controls.STEP), course.agent_moves("hard", agent_rng(level.seed))
    with suppress(OutOfEffort), at_most(HARDS_EFFORT):
        for move in takewhile(lambda move: move.at_ms <= limit_ms, moves):
            run.play(move.action)
    return bool(run.finished)


def _ghost(level: Level, moves: Sequence[Word]) -> tuple[Input, ...]:
    run = level.course().new_run(Controls.STEP)
    cave = run.cave if isinstance(run, caves.CaveRun) else None
    ghost = at_hards_pace(level)
    most = sum(
        move.at_ms <= MODES[level.mode].limits.total_ms for move in ghost[: TURN_LIMIT if cave else None]
    )
    for played, move in enumerate(moves):
        if run.finished:
            raise move.refused("this move comes after the finish.", Fault.MOVE_AFTER_FINISH)
        if played == most:
            raise move.refused(f"there is time for only {most} moves.", Fault.TOO_MANY_MOVES, limit=most)
        run.play(move.plain)
        if cave and cave.killed_by:
            raise move.refused(f"on this move the player is killed by a {cave.killed_by}.", Fault.FATAL_MOVE)
    if moves and not run.finished:
        raise moves[-1].refused("the moves end here, before the finish.", Fault.MOVES_END_EARLY)
    return ghost
