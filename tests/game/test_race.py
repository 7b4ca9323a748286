import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.course import Controls
from game.modes import MODES, RaceSettings, prepare_race
from game.race import Outcome, RaceFull


def next_arrow(racer):
    return racer.run.maze.toward_target(racer.run.position) or "left"


def finish(race, racer, at_ms):
    while racer.racing and not race.outcome:
        race.play(racer, next_arrow(racer), at_ms)


def hard_race(*people):
    race = prepare_race(RaceSettings(difficulty="hard"), seed=1)
    return (
        race,
        350 + 470 * (race.course.fewest_moves - 1),
        *(race.join(n, name) for n, name in enumerate(people)),
    )


def test_the_agent_finishes_on_time_even_if_its_timer_never_fired():
    race, agent_ms, early, late = hard_race("early", "late")
    finish(race, early, agent_ms - 1)
    finish(race, late, agent_ms + 1)
    assert race.finishers == [early, race.rival, late]
    assert race.rival.time_ms == agent_ms
    assert [race.beat_rival(racer) for racer in race.finishers] == [True, False, False]


def test_the_others_get_twenty_seconds_after_the_agent():
    race, agent_ms, just_in, too_late = hard_race("just in", "too late")
    finish(race, just_in, agent_ms + 19_999)
    finish(race, too_late, agent_ms + 20_000)
    assert (just_in.place, too_late.place, race.outcome) == (2, None, Outcome.TIME_UP)


def test_the_ninth_person_is_refused():
    race, _, first, *_ = hard_race(*"abcdefgh")
    assert race.join(0, "a again") is first
    with pytest.raises(RaceFull):
        race.join(8, "i")


ACTIONS = st.sampled_from(["left", "up", "right", "down", "leave", "finish", *["best"] * 12])
EVENTS = st.lists(st.tuples(st.integers(0, 2), ACTIONS, st.integers(0, 1500)), max_size=80)


@given(st.integers(0, 999), st.sampled_from(["easy", "medium", "hard"]), st.sampled_from(Controls), EVENTS)
def test_any_race_keeps_the_rules(seed, difficulty, controls, events):
    race, clock = prepare_race(RaceSettings("maze", difficulty, controls), seed), 0
    people = [race.join(number, "someone") for number in range(3)]
    for who, action, pause in events:
        clock += pause
        if action == "leave":
            race.leave(people[who], clock)
        elif action == "finish":
            finish(race, people[who], clock)
        else:
            race.play(people[who], next_arrow(people[who]) if action == "best" else action, clock)
    assert (race.outcome is Outcome.COMPLETE) == all(not person.racing for person in people)
    race.advance(180_000)

    times = [racer.time_ms for racer in race.finishers]
    assert race.outcome is not None
    assert times == sorted(times)
    assert all(time <= times[0] + 20_000 for time in times)
    assert [racer.place for racer in race.standings()] == [
        *range(1, len(times) + 1),
        *[None] * (4 - len(times)),
    ]
    for racer in race.racers:
        assert set(racer.run.trail) <= race.course.maze.open_cells
        assert racer.run.finished == (racer.place is not None)
        assert not (racer.left and racer.place)


def test_those_who_do_not_finish_stand_by_progress_and_those_who_left_stand_last():
    race, _, idle, leaver, near, winner = hard_race("idle", "leaver", "near", "winner")
    for racer, taps in (near, 3), (leaver, 5):
        for _ in range(taps):
            race.play(racer, next_arrow(racer), 0)
    race.leave(leaver, 0)
    finish(race, winner, 400)
    assert race.standings() == [winner, near, race.rival, idle, leaver]


def test_someone_who_went_back_to_the_start_stands_ahead_of_one_who_never_set_off():
    race = prepare_race(RaceSettings("maze", "easy", Controls.STEP), seed=1)
    idle, returned = race.join(1, "idle"), race.join(2, "returned")
    out = next_arrow(returned)
    for arrow in out, {"left": "right", "right": "left", "up": "down", "down": "up"}[out]:
        race.play(returned, arrow, 1)
    assert returned.run.progress == idle.run.progress
    assert race.standings()[:2] == [returned, idle]


def test_a_new_cave_is_the_one_that_its_stored_layout_and_seed_give_back():
    course = prepare_race(RaceSettings("cave"), seed=3).course
    assert course == MODES["cave"].load(course.layout, 3)


def test_a_held_racer_cannot_move_early_and_a_held_rival_keeps_its_pace():
    race, agent_ms = hard_race()
    race.delay_rival(2000)
    held = race.join(1, "held", seat=5, start_ms=1500)
    assert (held.seat, race.join(2, "next", seat=5).seat, race.next_event_ms) == (5, 1, 1500)
    race.play(held, next_arrow(held), 1499)
    assert held.run.steps == 0
    finish(race, held, 1500)
    assert (held.time_ms, race.rival_time_ms()) == (1500, agent_ms + 2000)


@pytest.mark.parametrize(("spare_ms", "counts"), [(-1, False), (0, True)])
def test_a_wait_for_the_handicap_does_not_hide_a_pace_that_is_too_quick(spare_ms, counts):
    race, _ = hard_race()
    race.quickest_pace_ms = 200
    rehearsal = race.join(1, "rehearsal")
    waiter = race.join(2, "waiter", start_ms=5000)
    finish(race, rehearsal, 0)
    finish(race, waiter, 5000 + 200 * len(rehearsal.inputs) + spare_ms)
    assert (waiter.place is not None, waiter.held_ms is None) == (counts, counts)
