"""Paints a replay's frames of a cave: the winner's whole, and the others' through a window each."""

import math

from PIL import Image, ImageDraw

from bot.language import say
from bot.modes.tiles import BOULDER, BUTTERFLY, CRAB, DEAD, EXIT, GEM, WALL
from bot.pictures import marks, things
from bot.pictures.animals import animal_of
from bot.pictures.canvas import Ink, Point, blank, stamp, write
from bot.pictures.ground import CaveGround
from game.cave.course import CaveRun
from game.cave.world import Cave, Hazard
from game.grid import Cell

CELL = 20
CAPTION = 34
GAP = 6
# These two are larger than a cell, to be found at a glance.
RACER = 36
ENEMY = 26
MOST_ABREAST = 4
LEAST_COLUMNS = 8
"""Room for a caption, however narrow the cave."""
ROWS_BY_SHELVES = {1: 7, 2: 5}
"""The height of a window, by how many rows of them there are."""
ENEMIES = {Hazard.CRAB: things.crab, Hazard.BUTTERFLY: things.butterfly}


class CavePainter:
    """Paints each racer's own cave. `Painter` says what each method is for."""

    def __init__(self, runs: dict[int, CaveRun]) -> None:
        (seat, run), *others = runs.items()
        cave = run.cave
        columns = max(cave.width, LEAST_COLUMNS)
        width = columns * CELL
        top = CAPTION + cave.height * CELL
        self._windows = {(0, 0): _Window(seat, run, cave.height, columns)}
        shelves = math.ceil(len(others) / MOST_ABREAST)
        rows = min(cave.height, ROWS_BY_SHELVES.get(shelves, 0))
        for index, (seat, run) in enumerate(others):
            abreast = math.ceil(len(others) / shelves)
            shelf, slot = divmod(index, abreast)
            columns = (width - GAP * (abreast - 1)) // abreast // CELL
            left = slot * (width - columns * CELL) // max(1, abreast - 1)
            self._windows[left, top + shelf * (CAPTION + rows * CELL)] = _Window(seat, run, rows, columns)
        self._sheet = blank(width, top + shelves * (CAPTION + rows * CELL))

    @staticmethod
    def key() -> str:
        return say(
            "{wall} wall · 🟨 sand · {gem} gem · {boulder} boulder\n"
            "{crab}{butterfly} enemies · {dead} died · {exit} exit",
            wall=WALL,
            gem=GEM,
            boulder=BOULDER,
            crab=CRAB,
            butterfly=BUTTERFLY,
            dead=DEAD,
            exit=EXIT,
        )

    def paint(self, *, still: bool = False) -> Image.Image:
        for corner, window in self._windows.items():
            if still or window.is_outdated:
                self._sheet.paste(window.paint(with_trail=still), corner)
        return self._sheet


class _Window:
    """The part of one racer's cave that is in view, under a caption."""

    def __init__(self, seat: int, run: CaveRun, rows: int, columns: int) -> None:
        self._animal = animal_of(seat)
        self._run = run
        self._rows = rows
        self._columns = columns
        self._ground = CaveGround(run.cave, CELL)
        self._top = 0
        self._left = 0
        self._painted: tuple[int, int] | None = None

    @property
    def is_outdated(self) -> bool:
        return self._painted != (self._run.steps, self._run.restarts)

    def paint(self, with_trail: bool) -> Image.Image:
        cave = self._run.cave
        self._painted = (self._run.steps, self._run.restarts)
        scene = self._ground.paint(cave)
        if with_trail:
            marks.draw_path(scene, [_centre(cell) for cell in self._run.trail], 5, self._animal.trail)
        for kind, cell in cave.enemies:
            stamp(scene, ENEMIES[kind], _centre(cell), ENEMY)
        ImageDraw.Draw(scene).circle(_centre(cave.position), RACER / 2, Ink.BACKDROP, self._animal.trail, 2)
        stamp(scene, self._animal.figure if cave.alive else things.skull, _centre(cave.position), RACER - 4)
        self._top = _follow(self._top, cave.position[0], self._rows, cave.height)
        self._left = _follow(self._left, cave.position[1], self._columns, cave.width)
        panel = blank(self._columns * CELL, CAPTION + self._rows * CELL)
        panel.paste(scene, (-self._left * CELL, CAPTION - self._top * CELL))
        self._draw_caption(panel, cave)
        return panel

    def _draw_caption(self, panel: Image.Image, cave: Cave) -> None:
        middle = CAPTION // 2
        sign = things.gem if cave.alive else things.skull
        if cave.won:
            sign = things.flag
        panel.paste(Ink.BACKDROP, (0, 0, panel.width, CAPTION))
        stamp(panel, self._animal.figure, (16, middle), CAPTION - 4)
        stamp(panel, sign, (45, middle), CELL + 2)
        write(panel, f"{cave.gems}/{cave.gems_needed}", (59, middle), panel.width - 60)


def _follow(first: int, racer: int, shown: int, whole: int) -> int:
    """Return the first row or column in view. It moves only when the racer nears an edge, to stay calm."""
    if not first < racer < first + shown - 1:
        first = racer - shown // 2
    return max(0, min(first, whole - shown))


def _centre(cell: Cell) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL
