"""Cups that hold themselves."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from discord import Permissions

from benchmarks.schedules import hold_cups
from bot.demo.offline.conditions import Fault
from bot.features.cup.scheduler import CupScheduler
from bot.features.cup.screens.calls import call_frames
from bot.features.cup.service import Cups
from bot.models.cup_schedule import CupSchedule, minute_of_day
from bot.models.cups import CupHeader
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.storage.cups import cancel_cup, open_cup
from bot.storage.database import write
from bot.storage.schedules import claim_call, cup_schedule, open_scheduled_cup, save_schedule
from game.cup import Cup
from game.modes import RaceSettings
from tests.support import screen
from tests.support.card_player import CardPlayer
from tests.support.cups import (
    play_final,
    play_run,
    private_answer,
    public_messages,
    shows,
    start_cup,
    start_final,
)
from tests.support.league import calls, lobbies, schedule, schedule_at
from tests.support.people import MANAGER, answer, delete_data, reset, told
from tests.support.setups import CHAMPION, HOUR, MOD, furnish, posts, set_up, utc
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire, until

pytestmark = pytest.mark.virtual_time
EIGHT = utc("2031-03-07T20:00")
"""On a Friday."""


@pytest.fixture
async def wire(database_url):
    async with bot_on_the_wire(database_url, starts_at=EIGHT - HOUR - 60) as running:
        await furnish(running)
        yield running


async def skip_to(wire, moment):
    """The bot notices, as it would after the host has slept."""
    wire.discord.world.clock_shift += moment - wire.discord.world.time()
    await asyncio.sleep(35)


async def lobby_with(wire, *people, **options):
    await schedule_at(wire, **options)
    await until(lambda: lobbies(wire))
    for who in people:
        await wire.press(who, lobbies(wire)[0], "Join")
    return lobbies(wire)[0]


async def come_and_play(wire, *people):
    """They follow the call, and then their cards to the end of the cup."""
    for who in people:
        await private_answer(wire, who, calls(wire)[0], "Take me there")
    await asyncio.gather(*(CardPlayer(wire, who, 0.3 * who.id).play() for who in people))


def test_times_are_read_as_people_type_them():
    same = "20:00", "8pm", "20h", " 8 PM ", "20", "20.00", "8:00 p.m.", "20 Uhr", "2000", "20h00", "20:00:00"
    assert {minute_of_day(typed) for typed in same} == {1200}
    assert list(map(minute_of_day, ["12am", "12pm", "noon", "7h30", "830"])) == [0, 720, 720, 450, 510]
    assert set(map(minute_of_day, ["24:00", "13pm", "8:60", "soon", "20:00 CET", "-1"])) == {None}


@pytest.mark.both_databases
async def test_a_cup_night_needs_nobody_to_run_it(wire):
    await set_up(wire, champion_role=CHAMPION, time_zone="Berlin")
    lobby = await lobby_with(wire, ANN, BOB, CAT, time="9pm", day="Friday", rounds=1)
    assert f"<t:{EIGHT:.0f}:t>" in screen.text(lobby.body)
    await wire.press(CAT, lobby, "Leave")
    assert "runs by itself" in await answer(wire, ANN, lobby, "Start")
    await asyncio.sleep(EIGHT - wire.discord.world.time() - 1)
    assert not calls(wire)
    await shows(lobby, "Round 1 of 1", within=3)
    [call] = calls(wire)
    assert call.body["allowed_mentions"] == {"parse": [], "users": ["1", "2"]}
    assert re.findall(r"<@(\d+)>", call.body["content"]) == ["1", "2"]

    async def come(who, after_s):
        await asyncio.sleep(after_s)
        await private_answer(wire, who, call, "Take me there")
        return await CardPlayer(wire, who, 0.3 * who.id).play()

    anns, _ = await asyncio.gather(come(ANN, 1), come(BOB, 170))
    assert "Season 1: +2 points" in anns
    assert len(wire.frames[call]) == 1

    friendly = await start_final(wire, BOB, CAT, channel=1)
    await play_final(wire, friendly, BOB, CAT)
    await asyncio.sleep(5)
    assert ("Just for fun" in screen.text(friendly.body), "Just for fun" in anns) == (True, False)
    assert "After cup 1 of 8" in await told(wire, ANN, "leaderboard", board="season")
    assert wire.discord.world.servers[lobby.origin.channel.guild_id].holders == {(CHAMPION.id, ANN.id)}


async def test_a_change_leaves_an_open_lobby_alone_and_holds_no_second_cup_that_night(wire):
    lobby = await lobby_with(wire, ANN, BOB)
    assert "a change applies from the cup after" in screen.text(
        (await schedule(wire, time="9pm", rounds=2)).body
    )
    await skip_to(wire, EIGHT)
    assert "Round 1 of 3" in screen.text(lobby.body)
    await skip_to(wire, EIGHT + HOUR - 300)
    assert f"<t:{EIGHT + 25 * HOUR:.0f}:F>" in screen.text((await schedule(wire)).body)


@pytest.mark.both_databases
async def test_a_members_lobby_says_so_while_a_schedule_keeps_it_out_of_the_season(wire):
    own = await wire.slash(CAT, "cup", channel=1)
    assert "Just for fun" not in screen.text(own.body)
    await asyncio.sleep(1)
    page = await schedule_at(wire, day="Monday")
    await shows(own, "only scheduled cups give season points", within=6)
    await wire.press(MOD, page, "Schedule off")
    await until(lambda: "Just for fun" not in screen.text(own.body), within=6)


async def test_with_one_entrant_it_lapses_and_calls_nobody(wire):
    lobby = await lobby_with(wire, ANN)
    await skip_to(wire, EIGHT)
    await shows(lobby, "did not take place", within=5)
    assert posts(wire) == [lobby]


@pytest.mark.both_databases
@pytest.mark.parametrize(("late_s", "starts"), [(20 * 60, True), (40 * 60, False)])
async def test_after_downtime_it_starts_only_if_that_is_still_useful(wire, crash, late_s, starts):
    lobby = await lobby_with(wire, ANN, BOB)
    await asyncio.sleep(5)
    wire.discord.world.clock_shift += EIGHT + late_s - wire.discord.world.time()
    for _ in range(2):
        await crash()
        await asyncio.sleep(5)
    assert (len(calls(wire)), len(lobbies(wire))) == (starts, 1)
    assert ("Round 1" if starts else "did not take place") in screen.text(lobby.body)


async def test_a_lobby_that_opens_late_leaves_time_to_join(wire):
    await schedule_at(wire)
    await skip_to(wire, EIGHT + 600)
    [lobby] = lobbies(wire)
    assert int(re.search(r"<t:(\d+)", screen.text(lobby.body))[1]) - wire.discord.world.time() > 240


@pytest.mark.both_databases
@pytest.mark.parametrize("fault", [{"status": 503, "times": 6}, {"drop": "after"}], ids=["refused", "lost"])
async def test_a_kill_around_a_post_neither_loses_it_nor_doubles_it(wire, crash, fault):
    async def kill_during_the_next_post():
        wire.conditions.faults[:] = [trouble := Fault("post", **fault)]
        await until(lambda: trouble.times < fault.get("times", 1))
        wire.conditions.faults.clear()
        await crash()
        await asyncio.sleep(5)

    await schedule_at(wire)
    await kill_during_the_next_post()
    [lobby] = lobbies(wire)
    for who in ANN, BOB:
        await wire.press(who, lobby, "Join")
    wire.discord.world.clock_shift += EIGHT - wire.discord.world.time()
    await kill_during_the_next_post()
    assert len(calls(wire)) == 1


async def test_a_moderator_can_skip_it_hold_it_now_and_turn_it_off(wire):
    assert "Off." in screen.text((await schedule(wire)).body)
    assert "needs a `channel`" in screen.text((await schedule(wire, time="8pm")).body)
    assert "can't read that time" in screen.text((await schedule_at(wire, "25h")).body)
    assert "Manage Server" in screen.text((await schedule(wire, who=ANN)).body)
    muted = await wire.discord.slash(
        MANAGER, wire.channels[0], "race-admin schedule", channel=wire.channels[0]
    )
    assert "can post yourself" in screen.text(muted.message.body)
    page = await schedule_at(wire, "21:00")
    seen = page.body
    assert "Manage Server" in await answer(wire, ANN, page, "Skip it")
    await wire.press(MOD, page, "Skip it")
    await wire.press(MOD, page, "Skip it", page.body)  # a double tap
    await asyncio.sleep(2)
    await wire.press(MOD, page, "Skip it", seen)  # a screen that is behind
    assert f"<t:{EIGHT + 25 * HOUR + 60:.0f}:F>" in screen.text((await schedule(wire, time="21:01")).body)
    assert f"<t:{EIGHT + 25 * HOUR:.0f}:F>" in screen.text(page.body)
    await skip_to(wire, EIGHT + HOUR)
    assert not posts(wire)

    await wire.press(MOD, page := await schedule(wire), "Hold it now")
    await until(lambda: lobbies(wire), within=3)
    assert "Its lobby is open" in screen.text(page.body)
    await wire.press(MOD, page, "Schedule off")
    await shows(lobbies(wire)[0], "cancelled", within=5)
    await skip_to(wire, EIGHT + 49 * HOUR)
    assert len(posts(wire)) == 1


async def test_it_pauses_without_its_permissions_and_after_a_refusal(wire):
    await furnish(wire, Permissions(view_channel=True, send_messages=True))
    assert "I need **Embed Links**" in screen.text((await schedule_at(wire)).body)
    await asyncio.sleep(100)
    assert not wire.counts["bot-token requests"]
    wire.conditions.faults.append(Fault("post", status=403, code=50013))
    await furnish(wire)
    await asyncio.sleep(200)
    assert wire.counts["bot-token requests"] == 1
    await wire.press(MOD, page := await schedule(wire), "Check again")
    assert "Next cup" in screen.text(page.body)


async def test_an_idle_cup_gives_way_and_a_fresh_one_is_waited_for(wire):
    await wire.discord.servers.grant_bot(wire.channels[2].guild_id, Permissions.all())
    idle = await wire.slash(CAT, "cup", channel=2)
    await asyncio.sleep(900)
    fresh = await wire.slash(ANN, "cup")
    for channel in 0, 2:
        await schedule_at(wire, channel=channel)
    await shows(idle, "cancelled")
    await asyncio.sleep(40)
    assert [one.origin.channel for one in lobbies(wire)] == [wire.channels[2]]
    assert "Entered" in screen.text(fresh.body)
    await until(lambda: len(lobbies(wire)) == 2, within=1200, poll=5)


@pytest.mark.both_databases
@pytest.mark.parametrize("upset", ["deletion", "reset"])
async def test_a_lobby_outlasts_a_deletion_by_its_only_entrant_and_a_reset(wire, upset):
    lobby = await lobby_with(wire, CAT if upset == "deletion" else ANN, rounds=1)
    await (delete_data(wire, CAT) if upset == "deletion" else reset(wire))
    for who in (ANN, BOB) if upset == "deletion" else (BOB,):
        await wire.press(who, lobby, "Join")
    await skip_to(wire, EIGHT)
    await come_and_play(wire, ANN, BOB)
    assert "After cup 1 of 8" in await told(wire, ANN, "leaderboard", board="season")


@pytest.mark.both_databases
async def test_a_member_who_reopens_a_cup_gets_the_scheduled_one(wire):
    own = await wire.slash(CAT, "cup")
    await schedule_at(wire)
    await asyncio.sleep(100)
    assert "⏳ Next cup" in screen.text((await schedule(wire)).body)
    await wire.press(CAT, await private_answer(wire, CAT, own, "cancel"), "Cancel the cup")
    lobby = await wire.slash(CAT, "cup")
    assert f"<t:{EIGHT:.0f}:t>" in screen.text(lobby.body)
    assert "✅ Next cup" in screen.text((await schedule(wire)).body)
    for who in ANN, BOB:
        await wire.press(who, lobby, "Join")
    await skip_to(wire, EIGHT)
    assert len(calls(wire)) == 1


async def test_the_second_of_two_openings_at_once_leaves_the_lobby_alone(wire):
    await schedule_at(wire)
    seen = await cup_schedule(wire.database, wire.channels[0].guild_id)
    await until(lambda: lobbies(wire))
    context = wire.bot.context
    await CupScheduler(context, Cups(context, roles=None)).open(seen, int(EIGHT))
    assert "Its lobby is open" in screen.text((await schedule(wire)).body)


async def test_a_cup_that_is_kept_moving_gives_way_at_the_scheduled_time(wire):
    slow = await start_cup(wire, CAT, BOB, rounds=10)
    await schedule_at(wire)
    for minutes_before in 50, 40, 30, 20, 10:
        await skip_to(wire, EIGHT - 60 * minutes_before)
        slow = await wire.slash(CAT, "cup")
        await play_run(wire, CAT, slow)
        await asyncio.sleep(80)
    assert not lobbies(wire)
    await skip_to(wire, EIGHT)
    await shows(slow, "cancelled", within=5)
    assert len(lobbies(wire)) == 1


async def test_a_cup_is_not_played_on_a_lobby_that_is_an_hour_old(wire):
    lobby = await lobby_with(wire, ANN, rounds=1)
    await skip_to(wire, EIGHT - 60)
    await wire.press(BOB, lobby, "Join")  # its token could edit the lobby throughout the cup
    await asyncio.sleep(5)
    assert public_messages(wire) == [lobby]
    await until(lambda: calls(wire))
    await come_and_play(wire, ANN, BOB)
    assert "moved to a newer message" in screen.text(lobby.body)
    [_, _, podium] = public_messages(wire)
    await shows(podium, "Ann wins the cup", within=10)


async def test_a_final_is_raced_to_its_end_though_the_scheduled_time_has_come(wire):
    final = await start_final(wire, ANN, BOB, difficulty="easy")
    await schedule_at(wire)
    wire.discord.world.clock_shift += EIGHT - wire.discord.world.time()
    await schedule(wire)
    await play_final(wire, final, ANN, BOB)
    await until(lambda: lobbies(wire), within=40)


@pytest.mark.both_databases
@pytest.mark.parametrize("button", ["Skip it", "Hold it now"])
async def test_a_cup_that_is_skipped_or_held_early_frees_only_its_own_date(wire, button):
    page = await schedule_at(wire, day="Monday")
    assert "**Hold it now** holds it in five minutes instead." in screen.text(page.body)
    await wire.press(MOD, page, button)
    await shows(page, "Skipped or held early: 10 Mar 2031", within=3)
    await skip_to(wire, EIGHT + 2 * HOUR)
    await schedule(wire, day="Daily")
    for today, next_cup in (0, 1), (1, 2), (2, 4):
        await skip_to(wire, EIGHT + (24 * today + 3) * HOUR)
        assert f"<t:{EIGHT + 24 * HOUR * next_cup:.0f}:F>" in screen.text((await schedule(wire)).body)


def test_a_full_cup_is_called_within_discords_limits():
    people = [2**63 - n for n in range(200)]
    frames = [call() for call in call_frames(1, people)]
    assert [one for frame in frames for one in frame.mentions] == people
    assert max(len(frame.body) for frame in frames) <= 2000


@pytest.mark.both_databases
async def test_two_processes_open_a_cup_once(database):
    await save_schedule(database, CupSchedule(5, 7, None, 1200, 3, None, 0, 0))
    seen = await cup_schedule(database, 5)
    for cup_id in 1, 2:
        header = CupHeader(cup_id, Location(5), 7, RaceSettings(), 0)
        await open_scheduled_cup(database, seen, header, Cup(3, 0, starts_at=0), int(EIGHT) - HOUR)
        await cancel_cup(database, cup_id)
    assert await database.fetch("SELECT id FROM cups") == [(1,)]
    assert [await claim_call(database, 1) for _ in range(2)] == [True, False]

    served = await cup_schedule(database, 5)
    assert replace(served, time_zone="America/New_York").next_start(EIGHT + HOUR) > EIGHT + 24 * HOUR
    await open_cup(database, replace(header, id=3), Cup(3, 0), Entrant(1, "Ann"))
    await open_scheduled_cup(database, served, header, Cup(3, 0, starts_at=0), int(EIGHT) + 23 * HOUR)
    assert await cup_schedule(database, 5) == served


def test_a_time_that_the_clocks_skip_or_repeat_comes_once():
    def start_after(moment):
        at = int(utc(moment))
        start = CupSchedule(1, 1, None, 150, 3, None, at, at, time_zone="Europe/Berlin").next_start(at)
        return datetime.fromtimestamp(start, ZoneInfo("Europe/Berlin")).isoformat(timespec="minutes")

    assert start_after("2031-03-29T12:00") == "2031-03-30T03:30+02:00"
    assert start_after("2031-10-25T12:00") == "2031-10-26T02:30+02:00"
    assert start_after("2031-10-26T00:31") == "2031-10-27T02:30+01:00"


def test_a_clock_that_was_ahead_costs_no_cup():
    ahead = int(EIGHT + timedelta(days=400).total_seconds())
    assert CupSchedule(1, 1, None, 1200, 3, None, ahead, ahead).next_start(EIGHT - HOUR) == EIGHT


async def test_twelve_zones_get_each_cup_once_through_kills_and_a_change_of_the_clocks(database_url):
    first = datetime(2031, 3, 29, 6, 7, tzinfo=UTC)
    due, opened, called, kills = await hold_cups(database_url, first, days=2, kill_every_s=30_000)
    assert due == opened == called
    assert min(due.total(), kills) > 3


@pytest.mark.both_databases
@pytest.mark.parametrize("weeks", [1, 2])
async def test_skips_that_format_18_stored_free_only_their_own_dates(wire, weeks):
    await schedule_at(wire, day="Sunday")
    sundays = [EIGHT + (2 + 7 * week) * 24 * HOUR for week in range(weeks)]
    await write(wire.database, "UPDATE cup_schedules SET served_until = $1", int(sundays[-1] + 12 * HOUR))
    page = await schedule(wire, day="Daily", time="19:00")
    assert f"<t:{EIGHT - HOUR:.0f}:F>" in screen.text(page.body)
    stored = await cup_schedule(wire.database, wire.channels[0].guild_id)
    assert stored.days_off == {datetime.fromtimestamp(one, UTC).date() for one in sundays}
