"""The cave in emoji: the agent's view for the channel, and each racer's own."""

from collections.abc import Sequence

from bot.language import later, say, say_as, say_count
from bot.modes.tiles import (
    BOULDER,
    BUTTERFLY,
    CRAB,
    DEAD,
    EXIT,
    FLOOR,
    GEM,
    LAST_POSITION,
    SAND,
    WALL,
)
from bot.modes.view import Picture
from bot.views.buttons import Command, RaceButtons
from bot.views.frame import Row, Style
from bot.views.words import AGENT, START_AGAIN, TOKENS
from game.cave.course import CaveRun
from game.cave.world import ENEMY_PERIOD, MAX_GEMS, TURN_LIMIT, Cave, Hazard
from game.course import RESTART, WAIT, Controls
from game.grid import Cell, Direction, manhattan
from game.race import Race, Racer

WINDOW = 11
"""Cells a side: odd, so that the player is in the middle, and few enough for a phone."""
DIG = "⛏️"
PASS = "⏳"
HAZARDS = {Hazard.BOULDER: BOULDER, Hazard.CRAB: CRAB, Hazard.BUTTERFLY: BUTTERFLY}
DEATHS = {
    Hazard.BOULDER: later("A boulder fell on you."),
    Hazard.CRAB: later("A crab caught you."),
    Hazard.BUTTERFLY: later("A butterfly caught you."),
}


class CaveView:
    """Draws a cave in emoji. `ModeView` says what each method is for."""

    def summary(self) -> str:
        return say(
            "**Cave:** collect ten {gem}, then reach the {exit}. Mind the {boulder}, {crab} and {butterfly}.",
            gem=GEM,
            exit=EXIT,
            boulder=BOULDER,
            crab=CRAB,
            butterfly=BUTTERFLY,
        )

    def goal(self, controls: Controls) -> str:
        return say(
            "Collect {gems} {gem} and reach the {exit} on your own board. "
            "Mind the {boulder}, {crab} and {butterfly}.",
            gems=MAX_GEMS,
            gem=GEM,
            exit=EXIT,
            boulder=BOULDER,
            crab=CRAB,
            butterfly=BUTTERFLY,
        )

    def rules(self) -> str:
        rules = say(
            "Your cave moves only when you tap.\n"
            "{wall} is a wall. Walk through {sand} sand, or tap ⛏️ and an arrow to dig it without moving.\n"
            "{boulder} You can't step under a boulder, but can take what holds it. "
            "Then it falls: step aside!\n"
            "{crab}{butterfly} They kill on touch, and step toward you every {turns} turns.\n"
            "{dead} If you die, 🔄 starts again. The clock runs on.",
            turns=ENEMY_PERIOD,
            wall=WALL,
            sand=SAND,
            boulder=BOULDER,
            crab=CRAB,
            butterfly=BUTTERFLY,
            dead=DEAD,
        )
        pointers = say(
            "🧭 Your board says where the {exit} and the nearest {gem} are: "
            "3→ 2↑ means 3 cells right and 2 up.",
            exit=EXIT,
            gem=GEM,
        )
        return f"{rules}\n{pointers}"

    def hidden(self, race: Race[CaveRun]) -> Picture:
        rows, columns = in_sight(race.rival.run.cave)
        return blank_cave(len(rows), len(columns))

    def live(self, race: Race[CaveRun], viewer: Racer[CaveRun] | None) -> Picture:
        if viewer is None:
            return Picture(_draw_window(race.rival.run, AGENT), say("Below is the agent's cave."))
        cave = viewer.run.cave
        gems_and_exit = f"{GEM} {cave.gems}/{cave.gems_needed} · {EXIT} {_way_to(cave, cave.exit)}"
        # Translators: the enemies step in this many turns.
        enemies = say_count(
            "{crab} in {count} turn", "{crab} in {count} turns", cave.turns_until_enemies_step, crab=CRAB
        )
        return Picture(
            _draw_window(viewer.run, TOKENS[viewer.seat]),
            f"{gems_and_exit} · {enemies}\n{_advice(viewer.run)}",
            _button_key(),
        )

    def status(self, race: Race[CaveRun], racer: Racer[CaveRun]) -> str:
        return self.progress(racer.run)

    def final(self, run: CaveRun) -> Picture:
        return Picture(
            _draw_window(run, EXIT if run.finished else LAST_POSITION),
            say("The cave as the best racer left it"),
        )

    def effort(self, run: CaveRun, taps: int | None) -> str:
        # Translators: a move in a cave.
        turns = say_count("{count} turn", "{count} turns", run.steps)
        restarts = say_count("{count} restart", "{count} restarts", run.restarts)
        return f"{turns}, {restarts}" if run.restarts else turns

    def progress(self, run: CaveRun) -> str:
        cave = run.cave
        gems = f"{GEM} {cave.gems}/{cave.gems_needed}"
        if not cave.alive:
            return f"{gems} {DEAD}"
        return f"{gems} ⛔" if run.is_shut_in else gems

    def controls(self, buttons: RaceButtons, racer: Racer[CaveRun] | None, shifted: bool) -> Sequence[Row]:
        stuck = racer is not None and racer.run.cave.over
        return [
            buttons.arrows(not stuck),
            (
                buttons.move(Command.SHIFT, DIG, not stuck, Style.SUCCESS if shifted else Style.SECONDARY),
                buttons.move(WAIT, PASS, not stuck),
                buttons.move(RESTART, START_AGAIN, style=Style.SUCCESS if stuck else Style.SECONDARY),
                *buttons.row(Command.LEAVE),
            ),
        ]


