import re

import pytest

from bot.storage.privacy import delete_person
from bot.storage.races import save_race
from game.modes import Kind, RaceSettings
from tests.support.records import record, with_header

pytestmark = pytest.mark.both_databases


def changes(board):
    found = re.findall(r"^\S+ (.) .* · ([▲▼])(\d+)$", board.text, re.MULTILINE)
    return {token: int(change) if sign == "▲" else -int(change) for token, sign, change in found}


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
    await sim.confirm(sim.ann, board, "Leave")
    await sim.solve(sim.bob, board)
    await sim.wait(21)
    change = changes(board)
    assert change["🐸"] > change["🐙"] == change["🐼"] > change["🦊"]


async def test_a_stop_spares_no_host_and_nobody_who_has_already_been_beaten(sim):
    undecided = await sim.start_race(sim.ann, sim.bob)
    await sim.confirm(sim.member("Mod", manage_messages=True), undecided, "Stop")
    assert "Stopped" in undecided.text
    assert not changes(undecided)
    dodged = await sim.start_race(sim.ann, sim.bob)
    await sim.confirm(sim.ann, dodged, "Stop")
    assert changes(dodged)["🐸"] > 0 > changes(dodged)["🦊"]
    assert "Rating: **1138**" in (await sim.slash(sim.bob, "stats")).text
    lost = await sim.start_race(sim.ann, sim.bob)
    await sim.solve(sim.bob, lost)
    await sim.confirm(sim.ann, lost, "Stop")
    assert changes(lost)["🦊"] < 0


async def stats_of(sim, who):
    return (await sim.slash(who, "stats")).text


async def test_leaving_beside_a_stronger_player_gains_nothing_even_when_rated_again(sim):
    cat, dan, boss = sim.member("Cat"), sim.member("Dan"), sim.member("Boss", manage_guild=True)
    for race_id in range(1, 16):
        await save_race(sim.database, record(race_id, sim.ann.id, 100 + race_id, guild_id=sim.guild.id))
    board = await sim.start_race(sim.ann, cat, dan)
    await sim.confirm(sim.ann, board, "Leave")
    await sim.confirm(cat, board, "Leave")
    await sim.solve(dan, board)
    assert "Cat · left\n" in board.text
    assert "Cat · left\n└ rating 1000 → 1000" in (await sim.press(cat, board, "Details")).text
    assert "Race voided" in (await sim.slash(boss, "race-admin void", race="1")).text
    assert "Rating: **1000**" in await stats_of(sim, cat)


@pytest.mark.parametrize("ending", ["stopped", "killed"])
async def test_a_defeat_by_the_agent_counts_however_the_race_ends(sim, ending):
    board = await sim.start_race(sim.ann, difficulty="hard")
    await sim.wait(15)
    assert "🥇" in board.text
    await (sim.confirm(sim.ann, board, "Stop") if ending == "stopped" else sim.restart())
    stats = await stats_of(sim, sim.ann)
    assert "1 race · 0 wins" in stats
    assert "Hard · 0 wins, 1 loss" in stats


@pytest.mark.parametrize("ending", ["stopped", "killed"])
async def test_a_defeat_by_a_person_is_in_stats_boards_and_ratings_however_the_race_ends(sim, ending):
    board = await sim.start_race(sim.ann, sim.bob)
    await sim.solve(sim.bob, board)
    await (sim.confirm(sim.ann, board, "Stop") if ending == "stopped" else sim.restart())
    assert "1 race · 1 win\nRating: **1138**" in await stats_of(sim, sim.bob)
    assert "Bob · **1 win" in (await sim.slash(sim.ann, "leaderboard")).text
    assert re.search(r"1 race · 0 wins\nRating: \*\*9\d\d", await stats_of(sim, sim.ann))
    await delete_person(sim.database, sim.bob.id, today=0, as_of=0)
    assert "1 race · 0 wins" in await stats_of(sim, sim.ann)


async def test_a_race_that_the_host_gave_up_counts_for_the_others_but_is_no_loss_to_the_agent(sim):
    await sim.confirm(sim.ann, await sim.start_race(sim.ann, sim.bob), "Stop")
    assert "0 wins, 1 loss" in await stats_of(sim, sim.ann)
    stats = await stats_of(sim, sim.bob)
    assert "1 race · 0 wins\nRating: **1138**" in stats
    assert "lost" not in stats


