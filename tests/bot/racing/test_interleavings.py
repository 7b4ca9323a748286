"""Random taps, delays and faults against one race, on the wire and in virtual time."""

import asyncio
import random
import re
import secrets
import tempfile
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo.offline.conditions import Conditions, Fault, Limit
from bot.models.times import shown_ms
from tests.support import screen
from tests.support.virtual_time import VirtualTimeLoop
from tests.support.wire import (
    ANN,
    BOB,
    CAT,
    bot_on_the_wire,
    count_backward,
    stage,
    until_quiet,
)

FAULTS = [
    {"kind": "edit", "status": 502, "times": 2},
    {"kind": "edit", "drop": "before"},
    {"kind": "edit", "drop": "after"},
    {"kind": "edit", "stall": 1.2, "outlives_sender": True},
    {"kind": "edit", "stall": 9},
    {"kind": "edit", "status": 401, "code": 50027},
    {"kind": "answer", "status": 500},
    {"kind": "answer", "drop": "before"},
    {"kind": "answer", "drop": "after"},
]


async def play(wire, who, board, rng):
    racing = board.body
    for arrow in screen.solution(racing):
        await asyncio.sleep(rng.choice([0, 0, 0.05, 0.3, 1.5]))
        await wire.press(who, board, arrow, seen=racing)
        if rng.random() < 0.02:
            await wire.press(who, board, rng.choice(["Leave", "Stop", "up"]), seen=racing)


async def make_trouble(wire, rng):
    while True:
        await asyncio.sleep(rng.uniform(0, 2))
        fault = Fault(**rng.choice(FAULTS))
        if fault.kind == "answer":  # spaced out, as an answer that fails again and again cannot be saved
            await asyncio.sleep(0.8)
        if not any(other.times and other.kind == fault.kind for other in wire.conditions.faults):
            wire.conditions.faults.append(fault)
        if rng.random() < 0.2:
            async with wire.database.transaction():
                await asyncio.sleep(rng.uniform(0, 3))


def tasks_of_the_bot():
    return {
        task
        for task in asyncio.all_tasks()
        if re.search(r"/bot/(?!demo)|sleep", repr(task.get_coro().cr_code))
    }


async def check_one_race(folder, rng):
    hidden_limit = rng.choice([None, None, Limit(8, 10), Limit(12, 60)])
    conditions = Conditions(delay=(0, rng.choice([0, 0.05, 0.25])), hidden_limit=hidden_limit)
    async with bot_on_the_wire(f"sqlite:///{folder}/races.db", conditions, seed=rng.random()) as wire:
        idle = tasks_of_the_bot()
        board = await wire.start_race(ANN, BOB, difficulty=rng.choice(["medium", "hard"]))
        trouble = asyncio.create_task(make_trouble(wire, rng))
        await asyncio.gather(*(play(wire, who, board, rng) for who in (ANN, BOB, CAT)))
        trouble.cancel()
        lost_receipts = sum(fault.kind == "answer" and fault.drop == "after" for fault in conditions.faults)
        conditions.faults.clear()
        await wire.press(ANN, board, "up")
        await until_quiet(within=300)
        await asyncio.sleep(15)

        assert wire.counts["unanswered"] == 0
        assert wire.counts["status 400"] <= lost_receipts, "an interaction was answered twice"
        assert count_backward(wire.frames[board]) == 0
        assert stage(board.body) == 4
        shown = re.findall(r"(\w+) · \*\*([\d.]+) s", screen.text(board.body))
        stored = await wire.database.fetch("SELECT name, time_ms FROM results WHERE place > 0 ORDER BY place")
        assert shown == [(name, f"{shown_ms(time_ms) / 1000:.2f}") for name, time_ms in stored]
        assert tasks_of_the_bot() <= idle


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_any_interleaving_keeps_the_promises(seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(secrets, "randbits", random.Random(seed).getrandbits),
        asyncio.Runner(loop_factory=VirtualTimeLoop) as runner,
    ):
        runner.run(check_one_race(folder, random.Random(seed)))
