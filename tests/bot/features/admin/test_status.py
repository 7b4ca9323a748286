import asyncio
import re

import psutil
import pytest
from discord import Permissions

from bot.demo.offline.conditions import Fault, Limit
from bot.demo.offline.world import BOT_TOKEN
from bot.storage.database import StorageError, write
from bot.storage.probe import ROOM_FOR_ANY_RESULT, can_save
from bot.storage.races import save_race
from bot.tasks import unix_now
from bot.transport.loop_lag import LoopLag
from tests.support import screen
from tests.support.people import MANAGER, admin, told
from tests.support.programs import require
from tests.support.records import record
from tests.support.setups import CHAMPION, furnish, set_up
from tests.support.wire import ANN, quickly, until


async def verdict(wire, message=None):
    message = message or await admin(wire, "status")
    await until(lambda: "```" in screen.text(message.body), within=600, poll=0.25)
    return screen.text(message.body)


def delays(text):
    return tuple(map(int, re.search(r"Delay: ≥?(\d+) ms, worst ≥?(\d+) ms", text).groups()))


async def test_a_healthy_bot_times_what_was_really_shown(wire):
    wire.conditions.delay = 0.08, 0.08
    message = await admin(wire, "status")
    text = await verdict(wire, message)
    assert message.private
    assert text.startswith("✅ The bot works\n")
    assert "Frames arrive on time" in text
    assert "Frames: 12 of 12, every 470 ms" in text
    assert "Edit limit: 5 in 2.0 s" in text
    assert "Last save: never" in text
    assert "Paused: none" in text
    assert delays(text) == pytest.approx((80, 80), abs=2)
    moves = [shown.at for shown in wire.frames[message][1:13]]
    assert moves[-1] - moves[0] == pytest.approx(11 * 0.47, abs=0.01)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"hidden_limit": Limit(3, 20)}, "Discord is limiting"),
        ({"token_limit": Limit(2, 3)}, "Discord is limiting"),
        ({"faults": [Fault("edit", status=429, scope="global", retry_after=3)]}, "Discord is limiting"),
        ({"delay": (0.6, 0.6)}, "Frames arrive late"),
        ({"faults": [Fault("edit", times=6, status=502)]}, "Frames arrive late"),
    ],
)
async def test_a_lag_gets_its_cause(wire, conditions, expected):
    vars(wire.conditions).update(conditions)
    text = await verdict(wire)
    assert text.startswith("⚠️ The bot works, with problems\n")
    assert expected in text
    assert delays(text)[1] > 940
    assert "12 of 12" not in text


async def test_a_pause_that_began_earlier_is_a_limit_and_the_verdict_outlasts_it(wire):
    wire.conditions.faults.append(Fault("edit", status=429, scope="global", retry_after=200))
    await wire.slash(ANN, channel=2)
    await until(lambda: wire.counts["status 429"])
    text = await verdict(wire)
    assert "Discord is limiting" in text
    assert "Frames: 0 of 12" in text
    assert "worst ≥" in text
    assert re.search(r"Limits met: .*\d× global", text)


async def test_a_limit_that_has_gone_is_not_blamed_but_the_channels_slower_pace_is_listed(wire):
    await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", status=429, scope="shared", retry_after=40))
    await asyncio.sleep(45)
    text = await verdict(wire)
    assert "arrive on time" in text
    assert "Paused: Full frame rate here" in text


async def test_a_bot_too_busy_for_races_still_checks_itself(wire, monkeypatch):
    monkeypatch.setattr(LoopLag, "delay_s", 0.08)
    assert "too busy for another race" in await told(wire, ANN, "race")
    text = await verdict(wire)
    assert "machine is too busy" in text
    assert "Machine's delay: 80 ms" in text


async def test_it_takes_a_manager_and_runs_once_a_minute_in_each_server(wire):
    assert "Manage Server" in await told(wire, ANN, "race-admin status")
    await verdict(wire)
    await asyncio.sleep(40)
    assert re.search(r"Try again in 1\d s", await told(wire, MANAGER, "race-admin status", channel=1))
    assert "Timing" in await told(wire, MANAGER, "race-admin status", channel=2)
    await asyncio.sleep(15)
    assert "Timing" in await told(wire, MANAGER, "race-admin status")


@pytest.mark.both_databases
async def test_the_block_has_the_facts_and_nothing_private(wire, database_url):
    await save_race(wire.database, record(1, 11, started_at=int(unix_now()) - 3 * 86_400))
    await save_race(wire.database, record(2, 11, started_at=int(unix_now()) - 600, first_ms=300_000))
    await furnish(wire)
    await set_up(wire, channel=wire.channels[0], champion_role=CHAMPION)
    await furnish(wire, Permissions.none())
    await asyncio.sleep(120)
    text = await verdict(wire)
    block = text.split("```")[1]
    assert re.search(r"treasure-race \d+\.\d+", block)
    assert "Uptime: 2 minutes" in block
    assert "Database age: 3 days" in block
    assert "Last save: 7 minutes ago" in block
    assert "Paused: Morning post, Champion's role" in block
    assert "`/race-admin setup` says why" in text
    assert not re.search(rf"\d{{6}}|/|<|Manager|user 11|{re.escape(BOT_TOKEN)}", block)


