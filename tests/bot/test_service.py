"""The bot as a real process, in real time."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.demo.offline.world import BOT_TOKEN
from bot.tasks import now
from tests.support import screen
from tests.support.handover import Platform
from tests.support.programs import output_at_exit
from tests.support.wire import ANN, BOB, quickly, until


async def test_a_rejected_token_gets_one_sentence(offline, database_url):
    async with offline.bot_process(
        database_url, "run", DISCORD_TOKEN="wrong.secret", LOG_LEVEL="error"
    ) as bot:
        output = await output_at_exit(bot)
    assert re.fullmatch(r"Discord rejected DISCORD_TOKEN; .*\n", output)
    assert "wrong.secret" not in output
    assert bot.returncode == 1


async def test_sigterm_lets_a_race_finish_and_exits_cleanly(offline, database_url):
    async with offline.bot_process(database_url, "run", LOG_LEVEL="debug") as bot:
        await until(lambda: offline.discord.gateway.shards)
        board, lobby = await offline.start_race(ANN), await offline.slash(BOB, channel=1)
        bot.send_signal(signal.SIGTERM)
        await until(lambda: "restarting" in screen.text(lobby.body))
        await offline.solve(ANN, board, quickly)
        output = await output_at_exit(bot)
    assert bot.returncode == 0
    assert "🦊 Ann · **" in screen.text(board.body)
    assert re.search(r"Race \d+ opened.*started.*ended \(complete\).*saved", output, re.DOTALL)
    assert "scope=bot+applications.commands&permissions=0" in output
    assert not re.search(f"Traceback|{BOT_TOKEN}|interaction-token", output)


async def test_what_was_shown_as_final_survives_kill_9(offline, database_url):
    async with offline.bot_process(database_url, "run") as bot:
        await until(lambda: offline.discord.gateway.shards)
        board = await offline.start_race(ANN, BOB, difficulty="easy")
        await offline.solve(ANN, board, quickly)
        await until(lambda: "🥇" in screen.text(board.body), poll=0.001)
        bot.kill()
    time = re.search(r"🥇 ([\d.]+ s)", screen.text(board.body))[1]
    await until(lambda: not offline.discord.gateway.shards)

    async with offline.bot_process(database_url, "run"):
        await until(lambda: offline.discord.gateway.shards)
        assert f"Ann · **{time}**" in screen.text((await offline.slash(BOB, "leaderboard")).body)
        await offline.press(BOB, board, "down")
        assert "interrupted" in screen.text(board.body)
        assert not (await offline.press(BOB, board, "Rematch")).message.private


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_bot_that_waits_for_a_migration_says_so_and_can_be_stopped(offline, database, database_url):
    async with database.maintenance(), offline.bot_process(database_url, "run") as bot:
        assert b"Waiting for another process" in await bot.stdout.readline()
        bot.terminate()
        assert await output_at_exit(bot) == ""
    assert bot.returncode == 0


@pytest.mark.both_databases
async def test_a_rolling_redeploy_in_mid_race_loses_nothing(offline, database_url):
    async with Platform(offline, database_url) as platform:
        await platform.deploy_first()
        handover = await platform.redeploy_in_mid_race(ANN, BOB)
    assert (handover.lost, handover.false_interruptions, offline.discord.gateway.overlaps) == (0, 0, 0)
    assert "Traceback" not in handover.old_log


async def test_after_a_kill_the_next_process_on_sqlite_does_not_wait(offline, database_url):
    async with offline.bot_process(database_url, "run") as killed:
        await until(lambda: offline.discord.gateway.shards)
        killed.kill()
    await until(lambda: not offline.discord.gateway.shards)
    async with offline.bot_process(database_url, "run") as bot:
        await until(lambda: offline.discord.gateway.shards)
        bot.terminate()
        assert "waiting to take over" not in await output_at_exit(bot)
    assert not list(Path().glob("*-running-*"))


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    ("locked_for", "logged"),
    [(12, "saved"), (25, "saved"), (40, "could not be saved before")],
)
async def test_a_stop_tries_to_save_for_as_long_as_it_may(
    offline, start, database_url, caplog, monkeypatch, locked_for, logged
):
    monkeypatch.setattr("bot.storage.sqlite.BUSY_TIMEOUT_S", 0)
    caplog.set_level("INFO", "bot")
    service = start()
    await offline.discord.until_connected()
    board = await offline.start_race(ANN)
    with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as other:
        other.execute("BEGIN IMMEDIATE")
        await offline.solve(ANN, board)
        await asyncio.sleep(10)
        signal.raise_signal(signal.SIGTERM)
        asked_at = now()
        await asyncio.wait([service], timeout=locked_for)
    await service
    assert now() - asked_at < 30
    assert re.search(rf"Race \d+ {logged}", caplog.text)
