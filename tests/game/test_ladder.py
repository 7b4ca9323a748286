from dataclasses import astuple, replace
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from game.cave.course import MOVE_DELAY_MS, CaveCourse
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import LEVELS, Rung, build_levels, dials_of, level_key, level_of, scaled_delay_ms
from game.modes import MODES, RaceSettings, prepare_race

NAMED_LEVELS = {"easy": 1, "medium": 5, "hard": 10}
SMALL_CAVE = CaveCourse("wwwwwwww\nwAxxxxxw\nwxxxxx.w\nw..o..ew\nwwwwwwww", seed=1)


def test_a_level_travels_as_a_key():
    assert level_key(7) == "level 7"
    assert [level_of(level_key(level)) for level in LEVELS] == list(range(1, 13))
    assert {level_of(key) for key in ("hard", "rival", "level 0", "level 13", "level x")} == {None}
    assert dials_of("level 7").label == "Level 7"
    with pytest.raises(ValueError, match="no level 13"):
        level_key(13)


@pytest.mark.parametrize("course", [MODES["maze"].generate(1), SMALL_CAVE], ids=["maze", "cave"])
@pytest.mark.parametrize(("name", "level"), NAMED_LEVELS.items())
def test_a_named_difficulty_is_a_level(course, name, level):
    assert replace(LEVELS[level], label=name.title()) == DIFFICULTY_SETTINGS[name]
    assert list(course.agent_moves(level_key(level), Random(1))) == list(course.agent_moves(name, Random(1)))


def test_every_dial_only_tightens():
    for lower, higher in pairwise(LEVELS.values()):
        assert all(new <= old for old, new in zip(astuple(lower)[2:], astuple(higher)[2:], strict=True))
        assert scaled_delay_ms(higher, MOVE_DELAY_MS) < scaled_delay_ms(lower, MOVE_DELAY_MS)
    assert {key: scaled_delay_ms(dials_of(key), MOVE_DELAY_MS) for key in NAMED_LEVELS} == MOVE_DELAY_MS


def test_the_levels_between_the_difficulties_have_their_tuned_paces():
    difficulties = DIFFICULTY_SETTINGS.values()
    paces = zip(difficulties, [(1150, 1600), (780, 900), (470, 350)], strict=True)
    tuned = [replace(one, move_delay_ms=move, start_delay_ms=start) for one, (move, start) in paces]
    levels = build_levels(*tuned).values()
    moves = [1150, 1050, 955, 865, 780, 710, 645, 585, 525, 470, 360, 265]
    starts = [1600, 1425, 1250, 1075, 900, 790, 680, 570, 460, 350, 300, 250]
    assert [level.move_delay_ms for level in levels] == moves
    assert [level.start_delay_ms for level in levels] == starts


@pytest.mark.parametrize("delay_ms", [200, 340, 600, 750])
def test_the_levels_stay_in_order_when_hards_pace_changes(delay_ms):
    easy, medium, hard = DIFFICULTY_SETTINGS.values()
    levels = build_levels(easy, medium, replace(hard, move_delay_ms=delay_ms, start_delay_ms=delay_ms))
    assert levels[10].move_delay_ms == delay_ms
    for lower, higher in pairwise(levels.values()):
        assert higher.move_delay_ms < lower.move_delay_ms
        assert higher.start_delay_ms < lower.start_delay_ms


def test_each_level_finishes_a_maze_sooner_than_the_one_below():
    layout = MODES["maze"].generate(1).layout
    times = [
        mean(prepare_race(RaceSettings("maze", key), seed, layout).rival_time_ms() for seed in range(30))
        for key in map(level_key, LEVELS)
    ]
    assert all(higher < lower for lower, higher in pairwise(times))


@pytest.mark.parametrize("best_beaten", range(len(LEVELS) + 1))
def test_a_steady_newcomer_finds_their_level_within_five_races(best_beaten):
    rung, levels = Rung(), []
    for _ in range(10):
        rung = rung.after(rung.level, won=rung.level <= best_beaten)
        levels.append(rung.level)
    assert set(levels[4:]) == {best_beaten, best_beaten + 1} & set(LEVELS)


@pytest.mark.parametrize(
    ("raced", "won", "after"),
    [(9, True, 7), (6, True, 7), (5, True, 6), (7, False, 6), (6, False, 5), (2, False, 5)],
)
def test_only_a_race_that_says_something_moves_a_person(raced, won, after):
    assert Rung(level=6, moves=20).after(raced, won).level == after


def test_a_race_that_says_nothing_uses_none_of_a_newcomers_strides():
    assert Rung().after(12, won=False).after(1, won=True) == Rung()
