"""A simulated player who has only a text board's English words, and presses buttons by their labels."""

import asyncio
import re
from itertools import product
from random import Random

from game.cave.agent import CaveAgent
from game.cave.world import ENEMY_PERIOD, Cave, Enemy, Hazard
from game.grid import Direction
from game.ice.layout import Rink
from game.maze.layout import Maze
from tests.support import screen
from tests.support.wire import until

CELL = r"[A-Z]\d+"
CAVE_SIZE = 13, 26
CAVE_SIGNS = {"Wall": "w", "Empty": "-", "Gem": "x", "Boulder": "o", "Falling boulder": "o"}


def cell(name):
    return int(name[1:]) - 1, ord(name[0]) - ord("A")


def cell_after(words, body):
    found = re.search(f"{words} ({CELL})", screen.text(body))
    return found and cell(found[1])


def position(body):
    return cell_after("You are at", body)


def cells_under(heading, body):
    """Each cell that is named, or that lies between two which are joined by "to"."""
    text = next((block for block in screen.blocks(body) if block.startswith(f"{heading}\n")), "")
    return {
        between
        for first, last in re.findall(f"({CELL})(?: to ({CELL}))?", text)
        for between in _rectangle(cell(first), cell(last or first))
    }


def _rectangle(first, last):
    return set(product(range(first[0], last[0] + 1), range(first[1], last[1] + 1)))


def described(body):
    return _rectangle(cell_after("From", body), cell_after("top left to", body))


def promise(body, label):
    """Where the board says that this arrow leads."""
    is_refused = re.search(f"^{label}: .*(wall|blocked|boulder)", screen.text(body), re.MULTILINE)
    return position(body) if is_refused else cell_after(f"{label}:", body)


def is_playable(body):
    return bool(position(body)) or "Press Start again." in screen.text(body)


class TextReader:
    """For one course, as it remembers the parts of a cave that are out of sight."""

    def __init__(self, seed=0):
        self._agent, self._tiles, self._turn = CaveAgent("hard", rng=Random(seed)), {}, 0

    def labels_to_press(self, body):
        if "Press Start again." in screen.text(body):
            self._tiles, self._turn = {}, 0
            return ["Start again"]
        move = self._in_cave(body) if "The exit is at" in screen.text(body) else self._in_maze(body)
        return move.title().split()

    def _in_maze(self, body):
        everywhere, ends = described(body), (position(body), cell_after("The treasure is at", body))
        size = [last + 1 for last in max(everywhere)]
        if rocks := cells_under("Rocks, row by row", body):
            return Rink(*size, frozenset(everywhere - rocks), *ends).toward_target(ends[0])
        passages = cells_under("Passages across", body) | cells_under("Passages down", body)
        return Maze(*size, frozenset(passages), *ends).toward_target(ends[0])

    def _in_cave(self, body):
        text, (height, width) = screen.text(body), CAVE_SIZE
        if gem := cell_after("The nearest is at", body):
            self._tiles[gem] = "x"
        self._tiles |= dict.fromkeys(described(body), ".")
        for heading, sign in CAVE_SIGNS.items():
            self._tiles |= dict.fromkeys(cells_under(heading, body), sign)
        inside = _rectangle((1, 1), (height - 2, width - 2))
        rows = [
            "".join(self._tiles.get((r, c), ".") if (r, c) in inside else "w" for c in range(width))
            for r in range(height)
        ]
        cave = Cave([*rows, "Ae".ljust(width, "w")], 10, 0)  # it wants both marks, which may share a cell
        cave.ground -= {cave.position, cave.exit}
        cave.height, cave.position, cave.exit = height, position(body), cell_after("The exit is at", body)
        cave.gems = int(re.search(r"Gems: (\d+)", text)[1])
        until_step = int(re.search(r"Enemies step in (\d+)", text)[1])
        cave.turn = self._turn = self._turn + (-until_step - self._turn) % ENEMY_PERIOD
        cave.boulders |= dict.fromkeys(cells_under("Falling boulder", body), cave.turn + 1)
        cave.enemies = [
            Enemy(kind, at)
            for kind in (Hazard.CRAB, Hazard.BUTTERFLY)
            for at in sorted(cells_under(kind.title(), body))
        ]
        return self._agent.act(cave)


async def switch_on(wire, who):
    await wire.press(who, await wire.slash(who, "help"), "Text board: off")


async def play_by_words(wire, who, board, gap=0.2, seed=0):
    """Plays to the end of the course, and holds each arrow to what the board said of it."""
    await until(lambda: is_playable(board.body), poll=0.2)
    reader = TextReader(seed)
    while is_playable(before := board.body):
        labels = reader.labels_to_press(before)
        for label in labels:
            part = next(one for one in screen.components(board.body) if one.get("label") == label)
            await wire.discord.click(who, board, part["custom_id"])
            await asyncio.sleep(gap)
        if labels[0].lower() in set(Direction) and position(board.body):
            assert position(board.body) == promise(before, labels[0]), screen.text(before)
