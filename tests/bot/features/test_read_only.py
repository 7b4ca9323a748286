"""Discord lets someone without Send Messages press buttons, and would show the answers to everyone."""

import asyncio
from dataclasses import replace

import pytest
from discord import Permissions

from bot.demo.offline import payloads
from bot.views.frame import notice
from tests.support import screen
from tests.support.cups import private_answer, public_messages, shows
from tests.support.league import schedule_at
from tests.support.setups import MOD, STAFF, furnish, posts, set_up
from tests.support.wire import ANN, BOB, until

READER = replace(BOB, may_send=False)


async def finished_race(wire):
    board = await wire.start_race(ANN, READER)
    await asyncio.gather(wire.solve(ANN, board), wire.solve(READER, board))
    assert "Bob" in await wire.until_saved(board)
    return board


async def share_replay(wire, who, board):
    replay = (await wire.press(who, board, "Replay")).message
    await until(lambda: replay.files)
    return await wire.press(who, replay, "Share")


async def assert_only_told_why(wire, tap, public):
    await asyncio.sleep(5)
    assert "**Send Messages**" in screen.text(tap.message.body)
    assert list(public_messages(wire)) == public


async def test_a_replay_is_not_shared_and_stays_free_for_someone_who_may(wire):
    board = await finished_race(wire)
    await assert_only_told_why(wire, await share_replay(wire, READER, board), [board])
    shared = (await share_replay(wire, ANN, board)).message
    await until(lambda: shared.files)
    assert not shared.private


async def test_a_rematch_is_private_and_leaves_the_channel_free(wire):
    board = await finished_race(wire)
    await assert_only_told_why(wire, await wire.press(READER, board, "rematch"), [board])
    assert not (await wire.slash(ANN)).private


async def test_a_race_is_not_made_a_challenge(wire):
    board = await finished_race(wire)
    details = (await wire.press(READER, board, "Details")).message
    await assert_only_told_why(wire, await wire.press(READER, details, "set"), [board])


async def test_a_daily_result_is_not_shared(wire):
    board = await private_answer(wire, READER, await wire.slash(READER, "daily"), "Start")
    await shows(board, "Ends")
    await wire.solve(READER, board)
    await until(lambda: screen.button(board.body, "Share"))
    await assert_only_told_why(wire, await wire.press(READER, board, "Share"), [])


@pytest.mark.parametrize("work_s", [0, 2])
async def test_any_button_that_would_post_for_all_answers_in_private(wire, work_s):
    async def post(tap):
        await tap.post_when_ready(asyncio.sleep(work_s, notice("Hello")))
        await tap.post(notice("Again"))

    wire.bot.context.buttons.handlers["any"] = post
    lobby = await wire.slash(ANN)
    tap = await wire.discord.click(READER, lobby, "any")
    await asyncio.sleep(5)
    answers = [tap.message, *tap.follow_ups]
    assert [(screen.text(one.body).strip(), one.private) for one in answers] == [
        ("Hello", True),
        ("Again", True),
    ]


@pytest.mark.parametrize(("in_threads", "in_channel"), [(True, False), (False, True)])
async def test_a_thread_goes_by_its_own_permission(wire, monkeypatch, in_threads, in_channel):
    board = await finished_race(wire)
    as_channel = payloads.channel
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2027-01-01T00:00:00Z"}
    thread = {"type": 11, "parent_id": "1", "owner_id": "1", "message_count": 0, "member_count": 0}
    monkeypatch.setattr(
        payloads, "channel", lambda location: as_channel(location) | thread | {"thread_metadata": metadata}
    )
    permissions = Permissions(send_messages_in_threads=in_threads)
    who = replace(BOB, permissions=permissions.value, may_send=in_channel)
    monkeypatch.setattr("discord.Guild._resolve_channel", lambda *_: None)  # the cache has it as a channel
    monkeypatch.setattr("discord.Guild.get_channel_or_thread", lambda *_: None)
    assert (await wire.press(who, board, "rematch")).message.private is not in_threads


async def morning_post(wire):
    return await set_up(wire, channel=wire.channels[0]), "Post today's now"


async def scheduled_cup(wire):
    return await schedule_at(wire), "Hold it now"


@pytest.mark.parametrize("page_of", [morning_post, scheduled_cup])
async def test_a_manager_cannot_have_the_bot_post_where_they_could_not(wire, page_of):
    await furnish(wire)
    page, button = await page_of(wire)
    muted = replace(STAFF, permissions=Permissions(manage_guild=True, view_channel=True).value)
    await wire.discord.servers.save_role(wire.channels[0].guild_id, muted)
    tap = await wire.press(MOD, page, button)
    await asyncio.sleep(5)
    assert "You cannot post in" in screen.text(tap.message.body)
    assert not posts(wire)
