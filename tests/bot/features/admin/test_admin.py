import re
from itertools import combinations, product

import pytest

from tests.support.records import contents


@pytest.fixture
def boss(sim):
    return sim.member("Boss", manage_guild=True)


async def number_of(sim, board, asker=None):
    return re.search(r"Race \d+", (await sim.press(asker or sim.ann, board, "Details")).text)[0]


async def boards(sim):
    kinds = {"mode": "maze"}, {"board": "rating"}, {"board": "daily"}
    return [(await sim.slash(sim.ann, "leaderboard", **kind)).text for kind in kinds]


@pytest.mark.both_databases
async def test_voiding_and_restoring_moves_boards_and_ratings(sim, boss):
    cheated = await sim.play(sim.bob, sim.ann, after=0.1)
    await sim.play(sim.ann, sim.bob, after=2)
    before = await boards(sim)
    await sim.restart()
    ruling = await sim.slash(boss, "race-admin void", race=await number_of(sim, cheated))
    assert ruling.private
    assert "Race voided" in ruling.text
    times, ratings, _ = await boards(sim)
    assert "0.10 s" not in times
    assert "Bob · **1 win" not in times
    assert ratings != before[1]
    assert "1 race" in (await sim.slash(sim.bob, "stats")).text
    assert (
        "already void" in (await sim.slash(boss, "race-admin void", race=await number_of(sim, cheated))).text
    )
    await sim.slash(boss, "race-admin restore")
    assert await boards(sim) == before


async def test_a_daily_attempt_can_be_voided_without_giving_it_back(sim, boss):
    result = await sim.play_daily(sim.ann)
    await sim.slash(boss, "race-admin void", daily_of=sim.ann)
    assert "Nobody" in (await boards(sim))[2]
    assert (await sim.press(sim.ann, result, "Share")).private
    assert "off the boards" in (await sim.slash(sim.ann, "daily")).text
    practice = (await sim.start_daily(sim.ann)).text
    assert "Practice" in practice
    assert "👻" not in practice
    await sim.slash(boss, "race-admin restore")
    assert "Ann" in (await boards(sim))[2]


@pytest.mark.both_databases
async def test_a_bare_restore_undoes_the_voids_from_the_last_to_the_first(sim, boss):
    numbers = [await number_of(sim, await sim.play(sim.ann)) for _ in range(3)]
    still_void = []
    for number in numbers[1], numbers[2], numbers[0]:
        still_void.append(set((await offered(sim, boss, "restore")).values()))
        await sim.slash(boss, "race-admin void", race=number)
    await sim.restart()
    for expected in reversed(still_void):
        await sim.slash(boss, "race-admin restore")
        assert set((await offered(sim, boss, "restore")).values()) == expected


async def test_two_ways_to_pick_a_race_are_refused(sim, boss):
    ways = {"race": await number_of(sim, await sim.play(sim.ann)), "daily_of": sim.ann, "cup_run_of": sim.ann}
    await sim.play_daily(sim.ann)
    before = await contents(sim.database)
    for command, pair in product(["void", "restore"], combinations(ways.items(), 2)):
        assert "only one of" in (await sim.slash(boss, f"race-admin {command}", **dict(pair))).text
    assert await contents(sim.database) == before


@pytest.mark.both_databases
async def test_a_hidden_member_is_off_every_board_until_unhidden(sim, boss):
    await sim.play(sim.bob, sim.ann)
    await sim.play_daily(sim.bob)
    before = await boards(sim)
    await sim.slash(boss, "race-admin hide", member=sim.bob)
    assert "Bob" not in "".join(await boards(sim))
    assert "🥇 Ann" in (await boards(sim))[0]
    for asker in sim.ann, sim.bob:
        stats = await sim.slash(asker, "stats", member=sim.bob)
        assert stats.private
        assert "hidden" in stats.text
    await sim.slash(boss, "race-admin unhide", member=sim.bob)
    assert await boards(sim) == before


async def test_a_hidden_member_sets_no_server_record(sim, boss):
    await sim.play(sim.ann, after=5)
    await sim.slash(boss, "race-admin hide", member=sim.bob)
    assert "New record" not in (await sim.play(sim.bob)).text
    assert "Record: 5.00 s by Ann" in (await sim.play(sim.ann, after=6)).text


@pytest.mark.both_databases
async def test_a_reset_needs_confirming_and_stays_in_its_server(sim, boss):
    guild, channel = sim.second_server()
    cat = sim.member("Cat", guild)
    theirs = await sim.play(cat, channel=channel)
    await sim.play(sim.ann, sim.bob)
    await sim.play_daily(sim.ann)
    await sim.press(boss, await sim.slash(boss, "race-admin reset"), "Cancel")
    assert all("Ann" in board for board in await boards(sim))
    question = await sim.slash(boss, "race-admin reset")
    await sim.restart()
    await sim.press(boss, question, "Reset everything")
    assert all("Nobody" in board for board in await boards(sim))
    assert (
        "no such race"
        in (await sim.slash(boss, "race-admin void", race=await number_of(sim, theirs, cat))).text
    )
    assert "Cat" in (await sim.slash(cat, "leaderboard", channel)).text


@pytest.mark.parametrize("typed", ["", "'; DROP TABLE races", "9" * 19, "²"])
@pytest.mark.both_databases
async def test_a_race_that_does_not_exist(sim, boss, typed):
    assert (
        "no such race"
        in (await sim.slash(boss, "race-admin void", **({"race": typed} if typed else {}))).text
    )


