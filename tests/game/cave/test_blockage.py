import pytest

from game.cave.blockage import way_out_is_blocked
from game.cave.world import Cave
from game.modes import RaceSettings, prepare_race


@pytest.mark.parametrize("seed", [15, 44, 110])
def test_no_turn_of_a_winning_game_is_called_blocked(seed):
    race = prepare_race(RaceSettings("cave", "hard"), seed)
    race.advance(60_000)
    cave = race.course.new_cave()
    for _, action in race.rival.inputs:
        assert not way_out_is_blocked(cave)
        cave.step(action)
    assert cave.won


@pytest.mark.parametrize(
    ("level", "gems_needed", "blocked"),
    [
        ("Aoe", 0, True),
        ("Aoe\n...\nw.w", 0, False),
        ("wow\nw-w\nAew", 0, False),
        ("wow\nw-w\nAew", 10, True),
        ("wwwwow\nA...-e", 0, True),
    ],
)
def test_only_boulders_that_will_never_move_again_block_the_way(level, gems_needed, blocked):
    assert way_out_is_blocked(Cave.parse(level, gems_needed)) is blocked
