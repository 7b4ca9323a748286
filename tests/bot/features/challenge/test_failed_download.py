"""A level file that Discord's file server does not hand over."""

import asyncio

import pytest
from aiohttp import web

from bot.demo.offline.rest import Rest
from tests.support import screen
from tests.support.cups import public_messages
from tests.support.people import tables_holding
from tests.support.wire import ANN, bot_on_the_wire

LEVEL = b"...\n##.\n...\n.##\n..."


async def server_error(_request):
    return web.Response(status=503)


async def stall(_request):
    await asyncio.sleep(600)


async def cut_off_halfway(request):
    response = web.StreamResponse(headers={"Content-Length": str(len(LEVEL))})
    await response.prepare(request)
    await response.write(LEVEL[:7])  # by itself a level that could be played
    request.transport.close()
    return response


@pytest.mark.virtual_time
@pytest.mark.parametrize("fail", [server_error, stall, cut_off_halfway])
async def test_it_is_refused_in_private_stores_nothing_and_can_be_tried_again(
    database_url, monkeypatch, fail
):
    download = Rest._download
    failures = [fail]

    async def fail_once(rest, request):
        return await (failures.pop()(request) if failures else download(rest, request))

    monkeypatch.setattr(Rest, "_download", fail_once)
    async with bot_on_the_wire(database_url) as wire:
        file = wire.discord.upload("level.txt", LEVEL)
        asked = await wire.discord.slash(ANN, wire.channels[0], "challenge", file=file)
        await asyncio.sleep(60)
        [answer] = [one for one in (asked.message, *asked.follow_ups) if not one.deleted]
        assert answer.private
        assert "did not hand the file over" in screen.text(answer.body)
        assert not await tables_holding(wire.database, ANN)
        await wire.slash(ANN, "challenge", file=file)
        await asyncio.sleep(5)
        [card] = [one for one in public_messages(wire) if not one.deleted]
        assert screen.button(card.body, "play")
