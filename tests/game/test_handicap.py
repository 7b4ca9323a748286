from dataclasses import replace

import pytest

from game.course import TimeLimits
from game.handicap import USUAL_TO_FASTEST, PastRace, Waits, work_out_waits

LIMITS = TimeLimits(grace_ms=20_000, total_ms=180_000)


def ran(pace_ms, taps=10, start_ms=0):
    """A finish by someone who reads for as long as two taps."""
    return PastRace(taps, max(start_ms, 2 * pace_ms) + taps * pace_ms, True, start_ms)


def waits(*histories, rival_time_ms=None):
    return work_out_waits(dict(enumerate(histories)), rival_time_ms, LIMITS)


def test_the_slowest_waits_for_nobody_and_the_others_arrive_with_them():
    given = waits([ran(555)], [ran(850)], [ran(1300)]).people
    assert given[2] == 0
    for user_id, pace_ms in enumerate([555, 850]):
        assert given[user_id] % 100 == 0
        arrival_ms = given[user_id] + 10 * pace_ms * USUAL_TO_FASTEST
        assert arrival_ms == pytest.approx(ran(1300).last_tap_ms * USUAL_TO_FASTEST, abs=50)


def test_with_no_history_nobody_waits():
    assert waits([], [], rival_time_ms=9000) == Waits({0: 0, 1: 0}, 0, 0)


def test_a_newcomer_starts_with_the_middle_of_the_group():
    given = waits([ran(500)], [ran(800)], [ran(1300)], []).people
    assert given[0] > given[3] == given[1] > 0


def test_a_race_that_began_with_a_wait_shows_the_same_pace():
    assert waits([ran(600, start_ms=8000)], [ran(1200)]) == waits([ran(600)], [ran(1200)])


def test_someone_too_slow_to_finish_is_learnt_from_their_taps():
    unfinished = replace(ran(1300, taps=6), finished=False)
    assert waits([ran(600)], [unfinished]) == waits([ran(600)], [ran(1300)])


def test_a_group_that_never_finished_still_gets_waits():
    given = waits(*([replace(ran(pace_ms), finished=False)] for pace_ms in (600, 1200)))
    assert given == waits([ran(600)], [ran(1200)])


def test_throwing_three_races_in_four_changes_nothing():
    thrown = [ran(2000)] * 15 + [ran(600)] * 5
    assert waits(thrown, [ran(1000)]) == waits([ran(600)], [ran(1000)])


def test_each_recent_win_past_the_second_lengthens_the_wait():
    win = replace(ran(800), won_handicap=True)

    def wait_after(races):
        return waits(races, [ran(1000)]).people[0]

    assert wait_after([ran(800)]) == wait_after([win] * 2) < wait_after([win] * 3) < wait_after([win] * 4)
    assert wait_after([ran(800)] * 10 + [win] * 10) == wait_after([ran(800)])


def test_one_dawdler_cannot_stall_the_rest():
    assert waits([ran(600)], [ran(15_000)]) == waits([ran(600)], [ran(1800)])


def test_nobody_waits_for_more_than_a_fifth_of_the_time_limit():
    given = waits([ran(600, taps=90)], [ran(800, taps=90)], [ran(1700, taps=90)], rival_time_ms=20_000)
    assert given.people[0] == given.rival_ms == given.latecomer_ms == 36_000
    assert given.people[0] > given.people[1] > given.people[2] == 0


@pytest.mark.parametrize("pace_ms", [400, 700, 1000])
def test_a_latecomer_waits_at_least_as_long_as_if_they_had_come_in_time(pace_ms):
    group = [ran(800)], [ran(1000)]
    assert waits(*group).latecomer_ms >= waits(*group, [ran(pace_ms)]).people[2]


def test_a_quick_rival_arrives_just_after_the_people_and_a_slow_one_is_not_held():
    usual_ms = ran(1000).last_tap_ms
    assert usual_ms < 9000 + waits([ran(1000)], rival_time_ms=9000).rival_ms < usual_ms * 1.2
    assert waits([ran(1000)], rival_time_ms=30_000).rival_ms == 0
    assert waits([ran(1000)], rival_time_ms=None).rival_ms == 0
