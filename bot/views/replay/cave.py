"""Each racer's own cave, one under another."""

from typing import ClassVar

from PIL import Image, ImageDraw

from bot.language import later
from bot.views.replay import things
from bot.views.replay.animals import animal_of
from bot.views.replay.canvas import Figure, Ink, blank, font, stamp
from game.cave.course import CaveRun
from game.cave.world import Cave, Hazard
from game.grid import Cell

CELL, CAPTION = 16, 34
RACER, BADGE = 28, 20
"""A racer is larger than a cell, to be found at a glance."""
MOST_IN_ONE_COLUMN = 4
_ENEMIES = {Hazard.CRAB: things.crab, Hazard.BUTTERFLY: things.butterfly}


class CavePainter:
    key: ClassVar[str] = later("🟫 wall · 🟨 sand · 💎 gem · 🪨 boulder\n🦀🦋 enemies · 💀 died · 🏁 exit")

    def __init__(self, runs: dict[int, CaveRun]) -> None:
        self._runs = runs
        cave = next(iter(self._runs.values())).cave
        self._panel = cave.width * CELL, cave.height * CELL + CAPTION
        self._columns = 1 if len(runs) <= MOST_IN_ONE_COLUMN else 2
        self._sheet = blank(self._columns * self._panel[0], -(-len(runs) // self._columns) * self._panel[1])
        self._grounds = {seat: _Ground(self._panel) for seat in runs}
        self._painted: dict[int, tuple[int, int]] = {}

    def paint(self) -> Image.Image:
        for index, (seat, run) in enumerate(self._runs.items()):
            if self._painted.get(seat) != (run.steps, run.restarts):
                self._painted[seat] = run.steps, run.restarts
                row, column = divmod(index, self._columns)
                self._sheet.paste(
                    self._paint_cave(run.cave, seat), (column * self._panel[0], row * self._panel[1])
                )
        return self._sheet

    def _paint_cave(self, cave: Cave, seat: int) -> Image.Image:
        panel = self._grounds[seat].paint(cave)
        for kind, cell in cave.enemies:
            stamp(panel, _ENEMIES[kind], _centre(cell), BADGE)
        stamp(panel, animal_of(seat).figure if cave.alive else things.skull, _centre(cave.position), RACER)
        _draw_caption(panel, cave, seat)
        return panel


class _Ground:
    """What fills the cells. Few change in a turn, so only those are painted again."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._image = blank(*size)
        self._image.paste(Ink.EARTH, (0, CAPTION, *size))
        self._tiles: dict[Cell, tuple[Ink, Figure | None]] = {}

    def paint(self, cave: Cave) -> Image.Image:
        figures: dict[Cell, Figure] = {cave.exit: things.flag}
        figures |= dict.fromkeys(cave.gem_cells, things.gem) | dict.fromkeys(cave.boulders, things.boulder)
        tiles = {
            cell: (Ink.SAND if cell in cave.dirt else Ink.FLOOR, figures.get(cell)) for cell in cave.ground
        }
        half = CELL // 2
        for cell, (ink, figure) in tiles.items() - self._tiles.items():
            x, y = _centre(cell)
            self._image.paste(ink, (x - half, y - half, x + half, y + half))
            if figure:
                stamp(self._image, figure, (x, y), CELL)
        self._tiles = tiles
        return self._image.copy()


def _draw_caption(panel: Image.Image, cave: Cave, seat: int) -> None:
    """In figures and digits, which need no font for the reader's language."""
    middle = CAPTION // 2
    stamp(panel, animal_of(seat).figure, (20, middle), CAPTION - 2)
    stamp(panel, things.gem, (56, middle), BADGE)
    gems = f"{cave.gems}/{cave.gems_needed}"
    ImageDraw.Draw(panel).text((70, middle), gems, fill=Ink.WHITE, font=font(BADGE), anchor="lm")
    if cave.won or not cave.alive:
        stamp(panel, things.flag if cave.won else things.skull, (146, middle), BADGE)


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * CELL + CELL // 2, cell[0] * CELL + CELL // 2 + CAPTION
