"""Pictures of a hunt: everyone's gold in a band, above the board. They hold no words."""

from collections import defaultdict
from collections.abc import Mapping

from PIL import Image, ImageDraw

from bot.modes.maze.painter import CELL, MARGIN, centre_of, draw_crowd
from bot.pictures import things
from bot.pictures.animals import animal_of
from bot.pictures.canvas import Ink, Point, blank, font, stamp
from bot.pictures.ground import maze_ground
from bot.pictures.marks import draw_path, draw_ring
from bot.pictures.titles import BAND
from game.grid import Cell
from game.hunt.board import CHEST, COIN, GEM, Board
from game.hunt.position import TURNS, Position, Turn
from game.maze.layout import Maze

FIGURES = {COIN: (things.coin, 20), GEM: (things.gem, 30), CHEST: (things.treasure, 44)}
"""By worth, each with its size."""
WIDEST_COLUMN = 90
"""Of the band, which has one for each seat."""


class HuntPainter:
    def __init__(self, board: Board) -> None:
        cell = min(board.open_cells)  # a maze needs two ends, though its ground shows neither
        walls = Maze(board.height, board.width, board.open_cells, start=cell, target=cell)
        self._ground = maze_ground(walls, CELL, MARGIN)

    def standing(self, position: Position) -> Image.Image:
        """Paint the hunt at rest."""
        return under_scores(self.scene(position), position)

    def moving(self, turn: Turn, share: float) -> Image.Image:
        """Paint everyone on their way, this share of a cell from where they stood."""
        scene = self._with_gold(turn.before.gold)
        crowds: dict[Point, list[int]] = defaultdict(list)
        for seat, cell in turn.before.cells.items():
            x, y = centre_of(cell)
            next_x, next_y = centre_of(turn.after.cells[seat])
            crowds[x + share * (next_x - x), y + share * (next_y - y)].append(seat)
        for centre, seats in crowds.items():
            draw_crowd(scene, centre, seats)
        return under_scores(scene, turn.before)

    def arrived(self, turn: Turn) -> Image.Image:
        """Paint a turn's end: the steps taken, what each find paid, and a ring round gold that came back."""
        scene = self._with_gold(turn.after.gold)
        for cell in turn.returned:
            draw_ring(scene, centre_of(cell), CELL * 0.42, Ink.WHITE)
        for seat in turn.moves:
            step = [centre_of(turn.before.cells[seat]), centre_of(turn.after.cells[seat])]
            draw_path(scene, step, 5, animal_of(seat).trail)
        _draw_hunters(scene, turn.after)
        pen = ImageDraw.Draw(scene)
        for find in turn.finds:
            x, y = centre_of(find.cell)
            y -= CELL * 0.6
            pen.rounded_rectangle((x - 15, y - 10, x + 15, y + 10), 8, Ink.GOLD, Ink.BACKDROP, 2)
            pen.text((x, y), f"+{find.share}", Ink.BACKDROP, font(18), "mm")
        return under_scores(scene, turn.after)

    def scene(self, position: Position) -> Image.Image:
        """Paint the board alone, on which `centre_of` finds a cell."""
        scene = self._with_gold(position.gold)
        _draw_hunters(scene, position)
        return scene

    def _with_gold(self, gold: Mapping[Cell, int]) -> Image.Image:
        scene = self._ground.copy()
        for cell, worth in gold.items():
            figure, size = FIGURES[worth]
            stamp(scene, figure, centre_of(cell), size)
        return scene


def _draw_hunters(scene: Image.Image, position: Position) -> None:
    crowds: dict[Cell, list[int]] = defaultdict(list)
    for seat, cell in position.cells.items():
        crowds[cell].append(seat)
    for cell, seats in crowds.items():
        draw_crowd(scene, centre_of(cell), seats)


def under_scores(scene: Image.Image, position: Position) -> Image.Image:
    """Add the band: each animal's gold, a crown on the leader, and a notch for each turn."""
    frame = blank(scene.width, BAND + scene.height)
    frame.paste(scene, (0, BAND))
    pen = ImageDraw.Draw(frame)
    column = min(WIDEST_COLUMN, frame.width / len(position.scores))
    left = (frame.width - column * len(position.scores)) / 2
    for index, (seat, score) in enumerate(position.scores.items()):
        x = left + column * (index + 0.5)
        leads = score > 0 and position.places.get(seat) == 1
        stamp(frame, animal_of(seat).figure, (x, 29), 32)
        if leads:
            stamp(frame, things.crown, (x, 9), 20)
        text = str(score) if seat in position.cells else "–"
        pen.text((x, 56), text, Ink.GOLD if leads else Ink.WHITE, font(22), "mm")
    notch = frame.width / TURNS
    for turn in range(TURNS):
        ink = Ink.GREEN if turn < position.turns_played else Ink.SLATE
        pen.rectangle((turn * notch + 2, BAND - 7, (turn + 1) * notch - 2, BAND - 4), ink)
    return frame
