"""`/race rounds:N`, and Rematch."""

import asyncio
import re

import pytest

from bot.demo.offline.conditions import Limit
from bot.demo.offline.world import Person
from bot.storage.races import save_race
from bot.tasks import now
from game import CaveAgent
from game.modes import MODES
from tests.support import screen
from tests.support.wire import ANN, BOB, CAT, until, until_quiet

MOD = Person(9, "Mod", permissions=1 << 13)


async def play_round(wire, board, *people):
    """They finish in the order given."""
    await until(lambda: screen.is_racing(board.body))
    await asyncio.gather(*(wire.solve(who, board, lambda n=n: 0.3 + 0.1 * n) for n, who in enumerate(people)))
    await asyncio.sleep(1)
    return screen.text(board.body)


async def test_a_series_moves_on_by_itself_and_ends_on_a_podium(wire):
    board = await wire.start_race(ANN, BOB, rounds=3)
    interval = await play_round(wire, board, BOB, ANN)
    assert "🐸 Bob won round 1" in interval
    assert "🥇 🐸 Bob · **3 points** (+3)\n🥈 🦊 Ann · **2 points** (+2)" in interval
    ended_at = now()
    await until(lambda: "Get ready… 3" in screen.text(board.body))
    assert 3 < now() - ended_at < 5
    assert (await wire.slash(CAT)).private
    await play_round(wire, board, ANN, BOB)
    podium = await play_round(wire, board, ANN, BOB)
    assert (
        "🏆 🦊 Ann wins the series!\n🥇 🦊 Ann · **8 points** · 2 wins\n🥈 🐸 Bob · **7 points** · 1 win"
        in podium
    )
    stored = await wire.database.fetch(
        "SELECT COUNT(DISTINCT layout), MIN(kind), COUNT(DISTINCT event_id) FROM races"
    )
    assert stored == [(3, "race", 1)]
    assert "3 races · 2 wins" in screen.text((await wire.slash(ANN, "stats")).body)
    assert "1/3" in screen.text((await wire.press(BOB, board, "Rematch")).message.body)


async def test_the_lobby_of_a_series_says_how_it_is_scored(wire):
    lobby = screen.text((await wire.slash(ANN, rounds=3)).body)
    assert "A series of 3 rounds.\nA finish scores a point" in lobby
    assert "series" not in screen.text((await wire.slash(BOB, channel=1)).body)


async def test_people_join_and_leave_between_rounds(wire):
    board = await wire.start_race(ANN, BOB, rounds=2)
    await play_round(wire, board, ANN, BOB)
    await wire.press(CAT, board, "Join")
    await wire.confirm(ANN, board, "Leave")
    assert "Ann · **3 points** · out" in screen.text(board.body)
    podium = await play_round(wire, board, BOB, CAT)
    assert (
        "🥇 🐸 Bob · **5 points** · 1 win\n🥈 🦊 Ann · **3 points** · 1 win\n🥉 🐙 Cat · **2 points**"
        in podium
    )


async def test_a_join_before_the_next_lobby_has_opened_is_kept(wire, monkeypatch):
    async def slow_save(database, record):
        await asyncio.sleep(2)
        return await save_race(database, record)

    monkeypatch.setattr("bot.racing.arena.save_race", slow_save)
    board = await wire.start_race(ANN, rounds=2)
    await wire.solve(ANN, board)
    assert [session.state.over for session in wire.bot.arena.sessions.values()] == [True]
    await wire.press(CAT, board, "Join")
    await asyncio.sleep(1)
    assert "➕ 🐸 Cat" in screen.text(board.body)


async def test_someone_who_makes_no_tap_is_dropped_and_a_round_with_none_ends_the_series(wire):
    board = await wire.start_race(ANN, BOB, rounds=5)
    await wire.solve(ANN, board)
    await until(lambda: "2/5" in screen.text(board.body))
    assert "Bob" not in screen.text(board.body)
    await until_quiet()
    assert screen.text(board.body).startswith("The series ended early")
    assert "A round passed with no tap" in screen.text(board.body)
    assert not (await wire.slash(BOB)).private