async def test_an_interruption_before_any_finish_counts_only_for_someone_who_had_left(sim):
    board = await sim.start_race(sim.ann, sim.bob)
    await sim.confirm(sim.ann, board, "Leave")
    sim.env.bot.arena.lose(sim.channel.id)
    await sim.wait(1)
    assert "1 race · 0 wins\nRating: none yet" in await stats_of(sim, sim.ann)
    assert "no results here yet" in await stats_of(sim, sim.bob)


async def test_times_that_show_alike_share_a_rank_and_break_no_record(sim):
    await sim.play(sim.ann, after=3.003)
    await sim.play(sim.bob, after=3)
    again = await sim.play(sim.ann, after=3)
    assert "Record: 3.00 s by Ann" in again.text
    assert "best" not in again.text
    assert "🥇 Bob · **3.00 s**" in (times := (await sim.slash(sim.ann, "leaderboard")).text)
    assert "🥇 Ann · **3.00 s**" in times
    faster = await sim.play(sim.ann, after=2.993)
    assert "New record" in faster.text
    assert "Personal best: 🦊" in faster.text


async def test_daily_times_that_show_alike_share_a_rank_and_neither_is_faster(sim):
    await sim.play_daily(sim.ann, after=3.003)
    await sim.play_daily(sim.member("Cat"), after=3.004)
    assert "better than 50%" in (await sim.play_daily(sim.bob, after=3)).text.lower()
    times = (await sim.slash(sim.ann, "leaderboard", board="daily")).text
    assert "🥇 Bob · **7 taps · 3.00 s**\n🥇 Ann · **7 taps · 3.00 s**\n🥉 Cat · **7 taps · 3.01 s**" in times


async def test_stats(sim):
    await sim.play(sim.ann, sim.bob, difficulty="easy", after=2)
    await sim.play(sim.ann, difficulty="hard", after=12)
    await sim.confirm(sim.ann, await sim.start_race(sim.ann, difficulty="hard"), "Leave")
    await sim.confirm(sim.ann, await sim.start_race(sim.ann), "Stop")
    await sim.play_daily(sim.ann)
    await sim.restart()
    stats = (await sim.slash(sim.bob, "stats", member=sim.ann)).text
    assert "**Ann** · 4 races · 1 win" in stats
    assert re.search(
        r"Rating: \*\*1\d\d\d\*\* \(#1\)\nDaily puzzles solved: 1\nDaily streak here: 1 day", stats
    )
    assert "Easy · 1 win, 0 losses\nMedium · 0 wins, 1 loss\nHard · 0 wins, 2 losses" in stats
    assert "**Maze** · Easy 2.00 s · Hard 12.00 s" in stats
    assert "🥇 🥈 ➖ ➖" in stats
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


async def test_stats_count_handicap_races_apart(sim):
    for race_id, order in enumerate([(sim.ann, sim.bob), (sim.bob, sim.ann), (sim.bob, sim.ann)], 1):
        saved = record(race_id, *(person.id for person in order), guild_id=sim.guild.id)
        await save_race(sim.database, with_header(saved, settings=RaceSettings(kind=Kind.HANDICAP)))
    stats = await stats_of(sim, sim.ann)
    assert "**Ann**\nRating: none yet" in stats
    assert "Handicap races, counted apart: 3 (1 won)" in stats
    assert "Best times" not in stats


async def test_only_a_banned_member_is_told_that_a_ban_is_why_their_stats_are_not_shown(sim):
    await sim.play(sim.ann, sim.bob)
    manager = sim.member("Max", manage_guild=True)
    await sim.slash(manager, "race-admin ban", member=sim.ann)
    await sim.slash(manager, "race-admin hide", member=sim.bob)
    own = await sim.slash(sim.ann, "stats")
    assert ("has banned you" in own.text, own.private) == (True, True)
    assert "has hidden you" in (await sim.slash(sim.bob, "stats")).text
    assert "ban" not in (await sim.slash(sim.bob, "stats", member=sim.ann)).text
