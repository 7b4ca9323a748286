"""Nobody is left looking at "thinking", and what is private stays so."""

import asyncio
import gzip
import json

import pytest

from bot.demo.offline import network
from bot.demo.offline.conditions import Fault
from bot.errors import Refusal
from bot.features.privacy import commands as privacy
from bot.transport.reply import Reply
from bot.views.frame import notice
from tests.support import screen
from tests.support.wire import ANN, until


def add_slow_button(client, *, replaces=False, seconds=2, refuses=False):
    async def work():
        await asyncio.sleep(seconds)
        if refuses:
            raise Refusal("For your eyes only.")
        return notice("Done.")

    async def on_button(tap: Reply):
        await (tap.replace_when_ready if replaces else tap.post_when_ready)(work())

    client.context.buttons.handlers["slow"] = on_button


async def press_slow_button(wire, **behaviour):
    add_slow_button(wire.bot, **behaviour)
    return await wire.discord.click(ANN, await wire.slash(ANN, "leaderboard"), "slow")


def seen_by_others(wire):
    return " ".join(
        screen.text(frame.body)
        for message, frames in wire.frames.items()
        if not message.private
        for frame in frames
    )


@pytest.mark.parametrize(
    "fault",
    [
        Fault("edit", status=429, retry_after=45),
        Fault("edit", status=429, scope="edge", retry_after=45),
        Fault("edit", times=8, status=502),
        Fault("edit", stall=60),
        Fault("edit", status=404, code=10015),
    ],
    ids=["429", "edge 429", "502s", "stall", "10015"],
)
async def test_a_deferred_answer_outlasts_a_passing_fault(wire, fault):
    wire.conditions.faults.append(fault)
    tap = await press_slow_button(wire)
    await until(lambda: not tap.message.thinking)
    assert tap.message.body["content"] == "Done."
    assert fault.times == 0


async def test_an_answer_that_discord_rejects_becomes_an_apology(wire, caplog):
    wire.conditions.faults.append(Fault("edit", status=400, code=50035))
    tap = await press_slow_button(wire)
    await asyncio.sleep(3)
    assert "would not show" in tap.follow_ups[0].body["content"]
    assert tap.message.deleted
    assert "Not a valid embed" in caplog.text


@pytest.mark.parametrize("replaces", [False, True])
async def test_a_private_error_after_a_public_deferral_stays_private(wire, replaces):
    tap = await press_slow_button(wire, replaces=replaces, refuses=True)
    await asyncio.sleep(3)
    [error] = tap.follow_ups
    assert error.private
    assert error.body["content"] == "For your eyes only."
    assert "eyes" not in seen_by_others(wire)
    assert tap.message.deleted != replaces


async def test_simcord_agrees_that_it_stays_private(sim):
    add_slow_button(sim.env.bot, refuses=True)
    routes = sim.env.bot.context.buttons.handlers
    routes[privacy.PRIVACY_ROUTE] = routes["slow"]
    menu = await sim.slash(sim.ann, "privacy")
    tap = await sim.ann.click(menu.result.response, label="Export")
    await sim.wait(3)
    assert [(later.content, later.ephemeral) for later in tap.followups] == [("For your eyes only.", True)]


@pytest.mark.parametrize(("seconds", "last_words"), [(1.5, "Done."), (60, "The bot is restarting")])
async def test_stopping_finishes_slow_work_or_says_that_it_could_not(wire, seconds, last_words):
    tap = await press_slow_button(wire, seconds=seconds)
    await wire.bot.close()
    [shown] = [message for message in (tap.message, *tap.follow_ups) if not message.deleted]
    assert last_words in shown.body["content"]


async def test_an_export_past_the_upload_limit_comes_whole_in_parts(wire):
    wire.conditions.upload_limit = 2000
    names = {guild: f"{guild**9:x}" for guild in range(1000, 1400)}
    async with wire.database.transaction() as transaction:
        await transaction.execute_many(
            "INSERT INTO members (guild_id, user_id, name) VALUES ($1, 1, $2)", names.items()
        )
    tap = await wire.press(ANN, await wire.slash(ANN, "privacy"), "Export")
    await asyncio.sleep(5)
    parts = [tap.message, *tap.follow_ups]
    files = [json.loads(gzip.decompress(content)) for part in parts for content in part.files.values()]
    assert len(files) > 1
    assert all(part.private for part in parts)
    assert f"part {len(parts)} of {len(parts)}" in parts[-1].body["content"]
    assert sorted(row["name"] for file in files for row in file["members"]) == sorted(names.values())


async def test_a_file_arrives_over_a_slow_uplink(wire, monkeypatch):
    read = network._read

    async def read_slowly(request):
        call = await read(request)
        await asyncio.sleep(20 if call.files else 0)
        return call

    monkeypatch.setattr(network, "_read", read_slowly)
    tap = await wire.press(ANN, await wire.slash(ANN, "privacy"), "Export")
    await asyncio.sleep(25)
    assert wire.counts["unanswered"] == 0
    assert tap.message.private
    assert list(tap.message.files) == ["treasure-race.json"]


async def test_a_retry_that_outlives_the_bot_ends_without_a_traceback(wire, caplog):
    wire.conditions.faults.append(Fault("answer", status=429, retry_after=2))
    command = asyncio.create_task(wire.slash(ANN, "help"))
    await asyncio.sleep(1)
    await wire.bot.close()
    await asyncio.sleep(5)
    assert await command is None
    assert "the bot has stopped" in caplog.text
    assert "Traceback" not in caplog.text
