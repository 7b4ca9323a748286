"""discord.py behaves as it documents for whoever adds a command, and our requests go as its own do."""

import asyncio
import re
from unittest.mock import patch

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.demo.offline.conditions import Fault
from bot.demo.offline.rest import ACKNOWLEDGE, UPDATE
from bot.models.locations import Location
from bot.transport.library import interaction_from
from bot.transport.origin import Origin
from tests.support.wire import ANN, until


async def add_command(wire, callback):
    wire.bot.tree.command(name="added", description="Added")(callback)
    await wire.bot.tree.sync()


async def test_the_librarys_own_calls_work_and_retry(wire):
    async def added(interaction: discord.Interaction):
        await interaction.response.send_message("one")
        await interaction.edit_original_response(content="two")
        await interaction.followup.send("three")

    await add_command(wire, added)
    wire.conditions.faults.append(Fault("edit", status=502))
    command = await wire.discord.slash(ANN, wire.channels[0], "added")
    await until(lambda: command.follow_ups, within=5)
    assert [message.body["content"] for message in (command.message, *command.follow_ups)] == ["two", "three"]


async def test_a_move_is_answered_without_the_library_parsing_it(wire):
    board = await wire.start_race(ANN)
    heard = asyncio.ensure_future(wire.bot.wait_for("interaction"))
    with patch.object(discord.Interaction, "__init__", side_effect=AssertionError):
        move = await wire.press(ANN, board, "down")
    assert move.answer_type in (ACKNOWLEDGE, UPDATE)
    tap = await heard
    assert (tap.user.id, tap.channel_id) == (ANN.id, wire.channels[0].id)
    assert not hasattr(tap, "no_such_attribute")


@pytest.mark.parametrize("in_server", [True, False])
@pytest.mark.parametrize("nick", [None, "Nick"])
@pytest.mark.parametrize("global_name", [None, "Global"])
async def test_an_origin_is_what_the_library_reads_from_the_same_event(wire, in_server, nick, global_name):
    with patch.object(Origin, "of", wraps=Origin.of) as reading:
        await wire.slash(ANN, "help")
    [event] = reading.call_args.args
    event["member"]["nick"] = nick
    event["member"]["user"]["global_name"] = global_name
    if not in_server:
        del event["guild_id"]
        event["user"] = event.pop("member")["user"]
        event["channel"] = {"id": "77", "type": discord.ChannelType.private.value}
    parsed = interaction_from(event, wire.bot)
    location = Location.of(parsed.guild_id, parsed.channel_id)
    user = parsed.user
    assert location.is_server == in_server
    assert Origin.of(event) == (location, parsed.channel_id, user.id, user.display_name, parsed.locale.value)


@pytest.fixture
def requests(wire, monkeypatch):
    """What reaches the offline Discord's network."""
    seen: list[web.Request] = []
    carry = wire.discord.network.carry

    async def recording(request, *arguments):
        seen.append(request)
        return await carry(request, *arguments)

    monkeypatch.setattr(wire.discord.network, "carry", recording)
    return seen


async def test_requests_name_the_bot_as_discord_requires(wire, requests):
    await wire.start_race(ANN)
    await wire.press(ANN, await wire.slash(ANN, "privacy"), "Export")
    assert {request.method for request in requests} == {"POST", "PATCH"}
    assert all(
        re.match(r"DiscordBot \(https://\S+, [\d.]+\)", seen.headers["User-Agent"]) for seen in requests
    )


async def test_requests_go_through_the_clients_proxy(wire):
    asked_for = []

    async def proxy(request):
        asked_for.append(request.url.name)
        return web.Response(status=502)

    async with RawTestServer(proxy) as server:
        wire.bot.http.proxy = str(server.make_url(""))
        assert await wire.slash(ANN, "help") is None
    assert set(asked_for) == {"gateway", "callback", "@original"}


async def test_responses_whose_bodies_never_come_do_not_pile_up(wire):
    async def headers_only(response, *_):
        response._payload_writer.send_headers()
        await asyncio.sleep(10)

    board = await wire.start_race(ANN)
    await asyncio.sleep(0.2)  # the receipt of its first frame starts the agent
    frames = len(wire.frames[board])
    with patch.object(web.Response, "write_eof", headers_only):
        await asyncio.sleep(5)
    assert len(wire.frames[board]) - frames >= 2
    assert len(wire.bot.http.connector._acquired) <= 2  # the gateway's, and the frame's in flight
