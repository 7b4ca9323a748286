"""Sets of cells as the bits of an integer, so that a search spreads a whole ring of cells at a time."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.cave.world import Cave
from game.grid import Cell


class BitGrid:
    def __init__(self, cave: Cave) -> None:
        self._stride = cave.width + 1  # the spare column keeps a ring from wrapping round
        self.ground = _ground_bits(cave.ground, self._stride)

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[0] * self._stride + cell[1])

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum({1 << (row * self._stride + column) for row, column in cells})

    def cell(self, bit: int) -> Cell:
        return divmod(bit.bit_length() - 1, self._stride)

    def below(self, cells: int) -> int:
        return cells << self._stride

    def around(self, cells: int) -> int:
        return cells << 1 | cells >> 1 | cells << self._stride | cells >> self._stride

    def rings(self, ring: int, within: int) -> Iterator[int]:
        """The cells at each distance from a start."""
        unseen = within & ~ring
        while ring:
            yield ring
            ring = self.around(ring) & unseen
            unseen ^= ring


@lru_cache(maxsize=64)
def _ground_bits(ground: frozenset[Cell], stride: int) -> int:
    return sum(1 << (row * stride + column) for row, column in ground)


def each_bit(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        cells ^= lowest
        yield lowest
