"""The receiver in `docs/rewards.md` and the bot, each as a real process."""

import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from ephemeral_port_reserve import reserve

from tests.support import screen
from tests.support.people import admin
from tests.support.programs import output_at_exit, python_process
from tests.support.receiver import SECRET
from tests.support.wire import ANN, BOB, quickly, until

MANUAL = Path(__file__).parents[4] / "docs" / "rewards.md"


def payments():
    with closing(sqlite3.connect("coins.db")) as ledger:
        return ledger.execute("SELECT user_id, coins FROM payments").fetchall()


class Relay:
    """Passes each message on to the receiver, but keeps the first answer from the bot."""

    def __init__(self, receiver_url):
        self.answered = []
        self._receiver_url = receiver_url

    async def pass_on(self, request):
        body = await request.read()
        async with aiohttp.request("POST", self._receiver_url, data=body, headers=request.headers) as answer:
            self.answered.append((request.headers["webhook-id"], answer.status))
        if len(self.answered) == 1:
            await asyncio.Event().wait()
        return web.Response(status=answer.status)


async def test_the_manuals_receiver_pays_a_winner_once_through_two_kills(offline, database_url):
    [source] = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    port = reserve()
    receiver_url = f"http://127.0.0.1:{port}/results"
    relay = Relay(receiver_url)
    app = web.Application()
    app.router.add_post("/", relay.pass_on)

    async with (
        python_process("-u", "-c", source, RESULTS_SECRET=SECRET, RECEIVER_PORT=str(port)) as receiver,
        TestServer(app, host="127.0.0.1") as server,
    ):
        assert b"Running on" in await receiver.stdout.readline()
        settings = {"RESULTS_URL": str(server.make_url("/")), "RESULTS_SECRET": SECRET}

        # The first kill comes after Ann's finish, while Bob is still racing.
        async with offline.bot_process(database_url, "run", **settings) as bot:
            await until(lambda: offline.discord.gateway.shards)
            board = await offline.start_race(ANN, BOB, difficulty="easy")
            await offline.solve(ANN, board, quickly)
            await until(lambda: "🥇" in screen.text(board.body))
            bot.kill()
        assert payments() == []

        # The second comes after she is paid, before the bot has heard so.
        async with offline.bot_process(database_url, "run", **settings) as bot:
            await until(lambda: relay.answered)
            bot.kill()
        assert payments() == [("1", 10)]
        async with offline.bot_process(database_url, "doctor", **settings) as doctor:
            assert "ok     Results: posted to RESULTS_URL; 1 waiting" in await output_at_exit(doctor)
        await until(lambda: not offline.discord.gateway.shards)

        async with offline.bot_process(database_url, "run", **settings):
            await until(lambda: len(relay.answered) == 2)
            message_id, _ = relay.answered[0]
            assert relay.answered == [(message_id, 204), (message_id, 204)]
            assert payments() == [("1", 10)]

            async with aiohttp.request("POST", receiver_url, json={"data": {}}) as unsigned:
                assert unsigned.status == 401
            await admin(offline, "void")
            await until(lambda: len(relay.answered) == 3)
            assert payments() == []
