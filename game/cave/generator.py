"""Caves of even difficulty. Each draft is played by the agent, and kept only if it wins within the band."""

from random import Random

from game.cave.agent import CaveAgent
from game.cave.world import Cave
from game.grid import Cell, manhattan

HEIGHT, WIDTH = 13, 26
GEMS, BOULDERS = range(20, 29), range(19, 34)
WINNING_TURNS = range(39, 46)
ENEMY_CLEARANCE, EXIT_CLEARANCE = 7, 10
"""The least distance from the start."""


def generate_cave(seed: int) -> str:
    """The text of a level that can be won when it is played with this same seed."""
    rng = Random(seed)
    while True:
        level = draft_cave(rng)
        cave, agent = Cave.parse(level, seed=seed), CaveAgent("hard", rng=rng)
        while not cave.over and cave.turn < WINNING_TURNS[-1]:
            cave.step(agent.act(cave))
        if cave.won and cave.turn in WINNING_TURNS:
            return level


def draft_cave(rng: Random) -> str:
    draft = _Draft(rng)
    start = draft.place("A", draft.anywhere())
    draft.place("e", draft.away_from(start, EXIT_CLEARANCE))
    for enemy in "ccbb":
        row, column = draft.place(enemy, draft.away_from(start, ENEMY_CLEARANCE))
        draft.line("-", (row, column - 2), 4)
        draft.line("-", (row + rng.choice([-1, 1]), column - 1), 3)
    for _ in range(rng.randint(3, 4)):
        draft.line("w", draft.anywhere(), rng.randint(3, 6), vertical=rng.random() < 0.35)
    draft.scatter_gems(rng.choice(GEMS))
    draft.scatter_boulders(rng.choice(BOULDERS))
    return "\n".join("".join(draft.tiles.get((r, c), "w") for c in range(WIDTH)) for r in range(HEIGHT))


class _Draft:
    """Solid dirt inside a wall. Whatever is placed replaces dirt only."""

    def __init__(self, rng: Random) -> None:
        self.tiles = {(row, column): "." for row in range(1, HEIGHT - 1) for column in range(1, WIDTH - 1)}
        self._rng = rng

    def cells(self, tile: str) -> list[Cell]:
        return [cell for cell, found in self.tiles.items() if found == tile]

    def anywhere(self) -> Cell:
        return self._rng.choice(self.cells("."))

    def away_from(self, other: Cell, clearance: int) -> Cell:
        return self._rng.choice([cell for cell in self.cells(".") if manhattan(cell, other) >= clearance])

    def place(self, tile: str, cell: Cell) -> Cell:
        if self.tiles.get(cell) == ".":
            self.tiles[cell] = tile
        return cell

    def line(self, tile: str, start: Cell, length: int, vertical: bool = False) -> None:
        for offset in range(length):
            self.place(tile, (start[0] + offset, start[1]) if vertical else (start[0], start[1] + offset))

    def scatter_gems(self, total: int) -> None:
        while missing := total - len(self.cells("x")):
            self.line("x", self.anywhere(), min(missing, self._rng.randint(1, 3)), self._rng.random() < 0.25)

    def scatter_boulders(self, total: int) -> None:
        """Many sit on gems, and all are at rest."""
        gems = self.cells("x")
        while missing := total - len(self.cells("o")):
            on_a_gem = self._rng.random() < 0.4
            row, first = self._rng.choice(gems) if on_a_gem else self.anywhere()
            for column in range(first, first + min(missing, self._rng.randint(1, 3))):
                if self.tiles.get((row, column), "w") in ".xwo":
                    self.place("o", (row - 1, column))
