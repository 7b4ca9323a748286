from hypothesis import given, settings
from hypothesis import strategies as st

from game import Cave
from game.course import Controls
from game.modes import MODES, RaceSettings, prepare_race


@settings(max_examples=8)
@given(st.integers(0, 2**63))
def test_every_cave_is_like_the_originals_and_can_be_won_within_the_band(seed):
    race = prepare_race(RaceSettings("cave", "hard"), seed)
    level = race.course.layout
    assert [len(row) for row in level.splitlines()] == [26] * 13
    assert 20 <= level.count("x") <= 28
    assert 19 <= level.count("o") <= 33
    assert level.count("c") == level.count("b") == 2

    idle = Cave.parse(level)
    idle.step("wait")
    assert not any(idle.boulders.values())

    race.advance(60_000)
    assert 39 <= race.rival.run.steps <= 45
    replayed = MODES["cave"].load(level, seed).new_run(Controls.RUN)
    for _, action in race.rival.inputs:
        replayed.play(action)
    assert replayed.finished
