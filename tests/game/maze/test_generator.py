from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Maze
from game.grid import distances_from, manhattan
from game.maze.generator import BIG, STANDARD, generate_maze


@pytest.mark.parametrize(
    ("band", "size", "moves", "taps", "decoys"),
    [(STANDARD, 8, (16, 22), (9, 12), 2), (BIG, 11, (28, 32), (15, 17), 4)],
)
@given(seed=st.integers(0, 2**63))
def test_every_maze_is_within_its_band(band, size, moves, taps, decoys, seed):
    maze = generate_maze(seed, band)
    route = maze.route_from((0, 0))
    assert (maze.height, maze.width, route[-1]) == (size, size, (size - 1, size - 1))
    assert moves[0] <= len(route) - 1 <= moves[1]
    assert taps[0] <= maze.fewest_taps <= taps[1]
    assert any(
        manhattan(after, maze.target) > manhattan(before, maze.target) for before, after in pairwise(route)
    )

    def off_route(cell):
        return [onward for onward in maze.neighbours(cell) if onward not in route]

    assert sum(max(distances_from(fork, off_route).values()) >= 3 for fork in route) >= decoys
    assert set(maze.moves_to_target) == maze.open_cells
    assert maze == generate_maze(seed, band) == Maze.parse(str(maze))


def test_seeds_give_different_mazes():
    assert len({str(generate_maze(seed)) for seed in range(200)}) == 200