async def test_a_database_that_is_down_does_not_stop_the_check(wire, monkeypatch):
    async def fail(*_):
        raise StorageError("hush")

    monkeypatch.setattr(wire.database, "fetch", fail)
    text = await verdict(wire)
    assert "Database: no answer" in text
    assert "Paused: ?" in text
    assert "hush" not in text


@pytest.mark.parametrize(
    ("stalls", "seconds"), [([2], 1.5), ([0.5], 8), ([1, 2.5, 4], 0.9), ([5.8], 4)], ids=str
)
async def test_the_bots_own_stalls_are_not_blamed_on_discord(wire, stalls, seconds):
    def stall():
        loop.selector.clock += seconds

    loop = asyncio.get_running_loop()
    wire.conditions.delay = 0.15, 0.15
    message = await admin(wire, "status")
    for after in stalls:
        loop.call_later(after, stall)
    text = await verdict(wire, message)
    assert "machine is too busy" in text
    assert int(re.search(r"Machine's delay: (\d+) ms", text)[1]) > 400


async def test_a_short_stall_does_not_excuse_a_slow_connection(wire):
    loop = asyncio.get_running_loop()
    wire.conditions.delay = 0.6, 0.6
    message = await admin(wire, "status")
    loop.call_later(2, lambda: setattr(loop.selector, "clock", loop.time() + 0.2))
    assert "Frames arrive late" in await verdict(wire, message)


async def test_a_database_that_reads_but_takes_no_result_is_the_first_thing_said(wire):
    await write(wire.database, "PRAGMA max_page_count = 1")
    text = await verdict(wire)
    assert text.startswith("❌ The bot cannot save results\n")
    await write(wire.database, "PRAGMA max_page_count = 100000")
    await asyncio.sleep(60)
    assert (await verdict(wire)).startswith("✅ The bot works\n")


async def test_a_race_that_cannot_be_saved_outweighs_a_rehearsal_that_can(wire):
    refusal = "BEFORE INSERT ON members BEGIN SELECT RAISE(ABORT, 'no room'); END"
    await write(wire.database, f"CREATE TRIGGER refuse {refusal}")
    await wire.solve(ANN, await wire.start_race(ANN))
    assert (await verdict(wire)).startswith("❌ The bot cannot save results\n")


async def test_room_for_a_rehearsal_is_room_for_a_crowded_race(database):
    await write(database, "PRAGMA max_page_count = 1")
    [(pages,)] = await database.fetch("PRAGMA page_count")
    while not await can_save(database, within=60, room=ROOM_FOR_ANY_RESULT):
        pages += 1
        await write(database, f"PRAGMA max_page_count = {pages}")
    await save_race(database, record(1, *range(1, 200)))


async def test_a_real_process_on_a_disk_that_fills_up_and_is_cleared(offline, database_url):
    """The system refuses the process's writes to its files, as it does on a full disk."""
    file_size = require(getattr(psutil, "RLIMIT_FSIZE", None), "this system cannot limit a running process")
    async with offline.bot_process(database_url, "run") as bot:
        await until(lambda: offline.discord.gateway.shards)
        process = psutil.Process(bot.pid)
        unlimited = process.rlimit(file_size)
        process.rlimit(file_size, (0, unlimited[1]))
        before_any_race = asyncio.create_task(verdict(offline))
        board = await offline.start_race(ANN, difficulty="easy")
        assert (await before_any_race).startswith("❌ The bot cannot save results\n")
        await offline.solve(ANN, board, quickly)
        await until(lambda: "Not saved yet" in screen.text(board.body))
        process.rlimit(file_size, unlimited)
        assert "Ann wins" in await offline.until_saved(board)
        after = await verdict(offline, await offline.slash(MANAGER, "race-admin status", channel=2))
    assert "The bot works" in after.splitlines()[0]


@pytest.mark.both_databases
async def test_it_counts_each_person_who_played_here_this_week_and_last(wire):
    here, elsewhere = wire.channels[0].guild_id, wire.channels[2].guild_id
    played = [
        (15, here, [10]),
        (13, here, [11, 12]),
        (7.1, here, [12]),
        (6.9, here, [12, 13]),
        (1, here, [13, 14]),
        (1, elsewhere, [15]),
    ]
    for race_id, (days_ago, guild_id, people) in enumerate(played, 1):
        started_at = int(unix_now() - days_ago * 86_400)
        await save_race(wire.database, record(race_id, *people, guild_id=guild_id, started_at=started_at))
    await wire.solve(ANN, await wire.start_race(ANN))
    assert "played here: 4 in the past week, 2 the week before." in await verdict(wire)


async def test_a_stop_ends_the_check_with_no_verdict(wire):
    message = await admin(wire, "status")
    await wire.bot.arena.interrupt_all()
    assert "restarting" in screen.text(message.body)
    assert "about to restart" in await told(wire, MANAGER, "race-admin status", channel=2)
