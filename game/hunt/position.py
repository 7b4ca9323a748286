"""What everyone can see of a hunt, and what one turn does to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from game.grid import Cell, Direction
from game.hunt.board import COIN, MIN_SEATS, Board

TURNS = 20


def share_of(worth: int, finders: int) -> int:
    """Split a piece among those who reach it together. Rounding up leaves nobody empty-handed."""
    return (worth + finders - 1) // finders


def _ranked(scores: Mapping[int, int], places_so_far: Mapping[int, int]) -> dict[int, int]:
    """Place the richest first. Of two with the same gold, whoever was ahead stays ahead."""
    merit = {seat: (-scores[seat], place) for seat, place in places_so_far.items()}
    merits = sorted(merit.values())
    return {seat: merits.index(merit[seat]) + 1 for seat in sorted(merit, key=merit.__getitem__)}


@dataclass(frozen=True, slots=True)
class Find:
    """A piece of gold, and who reached it."""

    cell: Cell
    worth: int
    seats: tuple[int, ...]

    @property
    def share(self) -> int:
        """What each of them got."""
        return share_of(self.worth, len(self.seats))


@dataclass(frozen=True, slots=True)
class Position:
    """A hunt between two turns. It holds no picks, so it is all that an agent is given."""

    board: Board
    cells: Mapping[int, Cell]
    """By seat, for those who have not left."""
    scores: Mapping[int, int]
    """By seat, for all who started."""
    places: Mapping[int, int]
    """By seat and best first, for those who have not left. Shared places count as in 1, 1, 3."""
    gold: Mapping[Cell, int]
    turns_played: int = 0

    @classmethod
    def opening(cls, board: Board) -> Self:
        scores = dict.fromkeys(board.starts, 0)
        places = dict.fromkeys(board.starts, 1)
        return cls(board, board.starts, scores, places, board.gold)

    @property
    def turns_left(self) -> int:
        return TURNS - self.turns_played

    @property
    def over(self) -> bool:
        return self.turns_left == 0 or len(self.cells) < MIN_SEATS

    def exits(self, seat: int) -> list[Direction]:
        """List the arrows that this seat may pick."""
        return list(self.board.exits[self.cells[seat]])

    def gold_in_reach(self, seat: int) -> dict[Cell, int]:
        """Count the steps to each piece that this seat can reach before the hunt ends."""
        cell = self.cells[seat]
        turns_left = self.turns_left
        steps = {piece: self.board.steps_to(piece)[cell] for piece in self.gold}
        return {piece: count for piece, count in steps.items() if count <= turns_left}

    def leaders(self) -> list[int]:
        return [seat for seat, place in self.places.items() if place == 1]

    def without(self, seat: int) -> Self:
        """Take someone off the board. Their score stays, but earns no place."""
        cells = {other: cell for other, cell in self.cells.items() if other != seat}
        places = {other: self.places[other] for other in cells}
        return replace(self, cells=cells, places=_ranked(self.scores, places))

    def play(self, moves: Mapping[int, Direction]) -> "Turn":
        """Move everyone at once. Whoever has no move, or one into a wall, stays where they are."""
        cells = dict(self.cells)
        made = {}
        finders: dict[Cell, list[int]] = {}
        for seat, cell in self.cells.items():
            exits = self.board.exits[cell]
            if seat in moves and moves[seat] in exits:
                made[seat] = moves[seat]
                cells[seat] = exits[moves[seat]]
            if cells[seat] in self.gold:
                finders.setdefault(cells[seat], []).append(seat)

        finds = [Find(cell, self.gold[cell], tuple(seats)) for cell, seats in finders.items()]
        finds.sort(key=lambda find: -find.worth)
        scores = dict(self.scores)
        gold = dict(self.gold)
        for find in finds:
            del gold[find.cell]
            for seat in find.seats:
                scores[seat] += find.share

        returned: tuple[Cell, ...] = ()
        if self.turns_left > 1 and all(worth == COIN for worth in gold.values()):
            occupied = set(cells.values())
            refilled = {cell: worth for cell, worth in self.board.gold.items() if cell not in occupied}
            returned = tuple(cell for cell in refilled if cell not in gold)
            gold = refilled
        after = Position(self.board, cells, scores, _ranked(scores, self.places), gold, self.turns_played + 1)
        return Turn(self, made, tuple(finds), returned, after)


@dataclass(frozen=True, slots=True)
class Turn:
    """What one turn did."""

    before: Position
    moves: Mapping[int, Direction]
    """By seat, for those who moved."""
    finds: tuple[Find, ...]
    """The richest first."""
    returned: tuple[Cell, ...]
    """Where gold came back, because only coins were left."""
    after: Position

    @property
    def number(self) -> int:
        """Counted from 1."""
        return self.after.turns_played

    @property
    def stayed(self) -> list[int]:
        return [seat for seat in self.before.cells if seat not in self.moves]
