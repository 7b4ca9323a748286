"""The ground of each mode, at any size of cell."""

from collections.abc import Container
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import things
from bot.pictures.canvas import Figure, Ink, blank, blend, stamp
from game.cave.world import Cave
from game.grid import Cell
from game.maze.layout import Maze

_MORTAR = blend(Ink.EARTH, Ink.BACKDROP)
_SUNLIT = blend(Ink.EARTH, Ink.SAND)
_SHADOW = blend(Ink.FLOOR, Ink.BACKDROP)
_PAVING = blend(Ink.FLOOR, Ink.SLATE)
_FROST = blend(Ink.ICE, Ink.WHITE)
_DEEP_ICE = blend(Ink.ICE, Ink.BLUE)


class _Bricks(NamedTuple):
    mortar: int
    face: int
    light: int


_CLAY = _Bricks(_MORTAR, Ink.EARTH, _SUNLIT)
_DARK_CLAY = _Bricks(Ink.FLOOR, _MORTAR, _MORTAR)


def maze_ground(maze: Maze, size: int, margin: int) -> Image.Image:
    """Paint a maze's walls and floor, `size` pixels to a cell. The margin shows a wall all round."""
    image = blank(maze.width * size + 2 * margin, maze.height * size + 2 * margin)
    for cell in product(range(-1, maze.height + 1), range(-1, maze.width + 1)):
        row, column = cell
        if cell in maze.open_cells:
            tile = _paving(size, (row - 1, column) not in maze.open_cells)
        else:
            tile = _wall(size, _open_sides(cell, maze.open_cells), _CLAY)
        image.paste(tile, (margin + column * size, margin + row * size))
    return image


def rink_ground(maze: Maze, size: int, margin: int) -> Image.Image:
    """Paint a rink's ice and rocks, `size` pixels to a cell. The margin shows its rim."""
    image = blank(maze.width * size + 2 * margin, maze.height * size + 2 * margin)
    image.paste(Ink.WHITE, (0, 0, *image.size))
    image.paste(Ink.BLUE, (margin - 3, margin - 5, image.width - margin + 3, image.height - margin + 2))
    for row, column in product(range(maze.height), range(maze.width)):
        x = margin + column * size
        y = margin + row * size
        image.paste(_ice(size, (row + column) % 2 == 0, (3 * row + 2 * column) % 7 == 0), (x, y))
        if (row, column) not in maze.open_cells:
            ImageDraw.Draw(image).ellipse((x + 1, y + size * 0.6, x + size - 1, y + size - 1), _DEEP_ICE)
            stamp(image, things.snowy_rock, (x + size / 2, y + size * 0.45), size)
    return image


class CaveGround:
    """Paints a cave without its creatures. Few cells change in a turn, so only those are painted again."""

    def __init__(self, cave: Cave, size: int) -> None:
        self._size = size
        self._image = _cave_full_of_sand(cave.height, cave.width, cave.ground, size).copy()
        self._dirt = set(cave.ground)
        self._figures: dict[Cell, Figure] = {}

    def paint(self, cave: Cave) -> Image.Image:
        """Return a picture of the cave as it is now, which the caller may draw on."""
        figures: dict[Cell, Figure] = {cave.exit: things.flag}
        figures |= dict.fromkeys(cave.gem_cells, things.gem) | dict.fromkeys(cave.boulders, things.boulder)
        size = self._size
        changed = {cell for cell, _ in figures.items() ^ self._figures.items()}
        changed |= cave.dirt ^ self._dirt
        for cell in changed:
            x = cell[1] * size
            y = cell[0] * size
            self._image.paste(_cave_floor(size, cell in cave.dirt), (x, y))
            if cell in figures:
                stamp(self._image, figures[cell], (x + size / 2, y + size / 2), size)
        self._dirt = set(cave.dirt)
        self._figures = figures
        return self._image.copy()


@lru_cache(maxsize=1)
def _cave_full_of_sand(height: int, width: int, ground: frozenset[Cell], size: int) -> Image.Image:
    """Paint what every racer's copy of a cave starts from."""
    image = blank(width * size, height * size)
    for row, column in product(range(height), range(width)):
        if (row, column) in ground:
            tile = _cave_floor(size, True)
        else:
            tile = _wall(size, _open_sides((row, column), ground), _DARK_CLAY)
        image.paste(tile, (column * size, row * size))
    return image


def _open_sides(cell: Cell, floor: Container[Cell]) -> tuple[bool, ...]:
    """Return whether there is floor above, below, left and right of a cell."""
    return tuple(
        (cell[0] + down, cell[1] + across) in floor for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1))
    )


@cache
def _wall(size: int, open_sides: tuple[bool, ...], bricks: _Bricks) -> Image.Image:
    """Paint a tile of bricks, lit from above, with a dark face toward the floor below them."""
    above, below, left, right = open_sides
    tile = blank(size, size)
    layers = 3 if size > 30 else 2
    tile.paste(bricks.mortar, (0, 0, size, size))
    for layer in range(layers):
        top = layer * size // layers
        bottom = (layer + 1) * size // layers - 1
        for x in range(-size // 4 * (layer % 2), size, size // 2):
            tile.paste(bricks.face, (x, top, x + size // 2 - 1, bottom))
            tile.paste(bricks.light, (x, top, x + size // 2 - 1, top + 1))
    edge = max(1, size // 20)
    for is_open, ink, box in (
        (above, _SUNLIT, (0, 0, size, edge)),
        (left, bricks.light, (0, 0, edge, size)),
        (right, bricks.mortar, (size - edge, 0, size, size)),
        (below, bricks.mortar, (0, size - size // 5, size, size)),
    ):
        if is_open:
            tile.paste(ink, box)
    return tile


@cache
def _paving(size: int, in_shadow: bool) -> Image.Image:
    tile = blank(size, size)
    tile.paste(_SHADOW, (0, 0, size, size))
    ImageDraw.Draw(tile).rounded_rectangle((1, 1, size - 2, size - 2), size // 8, Ink.FLOOR)
    tile.paste(_PAVING, (size // 6, 2, size - size // 6, 3))
    if in_shadow:
        tile.paste(Ink.BACKDROP, (0, 0, size, size // 7))
    return tile


@cache
def _ice(size: int, is_pale: bool, glints: bool) -> Image.Image:
    tile = blank(size, size)
    tile.paste(_FROST if is_pale else Ink.ICE, (0, 0, size, size))
    if glints:
        for line in (0.2, 0.6, 0.6, 0.2), (0.5, 0.7, 0.75, 0.45):
            ImageDraw.Draw(tile).line([share * size for share in line], Ink.WHITE, max(1, size // 14))
    return tile


@cache
def _cave_floor(size: int, has_sand: bool) -> Image.Image:
    tile = blank(size, size)
    tile.paste(_SUNLIT if has_sand else _SHADOW, (0, 0, size, size))
    if has_sand:
        for across, down in (0.15, 0.2), (0.6, 0.7):
            x = int(across * size)
            y = int(down * size)
            tile.paste(Ink.EARTH, (x, y, x + max(1, size // 8), y + max(1, size // 12)))
    return tile
