import re

import pytest

pytestmark = pytest.mark.both_databases


def changes(board):
    return {token: int(change) for token, change in re.findall(r"(.) \d+ \(([+-]\d+)\)", board.text)}


async def test_the_result_shows_each_change_and_the_board_follows(sim):
    board = await sim.play(sim.ann, sim.bob)
    change = changes(board)
    assert change["🦊"] > 0 > change["🐸"]
    ranking = (await sim.slash(sim.ann, "leaderboard", board="rating")).text
    assert f"🥇 Ann · **{1000 + change['🦊']}**\n🥈 Bob · **{1000 + change['🐸']}**" in ranking
    assert 0 < changes(await sim.play(sim.ann, sim.bob))["🦊"] < change["🦊"]


async def test_beating_the_agent_alone_earns_no_rating(sim):
    assert not changes(await sim.play(sim.ann, difficulty="easy"))
    assert "Nobody" in (await sim.slash(sim.ann, "leaderboard", board="rating")).text


async def test_leaving_counts_as_last_behind_those_who_ran_out_of_time(sim):
    cat, dan = sim.member("Cat"), sim.member("Dan")
    board = await sim.start_race(sim.ann, sim.bob, cat, dan)
    await sim.press(sim.ann, board, "Leave")
    await sim.solve(sim.bob, board)
    await sim.wait(21)
    change = changes(board)
    assert change["🐸"] > change["🐙"] == change["🐼"] > change["🦊"]


async def test_a_stop_spares_no_host_and_nobody_who_has_already_been_beaten(sim):
    undecided = await sim.start_race(sim.ann, sim.bob)
    await sim.press(sim.member("Mod", manage_messages=True), undecided, "Stop")
    assert "Stopped" in undecided.text
    assert not changes(undecided)
    dodged = await sim.start_race(sim.ann, sim.bob)
    await sim.press(sim.ann, dodged, "Stop")
    assert changes(dodged)["🐸"] > 0 > changes(dodged)["🦊"]
    assert "Rating: **1138**" in (await sim.slash(sim.bob, "stats")).text
    lost = await sim.start_race(sim.ann, sim.bob)
    await sim.solve(sim.bob, lost)
    await sim.press(sim.ann, lost, "Stop")
    assert changes(lost)["🦊"] < 0


async def test_stats(sim):
    await sim.play(sim.ann, sim.bob, difficulty="easy", after=2)
    await sim.play(sim.ann, difficulty="hard", after=12)
    await sim.press(sim.ann, await sim.start_race(sim.ann, difficulty="hard"), "Leave")
    await sim.press(sim.ann, await sim.start_race(sim.ann), "Stop")
    await sim.play_daily(sim.ann)
    await sim.restart()
    stats = (await sim.slash(sim.bob, "stats", member=sim.ann)).text
    assert "**Ann** · 3 races · 1 win" in stats
    assert re.search(
        r"Rating: \*\*1\d\d\d\*\* \(#1\)\nDaily mazes finished: 1\nDaily streak here: 1 day", stats
    )
    assert "Easy · 1 won, 0 lost\nHard · 0 won, 2 lost" in stats
    assert "Maze · Easy · **2.00 s**\nMaze · Hard · **12.00 s**" in stats
    assert "🥇 🥈 ➖" in stats
    assert "**Bob** · 1 race" in (await sim.slash(sim.bob, "stats")).text


async def test_stats_and_ratings_stay_in_their_server_and_names_stay_text(sim):
    hostile = sim.member("[x](https://a.b)")
    await sim.play(hostile, sim.bob)
    await sim.play_daily(hostile)
    guild, channel = sim.second_server()
    elsewhere = sim.visitor(hostile, guild)
    stats = (await sim.slash(elsewhere, "stats", channel)).text
    assert "has no results here" in stats
    assert "](" not in stats
    assert "Nobody" in (await sim.slash(elsewhere, "leaderboard", channel, board="rating")).text
