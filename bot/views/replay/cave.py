"""Each racer's own cave, one under another."""

from PIL import Image, ImageDraw

from bot.language import later, say, say_as
from bot.views.replay.canvas import Ink, blank, draw_marker, font
from game.cave.course import CaveRun
from game.cave.world import Cave, Hazard
from game.grid import Cell

CELL, CAPTION = 16, 22
MOST_IN_ONE_COLUMN = 4
_DEATHS = {
    Hazard.BOULDER: later("killed by a boulder"),
    Hazard.CRAB: later("killed by a crab"),
    Hazard.BUTTERFLY: later("killed by a butterfly"),
}


class CavePainter:
    def __init__(self, runs: dict[int, CaveRun]) -> None:
        self._runs = runs
        cave = next(iter(self._runs.values())).cave
        self._panel = cave.width * CELL, cave.height * CELL + CAPTION
        self._columns = 1 if len(runs) <= MOST_IN_ONE_COLUMN else 2
        self._sheet = blank(self._columns * self._panel[0], -(-len(runs) // self._columns) * self._panel[1])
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
        panel = blank(*self._panel)
        pen, half = ImageDraw.Draw(panel), CELL // 2

        def centre(cell: Cell) -> tuple[int, int]:
            return cell[1] * CELL + half, cell[0] * CELL + half + CAPTION

        pen.rectangle((0, CAPTION, *self._panel), fill=Ink.WHITE)
        for cell in cave.ground:
            x, y = centre(cell)
            ink = Ink.GREEN if cell == cave.exit else Ink.EARTH if cell in cave.dirt else Ink.FLOOR
            pen.rectangle((x - half, y - half, x + half, y + half), fill=ink)
        pen.text(
            centre(cave.exit),
            say_as("one letter that marks the exit", "E"),
            fill=Ink.WHITE,
            font=font(CELL - 2),
            anchor="mm",
        )
        for cell in cave.gem_cells:
            pen.regular_polygon((centre(cell), half - 1), 4, rotation=45, fill=Ink.ICE)
        for cell in cave.boulders:
            pen.circle(centre(cell), half - 1, fill=Ink.STONE)
        for kind, cell in cave.enemies:
            ink, rotation = (Ink.RED, 0) if kind is Hazard.CRAB else (Ink.VIOLET, 180)
            pen.regular_polygon((centre(cell), half + 1), 3, rotation=rotation, fill=ink)
        draw_marker(pen, *centre(cave.position), half + 1, seat)
        draw_marker(pen, CAPTION // 2, CAPTION // 2, half, seat)
        fate = (
            say_as("has escaped from the cave", "out!")
            if cave.won
            else say(_DEATHS[cave.killed_by])
            if cave.killed_by
            else ""
        )
        gems = say("{gems}/{needed} gems", gems=cave.gems, needed=cave.gems_needed)
        pen.text((CAPTION + 4, CAPTION // 2), f"{gems}   {fate}", fill=Ink.WHITE, font=font(15), anchor="lm")
        return panel
