"""The daily as a puzzle: what counts, who ranks first, what stays secret, and when its rink is made."""

import asyncio
import re

import pytest

from bot.films.timing import frame_times
from bot.storage.races import load_race
from bot.workers import Worker, WorkerFailed
from game.daily_course import new_daily_course
from tests.support import screen
from tests.support.cups import shows
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire

DAY = 86_400


@pytest.mark.both_databases
async def test_fewer_taps_beat_any_time_on_every_screen(sim):
    await sim.play_daily(sim.bob, after=2, wasted_taps=2)
    await sim.play_daily(sim.member("Cat"), after=1, wasted_taps=3)
    slow = await sim.play_daily(sim.ann, after=590)
    assert "**7 taps (perfect)** · 590.00 s\nBetter than 100% (3 played)" in slow.text
    board = (await sim.slash(sim.ann, "leaderboard", board="daily")).text
    assert (
        "🥇 Ann · **7 taps · 590.00 s**\n🥈 Bob · **9 taps · 2.00 s**\n🥉 Cat · **10 taps · 1.00 s**" in board
    )
    practice = await sim.start_daily(sim.bob)
    assert "👻 Ann" in practice.text
    for arrow in screen.detour(practice.now, 2):
        await sim.press(sim.bob, practice, arrow)
    assert "The ghost took fewer taps" in practice.text


async def test_a_tap_that_moves_nothing_is_free_on_every_screen(sim):
    board = await sim.start_daily(sim.ann)
    assert "Gold takes 7 taps" in board.text
    *arrows, last = screen.solution(board.now)
    for arrow in arrows:
        await sim.press(sim.ann, board, arrow)
        await sim.press(sim.ann, board, arrow)
    assert "Your attempt · 6 taps" in board.text
    await sim.press(sim.ann, board, last)
    assert "Gold\n**7 taps (perfect)**" in board.text
    assert "\n🟩🟩🟩🟩🟩🟩🟩\n" in (await sim.press(sim.ann, board, "Share")).text
    assert "Gold · 7 taps" in (await sim.press(sim.ann, board, "Replay")).text


async def test_only_practice_shows_the_route(sim):
    def gives_it_away(posted):
        return re.search("[⬅⬆⬇➡👻]|to go|%$", posted.text)

    shared = await sim.press(sim.bob, await sim.play_daily(sim.bob), "Share")
    invitation = await sim.press(sim.ann, shared, "Play")
    board = await sim.press(sim.ann, invitation, "Start")
    for early in shared, invitation, board:
        assert not gives_it_away(early)
    assert screen.ROCK not in shared.text + board.text
    await sim.wait(3.001)
    await sim.press(sim.ann, board, screen.solution(board.now)[0])
    assert not gives_it_away(board)
    await sim.confirm(sim.ann, board, "Give up")
    practice = await sim.start_daily(sim.ann)
    await sim.confirm(sim.ann, practice, "Stop")
    assert practice.private
    assert "Best route" in practice.text
    assert gives_it_away(practice)


@pytest.mark.virtual_time
async def test_an_untouched_board_gets_its_result_after_ten_minutes(database_url):
    async with bot_on_the_wire(database_url) as wire:
        invitation = await wire.slash(ANN, "daily")
        await shows(invitation, "10 minutes")
        board = (await wire.press(ANN, invitation, "Start")).message
        await asyncio.sleep(600)
        assert screen.is_racing(board.body)
        await shows(board, "You did not finish", within=10)


@pytest.fixture
def days_made(monkeypatch):
    days = []

    def counted(day, seed):
        days.append(day)
        return new_daily_course(day, seed)

    monkeypatch.setattr("bot.features.daily.courses.new_daily_course", counted)
    return days


async def test_a_rink_is_ready_before_its_day(days_made, rare_jobs, sim):
    await sim.slash(sim.ann, "daily")
    today, tomorrow = days_made
    assert tomorrow == today + 1
    await sim.wait(DAY)
    await sim.play_daily(sim.ann)
    assert days_made == [today, today + 1, today + 2]


@pytest.mark.virtual_time
async def test_a_slow_worker_delays_no_invitation_and_makes_each_rink_once(
    database_url, days_made, monkeypatch
):
    async def slowly(_worker, job, *arguments):
        await asyncio.sleep(20)
        return job(*arguments)

    monkeypatch.setattr(Worker, "run", slowly)
    async with bot_on_the_wire(database_url) as wire:
        for who in ANN, BOB, CAT:
            await shows(await wire.slash(who, "daily"), "One ice rink", within=1)
        assert not days_made
        await asyncio.sleep(200)
    assert len(days_made) == 2


async def test_a_failed_worker_costs_no_attempt(sim, monkeypatch):
    async def fail(*_arguments):
        raise WorkerFailed

    with monkeypatch.context() as patch:
        patch.setattr(Worker, "run", fail)
        assert "The puzzle is not ready" in (await sim.start_daily(sim.ann)).text
    assert "1-day streak" in (await sim.play_daily(sim.ann)).text


async def test_a_replay_skips_minutes_of_thought_and_shows_every_slide(sim):
    board = await sim.start_daily(sim.ann)
    await sim.wait(500)
    for arrow in screen.solution(board.now):
        await sim.wait(0.5)
        await sim.press(sim.ann, board, arrow)
    [(race_id,)] = await sim.database.fetch("SELECT id FROM races")
    record = await load_race(sim.database, sim.guild.id, race_id)
    taps = [given.at_ms for given in record.racers[0].inputs]
    taps_shown = [sum(tap <= at_ms for tap in taps) for at_ms in frame_times(record)]
    assert set(taps_shown) == set(range(8))
    assert taps_shown.count(0) < 20
