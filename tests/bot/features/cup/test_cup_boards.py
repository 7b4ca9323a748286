import asyncio
import re
from dataclasses import replace

import pytest
from discord.utils import snowflake_time

from bot.models.cups import CupHeader
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.storage.cup_finals import save_final
from bot.storage.cups import cancel_cup, open_cup, store_progress
from bot.storage.form import starting_waits
from bot.storage.races import save_race
from game.cup import LAPSES_AFTER_S, Cup, CupPhase
from game.modes import Kind, RaceSettings
from tests.support import screen
from tests.support.cups import play_final, play_round, shows, start_cup
from tests.support.records import NOON, record, with_header
from tests.support.wire import ANN, BOB, until

LONG_AGO = 1_000_000_000


async def store_cup(sim, cup_id, *finalists, at=NOON):
    """The first of them wins."""
    header = CupHeader(cup_id, Location(sim.guild.id), 7, RaceSettings(), seed=1)
    await open_cup(sim.database, header, Cup(rounds=1, deadline=at), Entrant(finalists[0].id, "Host"))
    final = record(cup_id + 1, *(one.id for one in finalists), guild_id=sim.guild.id)
    final = with_header(final, settings=RaceSettings(kind=Kind.CUP_FINAL), event_id=cup_id, started_at=at)
    await save_final(sim.database, cup_id, final, champion_id=finalists[0].id)
    for one in finalists:
        await stats(sim, one)  # from which the bot learns their name


async def stats(sim, who, channel=None):
    return (await sim.slash(who, "stats", channel)).text


async def champions(sim, **options):
    return (await sim.slash(sim.ann, "leaderboard", board="cups", **options)).text


@pytest.mark.both_databases
async def test_cups_won_follow_void_restore_hide_and_reset(sim):
    boss = sim.member("Boss", manage_guild=True)
    assert "Hold a `/cup`" in await champions(sim)
    await store_cup(sim, 10, sim.ann, sim.bob)
    await store_cup(sim, 20, sim.bob, sim.ann)
    await store_cup(sim, 30, sim.bob, sim.ann)
    assert "🥇 Bob · **2 cups**\n🥈 Ann · **1 cup**" in await champions(sim)
    assert "3 played, 2 won" in await stats(sim, sim.bob)

    guild, channel = sim.second_server()
    visitor = sim.visitor(sim.bob, guild)
    assert "Nobody" in (await sim.slash(visitor, "leaderboard", channel, board="cups")).text
    assert "no results" in await stats(sim, visitor, channel)

    await sim.slash(boss, "race-admin void")
    assert "🥇 Ann · **1 cup**\n🥇 Bob · **1 cup**" in await champions(sim)
    assert "1 won" in await stats(sim, sim.bob)
    await sim.slash(boss, "race-admin restore")
    assert "Bob · **2 cups**" in await champions(sim)

    await sim.slash(boss, "race-admin hide", member=sim.bob)
    assert "🥇 Ann · **1 cup**" in await champions(sim)
    assert "Bob" not in await champions(sim)

    await press_the_red_button(sim, boss, await sim.slash(boss, "race-admin reset"))
    assert "Nobody" in await champions(sim)
    assert "no results" in await stats(sim, sim.ann)


@pytest.mark.both_databases
async def test_a_win_belongs_to_its_month_and_goes_with_its_winners_data(sim):
    await store_cup(sim, 10, sim.ann, sim.bob, at=LONG_AGO)
    await store_cup(sim, 20, sim.bob, sim.ann)
    assert "🥇 Ann" in await champions(sim)
    assert "Bob · **1 cup**\nAnn: not ranked yet" in await champions(sim, period="this month")

    privacy = await sim.slash(sim.bob, "privacy")
    await sim.press(sim.bob, privacy, "Delete…")
    await press_the_red_button(sim, sim.bob, privacy)
    assert "Bob" not in await champions(sim)
    assert "no results" in await stats(sim, sim.bob)
    assert "2 played, 1 won" in await stats(sim, sim.ann)


@pytest.mark.both_databases
@pytest.mark.parametrize("how", ["cancelled", "lapsed", "abandoned"])
async def test_a_cup_that_was_called_off_was_not_played(rare_jobs, sim, how):
    await store_cup(sim, 10, sim.ann, sim.bob)
    now = snowflake_time((await sim.slash(sim.ann, "stats")).result.response.id).timestamp()
    cup = Cup(rounds=1, deadline=int(now), phase=CupPhase.ROUND, round=1)
    header = CupHeader(20, Location(sim.guild.id), 7, RaceSettings(), seed=1)
    await open_cup(sim.database, header, cup, Entrant(sim.ann.id, "Ann"))
    run = record(21, sim.ann.id, guild_id=sim.guild.id)
    await save_race(sim.database, with_header(run, settings=RaceSettings(kind=Kind.CUP_RUN), event_id=20))
    assert "2 played, 1 won" in await stats(sim, sim.ann)
    if how == "cancelled":
        await cancel_cup(sim.database, 20)
    elif how == "lapsed":
        await store_progress(sim.database, 20, cup, replace(cup, phase=CupPhase.LAPSED))
    else:
        await sim.wait(LAPSES_AFTER_S - 60)
        assert "2 played, 1 won" in await stats(sim, sim.ann)
        await sim.wait(60)
    assert "1 played, 1 won" in await stats(sim, sim.ann)


@pytest.mark.both_databases
async def test_a_plain_leaderboard_opens_the_cups_after_a_cup(sim):
    await store_cup(sim, 10, sim.ann, sim.bob)
    assert "🥇 Ann · **1 cup**" in (await sim.slash(sim.bob, "leaderboard")).text


async def press_the_red_button(sim, who, posted):
    [label] = [part["label"] for part in screen.components(posted.now) if part["style"] == 4]
    await sim.press(who, posted, label)


async def read(wire, who, command, **options):
    message = await wire.slash(who, command, **options)
    await until(lambda: not message.thinking)
    return screen.text(message.body)


async def test_a_cup_changes_no_other_figure(wire):
    place = wire.channels[0].guild_id

    async def figures():
        stats = re.sub(r"(?s)🏆 Cups.*(?=Against)", "", await read(wire, BOB, "stats"))
        boards = [
            await read(wire, BOB, "leaderboard", **which) for which in ({"mode": "maze"}, {"board": "rating"})
        ]
        waits = await starting_waits(wire.database, place, RaceSettings(), [ANN.id, BOB.id], None)
        return stats, boards, waits

    race = await wire.start_race(ANN, BOB)
    await asyncio.gather(wire.solve(ANN, race), wire.solve(BOB, race, lambda: 0.9))
    await wire.until_saved(race)
    before = await figures()
    cup = await start_cup(wire, BOB, ANN, rounds=1)
    await play_round(wire, cup, BOB, ANN)
    await shows(cup, "Check in")
    for who in BOB, ANN:
        await wire.press(who, cup, "Check in")
    await play_final(wire, cup, BOB, ANN)
    assert "1 played, 1 won" in await read(wire, BOB, "stats")
    assert await figures() == before
