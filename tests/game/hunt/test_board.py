import pytest

from game.faults import Fault, LayoutError
from game.hunt.board import CHEST, COIN, GEM, Board
from game.hunt.generator import generate_board


def test_a_layout_gives_walls_starts_and_gold():
    board = Board.parse("3o#\nxT0")
    assert board.starts == {0: (1, 2), 3: (0, 0)}
    assert board.gold == {(0, 1): 1, (1, 0): 3, (1, 1): 5}
    assert board.exits[0, 1] == {"left": (0, 0), "down": (1, 1)}


@pytest.mark.parametrize(
    ("layout", "fault"),
    [
        ("0oT", Fault.MISSING_SIGN),
        ("01T1", Fault.SECOND_SIGN),
        ("01#T", Fault.OUT_OF_REACH),
        ("01?", Fault.UNKNOWN_CHARACTER),
    ],
)
def test_an_unplayable_layout_is_refused(layout, fault):
    with pytest.raises(LayoutError) as refusal:
        Board.parse(layout)
    assert refusal.value.fault is fault


@pytest.mark.parametrize("seats", range(2, 10))
def test_generated_boards_are_fair_and_survive_storing(seats):
    for seed in range(15):
        board = generate_board(seed, range(seats))
        stored = Board.parse(str(board))
        assert stored == board
        assert list(stored.gold) == list(board.gold)
        assert sorted(board.gold.values()) == [COIN] * 20 + [GEM] * 8 + [CHEST]
        assert len(set(board.starts.values())) == seats
        assert len({board.steps_to((4, 4))[start] for start in board.starts.values()}) == 1
        assert {(column, 8 - row) for row, column in board.open_cells} == board.open_cells
        assert {(column, 8 - row): worth for (row, column), worth in board.gold.items()} == board.gold
        assert min(map(len, board.exits.values())) >= 2


def test_two_start_opposite_each_other_whichever_seats_they_have():
    board = generate_board(1, [7, 0])
    row, column = board.starts[0]
    assert board.starts == {0: (row, column), 7: (8 - row, 8 - column)}


def test_seeds_give_different_boards():
    assert len({str(generate_board(seed, range(2))) for seed in range(40)}) == 40


@pytest.mark.parametrize("seats", [[0], [0, 9], [0, 1, 1]])
def test_impossible_seats_are_refused(seats):
    with pytest.raises(ValueError, match="different seats"):
        generate_board(1, seats)
