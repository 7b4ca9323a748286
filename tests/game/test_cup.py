from dataclasses import replace

import pytest

from game import Maze
from game.cup import BREAK_S, LAPSES_AFTER_S, PLAY_WITHIN_S, Cup, CupPhase, CupRun, course_layout

LOBBY = Cup(rounds=2, deadline=1000, entrants=(1, 2, 3))


def with_runs(cup, **times):
    runs = [CupRun(int(racer[1:]), cup.round, True, time_ms) for racer, time_ms in times.items()]
    return replace(cup, runs=(*cup.runs, *runs))


def test_a_round_closes_when_all_are_done_or_its_window_ends_but_not_under_a_racer():
    some = with_runs(LOBBY.started(0), p1=5000, p2=None)
    assert some.advanced(PLAY_WITHIN_S - 1) is some
    assert some.advanced(PLAY_WITHIN_S, racing=True) is some
    assert some.advanced(PLAY_WITHIN_S).phase is CupPhase.BREAK
    second = with_runs(some, p3=1).advanced(1).advanced(1 + BREAK_S)
    assert (second.phase, second.round, second.awaited) == (CupPhase.ROUND, 2, [1, 2, 3])


def test_equal_times_share_a_place():
    scores = with_runs(LOBBY.started(0), p1=5000, p2=5000, p3=4000).standings
    assert [(score.rank, score.points) for score in scores] == [(1, 3), (2, 2), (2, 2)]


def test_a_pause_gives_the_phase_its_time_again_and_a_day_ends_the_cup():
    cup = replace(LOBBY.started(0), checked_in=frozenset({1}))
    assert (cup.resumed(500).deadline, cup.resumed(500).checked_in) == (500 + PLAY_WITHIN_S, {1})
    assert cup.resumed(500).resumed(cup.deadline + LAPSES_AFTER_S).phase is CupPhase.LAPSED
    assert cup.resumed(cup.deadline + LAPSES_AFTER_S).phase is CupPhase.LAPSED
    assert (LOBBY.resumed(999), LOBBY.resumed(1000).phase) == (LOBBY, CupPhase.LAPSED)


@pytest.mark.parametrize("cup_seed", range(5))
def test_a_spare_course_is_new_but_as_long(cup_seed):
    layouts = [course_layout("maze", cup_seed, 1, attempt)[0] for attempt in range(3)]
    assert len({*layouts, course_layout("maze", cup_seed, 2, 0)[0]}) == 4
    assert len({Maze.parse(layout).fewest_taps for layout in layouts}) == 1