async def test_a_running_race_cannot_be_voided(sim, boss):
    await sim.solve(sim.ann, await sim.start_race(sim.ann, sim.bob))
    assert "still running" in (await sim.slash(boss, "race-admin void")).text


async def test_a_bare_void_during_a_race_with_no_finisher_spares_the_one_before(sim, boss):
    earlier = await sim.play(sim.ann, sim.bob)
    before = await boards(sim)
    await sim.start_race(sim.ann, sim.bob)
    assert "still running" in (await sim.slash(boss, "race-admin void")).text
    assert await boards(sim) == before
    assert (
        "Race voided" in (await sim.slash(boss, "race-admin void", race=await number_of(sim, earlier))).text
    )
    assert "Race restored" in (await sim.slash(boss, "race-admin restore")).text


async def test_a_bare_void_waits_for_no_daily_run_and_no_other_server(sim, boss):
    await sim.play(sim.ann)
    guild, channel = sim.second_server()
    await sim.start_race(sim.member("Cat", guild), channel=channel)
    await sim.start_daily(sim.bob)
    assert "Race voided" in (await sim.slash(boss, "race-admin void")).text


async def test_a_race_with_too_many_rated_races_after_it_is_refused(sim, boss, monkeypatch):
    monkeypatch.setattr("bot.storage.moderation.MAX_LATER_RACES", 1)
    unrated = await sim.play(sim.ann)
    too_old, oldest_allowed, _ = [await sim.play(sim.ann, sim.bob) for _ in range(3)]
    before = await contents(sim.database)
    refusal = await sim.slash(boss, "race-admin void", race=await number_of(sim, too_old))
    assert "too old to void: more than 1 rated" in refusal.text
    assert await contents(sim.database) == before
    for race in oldest_allowed, unrated:
        assert (
            "Race voided" in (await sim.slash(boss, "race-admin void", race=await number_of(sim, race))).text
        )


@pytest.mark.both_databases
async def test_a_reset_forgets_a_hidden_members_name_and_keeps_them_hidden(sim, boss):
    await sim.play(sim.bob, sim.ann)
    await sim.slash(boss, "race-admin hide", member=sim.bob)
    await sim.press(boss, await sim.slash(boss, "race-admin reset"), "Reset everything")
    assert await sim.database.fetch("SELECT user_id, name FROM members") == [(sim.bob.id, "")]
    await sim.play(sim.bob, sim.ann)
    assert "Bob" not in "".join(await boards(sim))
    await sim.slash(boss, "race-admin unhide", member=sim.bob)
    assert "🥇 Bob" in (await boards(sim))[0]


async def test_the_bot_checks_the_permission_even_where_the_server_lets_anyone_in(sim, boss):
    await sim.play(sim.ann, sim.bob)
    before = await boards(sim)
    [admin] = [command for command in await sim.env.bot.tree.fetch_commands() if command.name == "race-admin"]
    sim.guild.set_command_permissions(admin, {sim.bob: True})
    asked = {
        "void": {},
        "restore": {},
        "reset": {},
        "hide": {"member": sim.ann},
        "unhide": {"member": sim.ann},
    }
    for command, options in asked.items():
        assert "Manage Server" in (await sim.slash(sim.bob, f"race-admin {command}", **options)).text
    question = await sim.slash(boss, "race-admin reset")
    sim.env.backend.get_member(sim.guild.id, boss.id).role_ids.clear()
    assert "Manage Server" in (await sim.press(boss, question, "Reset everything")).text
    assert await boards(sim) == before


async def offered(sim, who, command, typed=""):
    choices = await who.autocomplete(sim.channel, f"race-admin {command}", "race", typed)
    return {choice["name"]: choice["value"] for choice in choices}


@pytest.mark.both_databases
async def test_a_manager_picks_a_race_by_its_winner_from_their_own_server(sim, boss):
    await sim.play(sim.member("*Cy*_of_the_long_name"), after=1)
    await sim.wait(120)
    await sim.play(sim.ann, after=2, mode="big maze")
    await sim.play_daily(sim.bob)
    newer, older = races = await offered(sim, boss, "void")
    assert re.fullmatch(r"Ann · 2\.00\ss · Big maze · Medium · \d+ seconds ago · #\d+", newer)
    assert re.fullmatch(r"\*Cy\*.*… ?.* · 1\.00\ss · Maze · Medium · 2 minutes ago · #\d+", older)
    assert list(await offered(sim, boss, "void", " BIG ann")) == [newer]
    assert list(await offered(sim, boss, "void", "the_long")) == [older]
    assert list(await offered(sim, boss, "void", races[older])) == [older]
    assert not await offered(sim, boss, "void", "%")
    assert not await offered(sim, boss, "restore")
    guild, channel = sim.second_server()
    stranger = sim.member("Other boss", guild, manage_guild=True)
    assert not await stranger.autocomplete(channel, "race-admin void", "race", "")

    assert "Race voided" in (await sim.slash(boss, "race-admin void", race=races[older])).text
    assert list(await offered(sim, boss, "void")) == [newer]
    assert list(await offered(sim, boss, "restore")) == [older]


async def test_a_label_sent_in_place_of_its_value_names_the_same_race_minutes_later(sim, boss):
    await sim.play(sim.member("A · #1 " + "w" * 25), mode="big maze")
    await sim.play(sim.ann)
    _, (label, number) = (await offered(sim, boss, "void")).items()
    await sim.wait(120)
    assert list((await offered(sim, boss, "void", label)).values()) == [number]
    for command, verdict in ("void", "Race voided"), ("restore", "Race restored"):
        text = (await sim.slash(boss, f"race-admin {command}", race=label)).text
        assert verdict in text
        assert number in text
