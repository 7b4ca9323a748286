from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from game.course import WAIT, Controls
from game.faults import LayoutError
from game.grid import Direction
from game.handicap import PastRace, work_out_waits
from game.ice.course import IceCourse
from game.ice.generator import generate_rink, greed_arrives, rink_par
from game.ice.layout import Rink
from game.ladder import LEVELS, level_key
from game.modes import MODES, RaceSettings, prepare_race

SMALL = Rink.parse("S...#\n.....\n#..T.\n.#...")


@pytest.fixture(scope="module")
def rinks():
    return [generate_rink(seed) for seed in range(30)]


def taps_from(rink, origin):
    """The fewest taps to each stop, worked out apart from the rink's own search."""
    taps, queue = {origin: 0}, [origin]
    for cell in queue:
        for way in Direction:
            end = cell
            while end != rink.target and way.of(end) in rink.open_cells:
                end = way.of(end)
            if end not in taps:
                taps[end] = taps[cell] + 1
                queue.append(end)
    return taps


def routes(rink, so_far, taps):
    if so_far[-1] == rink.target:
        yield so_far
    elif taps:
        for end in set(rink.stops[so_far[-1]]).difference(so_far):
            yield from routes(rink, [*so_far, end], taps - 1)


def test_a_slide_ends_at_a_rock_the_edge_or_the_treasure():
    assert SMALL.slide((0, 0), Direction.RIGHT) == [(0, 1), (0, 2), (0, 3)]
    assert SMALL.after_move((1, 0), Direction.RIGHT) == (1, 4)
    assert SMALL.after_move((0, 3), Direction.DOWN) == SMALL.target
    assert SMALL.after_move((1, 0), Direction.DOWN) == (1, 0)


def test_a_stop_with_no_way_back_is_a_trap():
    rink = Rink.parse("#T##\n.S..\n....")
    assert rink.fewest_taps == 1
    assert rink.traps == {(1, 0), (1, 3), (2, 0), (2, 3)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("S..", "one T, but this has 0"), ("SST", "one S, but this has 2"), ("SxT", "column 2")],
)
def test_a_bad_layout_names_its_fault(text, cause):
    with pytest.raises(LayoutError, match=cause):
        Rink.parse(text)


def test_every_rink_takes_its_par_has_other_routes_and_traps_nobody(rinks):
    for seed, rink in enumerate(rinks):
        stops = taps_from(rink, rink.start)
        assert stops[rink.target] == rink_par(seed) == len(rink.best_route)
        assert len(stops) >= 20
        assert all(rink.target in taps_from(rink, stop) for stop in stops)
        assert len(list(routes(rink, [rink.start], rink_par(seed) + 3))) >= 3
        assert Rink.parse(str(rink)) == rink
    assert {rink.fewest_taps for rink in rinks} == {7, 8, 9}
    assert min(len({rink.start for rink in rinks}), len({rink.target for rink in rinks})) > 15
    assert generate_rink(0) == rinks[0]


def test_greed_seldom_arrives(rinks):
    rng = Random("not the generator's")
    assert greed_arrives(SMALL)
    assert greed_arrives(Rink.parse("S.T"), rng)
    assert not any(map(greed_arrives, rinks))
    assert fmean(greed_arrives(rink, rng) for rink in rinks for _ in range(20)) < 0.1


def test_hard_thinks_and_then_takes_the_best_route(rinks):
    for rink in rinks:
        moves = list(IceCourse(rink).agent_moves("hard", Random(1)))
        assert [move.action for move in moves] == [way for _, way in rink.best_route]
        assert moves[0].at_ms > 2 * (moves[-1].at_ms - moves[0].at_ms)


def test_easy_hesitates_and_explores_and_its_moves_still_replay_to_the_treasure(rinks):
    verbs = set()
    for seed, rink in enumerate(rinks):
        run = IceCourse(rink).new_run(Controls.STEP)
        moves = list(IceCourse(rink).agent_moves("easy", Random(seed)))
        for move in moves:
            run.play(move.action)
            verbs.add(move.note.split()[0])
        assert run.finished
        assert run.slides == sum(move.action != WAIT for move in moves)
    assert verbs == {"hesitated", "explored", "exploited"}


def test_each_level_is_quicker_than_the_one_below(rinks):
    def mean_time_ms(level):
        settings = RaceSettings("ice", level_key(level))
        return fmean(
            prepare_race(settings, seed, str(rink)).rival_time_ms() for seed, rink in enumerate(rinks)
        )

    assert all(slower > quicker for slower, quicker in pairwise(map(mean_time_ms, LEVELS)))


def test_someone_who_solves_the_rink_during_their_wait_is_held_until_only_the_tapping_fits():
    quick = PastRace(taps=8, last_tap_ms=24_000, finished=True, start_ms=20_000)
    slow = PastRace(taps=8, last_tap_ms=28_000, finished=True)
    waits = work_out_waits({1: [quick], 2: [slow]}, None, MODES["ice"].limits, MODES["ice"].spread)
    assert waits.people == {1: 30_000, 2: 0}


def test_a_racer_who_slid_further_away_ranks_below_one_who_stayed():
    race = prepare_race(RaceSettings("ice"), seed=1, layout=str(SMALL))
    strayed, stayed = race.join(1, "Ann"), race.join(2, "Bob")
    race.play(strayed, "down", now_ms=1)
    assert race.standings() == [stayed, race.rival, strayed]