async def test_stopping_between_rounds_keeps_the_score(wire):
    board = await wire.start_race(ANN, rounds=3)
    await play_round(wire, board, ANN)
    await wire.confirm(ANN, board, "Stop")
    await until_quiet()
    assert "The series ended early\n🥇 🦊 Ann" in screen.text(board.body)
    assert "Stopped by the host.\nThe 1 round so far is kept." in screen.text(board.body)
    assert "Ann" in screen.text((await wire.press(ANN, board, "Details")).message.body)


@pytest.mark.both_databases
async def test_after_a_crash_the_board_shows_the_rounds_so_far(sim):
    board = await sim.start_race(sim.ann, sim.bob, rounds=5)
    for _ in range(2):
        await sim.solve(sim.ann, board)
        await sim.solve(sim.bob, board)
        await sim.wait(8.1)
    await sim.restart()
    await sim.press(sim.bob, board, "left")
    assert "interrupted" in board.text
    assert "The 2 rounds so far are kept.\n🥇 🦊 Ann · **6 points** · 2 wins" in board.text


async def test_a_cave_series_needs_no_tap_but_moves_and_outlasts_its_first_token(wire, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _bits: 5)
    cave, agent, moves = MODES["cave"].generate(5).new_cave(), CaveAgent("hard"), []
    while not cave.over:
        moves.append(agent.act(cave))
        cave.step(moves[-1])
    moves = [button for move in moves for button in screen.taps_for(move)]
    board = await wire.slash(ANN, mode="cave", difficulty="easy", rounds=10)
    await until(lambda: board.origin.follow_ups)
    [own] = board.origin.follow_ups
    started_at = now()
    for _ in range(10):
        await until(lambda: "Find 10 more" in screen.text(own.body), poll=1)
        await asyncio.sleep(85)
        for move in moves:
            await wire.press(ANN, own, move)
    await until_quiet()
    assert now() - started_at > 15 * 60
    newest = [message for message in wire.discord.world.messages.values() if not message.private][-1]
    assert "wins the series" in screen.text(newest.body)
    assert "has moved" in screen.text(board.body)
    assert wire.counts["status 401"] == 0


@pytest.mark.both_databases
async def test_rematch_gathers_the_last_races_people_and_keeps_a_tally(sim):
    first = await sim.play(sim.ann, sim.bob)
    await sim.restart()
    second = await sim.press(sim.bob, first, "Rematch")
    await sim.press(sim.bob, first, "Rematch")
    assert "🐸 Bob · host · 0 wins\n⏳ Waiting for Ann" in second.text
    await sim.press(sim.ann, first, "Rematch")
    assert "Get ready" in second.text
    await sim.wait(3.1)
    for who in sim.ann, sim.bob:
        await sim.solve(who, second)
    assert "Wins so far: 🦊 2" in second.text
    third = await sim.press(sim.ann, second, "Rematch")
    await sim.press(sim.bob, third, "Join")
    await sim.wait(3.1)
    for who in sim.bob, sim.ann:
        await sim.solve(who, third)
    assert "Wins so far: 🦊 2 · 🐸 1" in third.text


async def test_a_rematch_in_a_cave_brings_each_person_their_board(wire):
    board = await wire.slash(ANN, mode="cave")
    await wire.confirm(ANN, board, "Leave")
    await until_quiet()
    earlier = set(wire.frames)
    for who in ANN, BOB:
        await wire.press(who, board, "Rematch")
    await asyncio.sleep(1)
    own = [message for message in set(wire.frames) - earlier if message.private]
    assert sorted(message.origin.person.name for message in own) == ["Ann", "Bob"]
    assert all(screen.button(message.body, "shift") for message in own)


@pytest.mark.parametrize("host", [ANN, MOD], ids=["member", "moderator"])
async def test_a_host_who_is_home_cannot_stop_those_who_are_still_racing(wire, host):
    board = await wire.start_race(host, BOB, rounds=2)
    await play_round(wire, board, BOB, host)
    await play_round(wire, board, host)
    refusal = (await wire.press(host, board, "Stop")).message
    assert refusal.private
    assert "stopping would take their results. Time is up <t:" in screen.text(refusal.body)
    await wire.confirm(host, board, "Stop")
    await wire.solve(BOB, board)
    assert "wins the series" in await wire.until_saved(board)
    assert await wire.database.fetch("SELECT COUNT(time_ms) FROM results WHERE user_id > 0") == [(4,)]