def blank_cave(rows: int = WINDOW, columns: int = WINDOW) -> Picture:
    """Draw a window that shows nothing yet. A generated cave fills a whole one."""
    return Picture("\n".join([FLOOR * columns] * rows), key=_button_key())


def _button_key() -> str:
    # Translators: explains three buttons, on one line of a phone.
    return say("⛏️ + arrow digs · ⏳ waits · 🔄 restarts")


def _way_to(cave: Cave, cell: Cell) -> str:
    """Say how far a cell is from the racer, such as "3→ 2↑"."""
    rows = cell[0] - cave.position[0]
    columns = cell[1] - cave.position[1]
    legs = [(columns, "→"), (-columns, "←"), (rows, "↓"), (-rows, "↑")]
    way = " ".join(f"{cells}{pointer}" for cells, pointer in legs if cells > 0)
    return way or say_as("no distance away", "here")


def _advice(run: CaveRun) -> str:
    cave = run.cave
    if cave.killed_by:
        return f"{DEAD} **{say(DEATHS[cave.killed_by])}**"
    if cave.over:
        return say("⌛ **All {turns} turns are used.**", turns=TURN_LIMIT)
    if is_below_falling_boulder(cave):
        return say("⚠️ **Boulder falling. Step aside!**")
    is_covered = is_exit_covered(cave)
    if run.is_shut_in:
        return (
            say("⛔ **A {boulder} is stuck on the {exit}. Tap 🔄.**", boulder=BOULDER, exit=EXIT)
            if is_covered
            else say("⛔ **Way out blocked. Tap 🔄.**")
        )
    if cave.gems >= cave.gems_needed:
        return (
            say("{boulder} **It covers the {exit}. Dig under it.**", boulder=BOULDER, exit=EXIT)
            if is_covered
            else say("✅ **Head for the exit!**")
        )
    if not cave.gem_cells:
        return say("No gems left, but crabs make more.")
    missing = cave.gems_needed - cave.gems
    way = _way_to(cave, nearest_gem(cave))
    # Translators: counts gems. {way} reads like "3→ 2↑".
    return say_count(
        "Find {count} more. Nearest: {way}", "Find {count} more. Nearest: {way}", missing, way=way
    )


def is_exit_covered(cave: Cave) -> bool:
    """Return whether a boulder lies on the exit, or just above it."""
    return cave.exit in cave.boulders or Direction.UP.of(cave.exit) in cave.boulders


def is_below_falling_boulder(cave: Cave) -> bool:
    """Return whether a boulder is falling within two cells above the racer."""
    row, column = cave.position
    return any(
        drops_on and cell[1] == column and 0 < row - cell[0] <= 2 for cell, drops_on in cave.boulders.items()
    )


def nearest_gem(cave: Cave) -> Cell:
    """Return the cell of the gem that is nearest to the racer, ignoring walls."""
    return min(sorted(cave.gem_cells), key=lambda gem: manhattan(gem, cave.position))


def _draw_window(run: CaveRun, token: str) -> str:
    cave = run.cave
    marks = (
        {cave.exit: EXIT}
        | dict.fromkeys(cave.gem_cells, GEM)
        | dict.fromkeys(cave.boulders, HAZARDS[Hazard.BOULDER])
    )
    marks |= {enemy.cell: HAZARDS[enemy.kind] for enemy in cave.enemies}
    marks[cave.position] = token if cave.alive else DEAD

    def tile(cell: Cell) -> str:
        if cell in marks:
            return marks[cell]
        if cell in cave.dirt:
            return SAND
        return FLOOR if cell in cave.ground else WALL

    rows, columns = in_sight(cave)
    return "\n".join("".join(tile((row, column)) for column in columns) for row in rows)


def in_sight(cave: Cave) -> tuple[range, range]:
    """Return the rows and the columns that the racer's board shows."""
    return _span(cave.position[0], cave.height), _span(cave.position[1], cave.width)


def _span(centre: int, size: int) -> range:
    start = max(0, min(centre - WINDOW // 2, size - WINDOW))
    return range(start, min(start + WINDOW, size))
