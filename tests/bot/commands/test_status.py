import asyncio
import re

import pytest
from discord import Permissions

from bot.demo.offline.conditions import Fault, Limit
from bot.demo.offline.world import BOT_TOKEN
from bot.storage.database import StorageError
from bot.storage.races import save_race
from bot.tasks import unix_now
from bot.transport.strain import Strain
from tests.support import screen
from tests.support.people import MANAGER, admin, told
from tests.support.records import record
from tests.support.setups import CHAMPION, furnish, set_up
from tests.support.wire import ANN, until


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
    monkeypatch.setattr(Strain, "delay_s", 0.08)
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


async def test_a_stop_ends_the_check_with_no_verdict(wire):
    message = await admin(wire, "status")
    await wire.bot.arena.interrupt_all()
    assert "restarting" in screen.text(message.body)
    assert "about to restart" in await told(wire, MANAGER, "race-admin status", channel=2)
