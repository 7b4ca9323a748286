"""A course that is slow to make, as when many servers ask at once, is made during the countdown."""

import asyncio
from itertools import pairwise

import pytest

from bot.modes.registry import LOOKS
from bot.racing.race_setup import RaceSetup
from bot.racing.session import COUNTDOWN_S
from bot.tasks import now
from game.modes import RaceSettings, prepare_race
from game.race import Rival
from tests.support import screen
from tests.support.wire import ANN, until


@pytest.fixture
def takes(monkeypatch):
    """Sets how many seconds a course takes."""
    prepare = RaceSetup.prepare

    def set_delay(seconds):
        async def slowly(setup, description):
            await asyncio.sleep(seconds)
            return await prepare(setup, description)

        monkeypatch.setattr(RaceSetup, "prepare", slowly)

    return set_delay


async def seconds_to_start(wire, **options):
    began = now()
    board = await wire.slash(ANN, "race", **options)
    await asyncio.sleep(1)
    await wire.press(ANN, board, "Start")
    await until(lambda: "Get ready" in screen.text(board.body), within=20)
    await until(lambda: "Ends" in screen.text(board.body), within=20)
    return now() - began


@pytest.mark.parametrize("mode", ["cave", "ice"])
async def test_the_countdown_does_not_wait_for_the_course(wire, takes, mode):
    takes(3.5)
    assert await seconds_to_start(wire, mode=mode) < 1 + COUNTDOWN_S + 1


@pytest.mark.parametrize("course_takes_s", [0, 2.5])
async def test_each_number_of_the_countdown_shows_for_a_second(wire, takes, course_takes_s):
    wire.conditions.delay = (0, 0)
    takes(course_takes_s)
    await seconds_to_start(wire, mode="ice")
    board = next(iter(wire.frames))
    shown_at = []
    for words in "Get ready… 3", "Get ready… 2", "Get ready… 1", "Ends":
        shown_at.append(next(frame.at for frame in wire.frames[board] if words in screen.text(frame.body)))
    assert [later - earlier for earlier, later in pairwise(shown_at)] == pytest.approx([1, 1, 1], abs=0.01)


async def test_the_start_waits_for_a_course_that_outlasts_the_countdown(wire, takes):
    takes(8)
    assert 8 < await seconds_to_start(wire, mode="ice") < 9


async def test_a_handicap_waits_for_the_rivals_time(wire, takes):
    takes(3.5)
    assert await seconds_to_start(wire, mode="ice", handicap=True) > 3.5 + COUNTDOWN_S


@pytest.mark.parametrize("mode", [mode for mode, look in LOOKS.items() if look.blank])
def test_a_blank_looks_like_the_hidden_course(mode):
    race = prepare_race(RaceSettings(mode), seed=3, rival=Rival(()))
    assert LOOKS[mode].blank() == LOOKS[mode].view.hidden(race)
