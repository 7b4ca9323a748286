from statistics import mean

import pytest

from game.daily import day_of, weekday_of
from game.daily_rink import GRADES, Grade, generate_daily_rink, odds_of_guessing
from game.ice.generator import greed_arrives
from game.ice.layout import Rink
from tests.support.setups import utc


def test_the_week_begins_on_monday_at_midnight_utc():
    assert weekday_of(day_of(utc("2026-12-20 23:59"))) == 6
    assert weekday_of(day_of(utc("2026-12-21 00:00"))) == 0


def test_later_days_rinks_are_harder_to_guess_and_can_always_be_finished():
    week = [[generate_daily_rink(seed, weekday) for seed in range(2)] for weekday in range(7)]
    for rinks, grade in zip(week, GRADES, strict=True):
        for rink in rinks:
            assert rink.fewest_taps == grade.fewest_taps
            assert not rink.traps
            assert not greed_arrives(rink)
    odds = [mean(map(odds_of_guessing, rinks)) for rinks in week]
    assert odds[0] > odds[2] > odds[4] > odds[6]
    assert odds[0] > 5 * odds[6]


def test_the_search_ends_when_no_rink_fits_the_grade(monkeypatch):
    monkeypatch.setattr("game.daily_rink.GRADES", [Grade(8, 2, 3)])
    monkeypatch.setattr("game.daily_rink.MOST_DRAFTS", 20)
    rink = generate_daily_rink(1, 0)
    assert rink.fewest_taps == 8
    assert not rink.traps


@pytest.mark.parametrize(
    ("layout", "odds"),
    [("S.#\n#.#\n#.T", 1), ("S.##\n#..#\n##.T", 1), ("..###\n#S.##\n##..#\n###.T", 1 / 2)],
    ids=["in sight", "no choice", "one fork"],
)
def test_only_choices_beyond_sight_lower_the_odds(layout, odds):
    assert odds_of_guessing(Rink.parse(layout)) == odds
