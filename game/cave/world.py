"""The cave and its rules, a turn at a time. `docs/modes.md` states them in words."""

from enum import StrEnum
from random import Random
from typing import NamedTuple, Self

from game.course import WAIT
from game.faults import Fault, LayoutError
from game.grid import DIRECTIONS, Cell, Direction, manhattan, parse_rows

MAX_GEMS = 10
TURN_LIMIT = 300
ENEMY_PERIOD = 8
FALL_PERIOD = 4
GEM_SCORE, CRUSH_SCORE, MEETING_SCORE, DEATH_SCORE = 2, 5, 1, -1


def dig(way: Direction) -> str:
    return f"dig {way}"


MOVES = {way.value: way for way in DIRECTIONS}
DIGS = {dig(way): way for way in DIRECTIONS}
ACTIONS = (*MOVES, *DIGS, WAIT)


class Hazard(StrEnum):
    BOULDER = "boulder"
    CRAB = "crab"
    BUTTERFLY = "butterfly"


class Enemy(NamedTuple):
    kind: Hazard
    cell: Cell


class Cave:
    def __init__(self, rows: list[str], gems_needed: int, seed: int) -> None:
        def cells(tile: str) -> list[Cell]:
            return [(r, c) for r, row in enumerate(rows) for c, found in enumerate(row) if found == tile]

        self.height, self.width = len(rows), len(rows[0])
        self.ground = frozenset(cell for tile in ".-oxcbeA" for cell in cells(tile))
        """Every cell that is not wall."""
        self.dirt, self.gem_cells = set(cells(".")), set(cells("x"))
        self.boulders: dict[Cell, int | None] = dict.fromkeys(cells("o"))
        """The turn on which each will next drop, or None while it rests."""
        self.enemies = [Enemy(Hazard.CRAB, cell) for cell in cells("c")]
        self.enemies += [Enemy(Hazard.BUTTERFLY, cell) for cell in cells("b")]
        self.position, self.exit = _only("player", "A", cells("A")), _only("exit", "e", cells("e"))
        self.gems_needed = gems_needed
        self.gems = self.score = self.turn = 0
        self.won = False
        self.killed_by: Hazard | None = None
        self._rng: Random | None = Random(seed)

    @classmethod
    def parse(cls, text: str, gems_needed: int = MAX_GEMS, seed: int = 0) -> Self:
        """Reads a level: w wall, . dirt, - empty, o boulder, x gem, c crab, b butterfly, e exit, A player."""
        if not 0 <= gems_needed <= MAX_GEMS:
            raise ValueError(f"gems_needed must be from 0 to {MAX_GEMS}, the most that a player can carry.")
        return cls(parse_rows(text, "w.-oxcbeA"), gems_needed, seed)

    @property
    def alive(self) -> bool:
        return self.killed_by is None

    @property
    def over(self) -> bool:
        return self.won or not self.alive or self.turn >= TURN_LIMIT

    @property
    def turns_until_enemies_step(self) -> int:
        """1 if they step right after the next action."""
        return ENEMY_PERIOD - self.turn % ENEMY_PERIOD

    def is_open(self, cell: Cell) -> bool:
        return cell in self.ground and cell not in self.boulders

    def is_under_boulder(self, cell: Cell) -> bool:
        """Whether the boulder above is resting or drops this turn, so that nobody can step in."""
        above = cell[0] - 1, cell[1]
        return above in self.boulders and self.boulders[above] in (None, self.turn + 1)

    def resting_places(self) -> set[Cell]:
        """Where the boulders will lie once they have fallen, if nobody digs."""
        places = {cell for cell, drops_on in self.boulders.items() if drops_on is None}
        for row, column in sorted(self.boulders.keys() - places, reverse=True):
            while (below := (row + 1, column)) in self.ground and not (
                below in places or below in self.dirt or below in self.gem_cells
            ):
                row += 1
            places.add((row, column))
        return places

    def imagine(self) -> Self:
        """A copy for thinking ahead. It knows nothing of the enemies' real future choices."""
        twin = object.__new__(type(self))  # `copy.copy` takes three times as long
        twin.__dict__ = self.__dict__.copy()
        twin.dirt = self.dirt.copy()
        twin.gem_cells = self.gem_cells.copy()
        twin.boulders = self.boulders.copy()
        twin.enemies = self.enemies.copy()
        twin._rng = None
        return twin

    def step(self, action: str) -> None:
        """Plays one turn. Once the game is over, nothing changes."""
        if action not in ACTIONS:
            raise ValueError(f"Unknown action {action!r}; use one of: {', '.join(ACTIONS)}.")
        if self.over:
            return
        self._act(action)
        self._meet_enemies()
        if self.alive and self.turns_until_enemies_step == 1:
            self._move_enemies()
        self.turn += 1
        self._drop_boulders()
        self.won = self.alive and self.position == self.exit and self.gems >= self.gems_needed

    def _act(self, action: str) -> None:
        if way := DIGS.get(action):
            self.dirt.discard(way.of(self.position))
        elif (way := MOVES.get(action)) and self.is_open(cell := way.of(self.position)):
            self.dirt.discard(cell)
            if cell in self.gem_cells and self.gems < MAX_GEMS:
                self.gem_cells.remove(cell)
                self.gems += 1
                self.score += GEM_SCORE
            if not self.is_under_boulder(cell):
                self.position = cell

    def _move_enemies(self) -> None:
        self.enemies = [Enemy(enemy.kind, self._chase(enemy)) for enemy in self.enemies]
        self._meet_enemies()
        for crab in [enemy for enemy in self.enemies if enemy.kind is Hazard.CRAB]:
            if (butterfly := Enemy(Hazard.BUTTERFLY, crab.cell)) in self.enemies:
                self.enemies.remove(crab)
                self.enemies.remove(butterfly)
                self.gem_cells.add(crab.cell)
                self.score += MEETING_SCORE

    def _chase(self, enemy: Enemy) -> Cell:
        distance = manhattan(enemy.cell, self.position)
        closer = [way for way in DIRECTIONS if manhattan(way.of(enemy.cell), self.position) < distance]
        way = self._rng.choice(closer) if self._rng else closer[0]
        cell = way.of(enemy.cell)
        blocked = not self.is_open(cell) or self.is_under_boulder(cell)
        if cell in self.dirt and (not blocked or way is Direction.UP):
            self.dirt.remove(cell)
            if enemy.kind is Hazard.CRAB:
                self.gem_cells.add(cell)
        return enemy.cell if blocked else cell

    def _meet_enemies(self) -> None:
        for enemy in self.enemies:
            if enemy.cell == self.position:
                self._die(enemy.kind)

    def _drop_boulders(self) -> None:
        for cell in sorted(self.boulders, reverse=True):
            below = cell[0] + 1, cell[1]
            # Most boulders lie on dirt, and the agent rehearses thousands of turns, so that is asked first.
            if below in self.dirt or self._is_solid(below):
                self.boulders[cell] = None
            elif self.boulders[cell] is None:
                self.boulders[cell] = self.turn + 1
            elif self.boulders[cell] == self.turn:
                self._drop(cell)

    def _is_solid(self, cell: Cell) -> bool:
        return cell in self.dirt or cell in self.gem_cells or cell in self.boulders or cell not in self.ground

    def _drop(self, boulder: Cell) -> None:
        below = Direction.DOWN.of(boulder)
        del self.boulders[boulder]
        self.boulders[below] = None if self._is_solid(Direction.DOWN.of(below)) else self.turn + FALL_PERIOD
        survivors = [enemy for enemy in self.enemies if enemy.cell != below]
        self.score += CRUSH_SCORE * (len(self.enemies) - len(survivors))
        self.enemies = survivors
        if below == self.position:
            self._die(Hazard.BOULDER)

    def _die(self, cause: Hazard) -> None:
        if self.alive:
            self.killed_by = cause
            self.score += DEATH_SCORE


def _only(what: str, sign: str, cells: list[Cell]) -> Cell:
    if not cells:
        message = f"The level has no {what} ({sign}); put one anywhere inside it."
        raise LayoutError(message, Fault.MISSING_SIGN, allowed=(sign,))
    if len(cells) > 1:
        row, column = cells[1]
        message = (
            f"Row {row + 1} of the level, column {column + 1}: a second {what} ({sign}); a level has one."
        )
        raise LayoutError(message, Fault.SECOND_SIGN, cell=cells[1], found=sign)
    return cells[0]
