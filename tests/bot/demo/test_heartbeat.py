import aiohttp
import pytest

from bot.demo.offline.gateway import Op
from bot.tasks import now


@pytest.mark.virtual_time
async def test_a_heartbeat_is_not_answered_before_the_library_can_note_that_it_was_sent(offline):
    address = f"http://127.0.0.1:{offline.discord.port}/gateway"
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
        assert (await socket.receive_json())["op"] == Op.HELLO
        sent_at = now()
        await socket.send_json({"op": Op.HEARTBEAT, "d": None})
        assert (await socket.receive_json())["op"] == Op.HEARTBEAT_ACK
        assert 0.05 < now() - sent_at < 1
