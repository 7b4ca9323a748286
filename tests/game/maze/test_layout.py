import pytest

from game import Maze
from game.faults import LayoutError
from game.grid import Direction


def test_text_as_people_save_it_reads_the_same():
    assert Maze.parse("\ufeff\r\n..# \r\n#..\r\n\r\n") == Maze.parse("..#\n#..")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("\n...\n..", "Line 3 has 2 columns"),
        ("..\n.x", "Line 2, column 2"),
        ("#.\n..", "start"),
        ("." * 101, "limit is 100"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, complaint):
    with pytest.raises(LayoutError, match=complaint):
        Maze.parse(text)


def test_a_tap_runs_to_a_wall_a_side_opening_or_the_treasure():
    maze = Maze.parse(".......\n##.####", target=(0, 5))
    assert maze.slide((0, 0), Direction.RIGHT) == [(0, 1), (0, 2)]
    assert maze.slide((0, 2), Direction.LEFT) == [(0, 1), (0, 0)]
    assert maze.slide((0, 2), Direction.RIGHT) == [(0, 3), (0, 4), (0, 5)]
    assert maze.slide((0, 0), Direction.DOWN) == []
    assert maze.fewest_taps == 2