async def test_stop_says_that_it_ends_the_series_and_crowns_no_leader(wire):
    board = await wire.start_race(ANN, BOB, rounds=2)
    await play_round(wire, board, ANN, BOB)
    await wire.press(ANN, board, "Stop")
    assert "The whole series ends." in screen.text(board.body)
    await until(lambda: screen.is_racing(board.body))
    await wire.press(ANN, board, "Stop")
    await asyncio.sleep(1)
    assert "Round lost, and the series ends." in screen.text(board.body)
    await wire.press(ANN, board, "Stop")
    assert (await wire.until_saved(board)).startswith("The series ended early")


async def test_the_podium_says_how_level_points_were_settled(wire):
    board = await wire.start_race(ANN, BOB, rounds=2)
    await play_round(wire, board, ANN, BOB)
    podium = await play_round(wire, board, BOB, ANN)
    assert podium.count("**5 points**") == 2
    assert "Ties go by wins, finishes, then time." in podium


async def test_a_shutdown_lets_the_round_finish_and_crowns_nobody(wire):
    board = await wire.start_race(ANN, BOB, rounds=3)
    await asyncio.gather(wire.bot.arena.wind_down(20), play_round(wire, board, ANN, BOB))
    await wire.bot.arena.interrupt_all()
    assert "ended early\n🥇 🦊 Ann · **3 points**" in screen.text(board.body)
    assert "Back in a moment!\nThe 1 round so far is kept." in screen.text(board.body)


async def test_a_series_goes_on_while_the_database_is_locked_and_is_stored_afterwards(wire):
    board = await wire.start_race(ANN, BOB, rounds=2, difficulty="rival", handicap=True)
    async with wire.database.transaction():
        assert "⏳" in await play_round(wire, board, ANN, BOB)
        assert "wins the series" not in await play_round(wire, board, ANN, BOB)
    assert "Ann wins the series" in await wire.until_saved(board)
    assert await wire.database.fetch("SELECT kind, outcome FROM races") == [("handicap", "complete")] * 2


async def test_a_screen_that_a_limit_keeps_on_the_last_round_still_lets_people_into_the_next(wire):
    board = await wire.start_race(ANN, rounds=2)
    wire.conditions.hidden_limit = Limit(0, 60)
    assert "Stuck? Tap Join." in await play_round(wire, board, ANN)
    stale = board.body
    await wire.press(BOB, board, "Join")
    assert "➕ 🐸 Bob" in screen.text(board.body)
    await wire.press(CAT, board, "Join", seen=stale)
    assert "➕ 🐙 Cat" in screen.text(board.body)


async def test_someone_who_renames_in_a_race_keeps_the_new_name(wire):
    board = await wire.start_race(ANN, rounds=2)
    annie = Person(ANN.id, "Annie")
    await play_round(wire, board, annie)
    assert "Annie wins the series" in await play_round(wire, board, annie)
    assert await wire.database.fetch("SELECT name FROM members") == [("Annie",)]


async def test_details_of_a_handicap_race_give_each_wait(wire):
    first = await wire.start_race(ANN, BOB)
    await play_round(wire, first, ANN, BOB)
    board = await wire.start_race(ANN, BOB, handicap=True, difficulty="easy")
    assert screen.find(board.body, "🐸") == (0, 0)
    wait = re.search(r"Ann · 🚦 waits (.*)", "\n".join(screen.text(one.body) for one in wire.frames[board]))[
        1
    ]
    await asyncio.sleep(5)
    await play_round(wire, board, ANN, BOB)
    assert f"🚦 waited {wait}" in screen.text((await wire.press(BOB, board, "Details")).message.body)


async def test_the_replay_and_details_under_a_podium_say_which_round_they_show(wire):
    board = await wire.start_race(ANN, rounds=3)
    await play_round(wire, board, ANN)
    await play_round(wire, board, ANN)
    await wire.confirm(ANN, board, "Stop")
    await until_quiet()
    details = (await wire.press(ANN, board, "Details")).message
    replay = (await wire.press(ANN, board, "Replay")).message
    await until(lambda: screen.button(replay.body, "Share"))
    shared = (await wire.press(ANN, replay, "Share")).message
    await until(lambda: shared.files)
    assert all("Maze · Hard · Round 2 of 3\n" in screen.text(one.body) for one in (details, replay, shared))
