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
from bot.language import percent
from bot.models.times import shown_ms
from bot.storage.races import load_race
from bot.views.words import AGENT, TOKENS
from game.modes import prepare_race
from tests.support import screen
from tests.support.virtual_time import VirtualTimeLoop
from tests.support.wire import (
    ANN,
    BOB,
    CAT,
    bot_on_the_wire,
    count_backward,
    stage,
    steps_by_token,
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
            await wire.press(who, board, stray := rng.choice(["Leave", "Stop", "up"]), seen=racing)
            await asyncio.sleep(rng.choice([0, 1]))
            await wire.press(who, board, stray, seen=racing)


async def check_no_frame_goes_back(wire, board):
    """The percentages shown for a person must be those of their stored taps, in order."""
    frames = wire.frames[board]
    assert count_backward(frames, straying=set(TOKENS) - {AGENT}) == 0
    [(location_id, race_id)] = await wire.database.fetch("SELECT guild_id, id FROM races")
    record = await load_race(wire.database, location_id, race_id)
    course = prepare_race(record.header.settings, record.header.seed, record.layout).course
    for person in (racer for racer in record.racers if racer.user_id):
        run, passed = course.new_run(record.header.settings.controls), ["0%"]
        for tap in person.inputs:
            run.play(tap.action)
            passed.append(percent(run.progress))
        for frame in frames:
            if (shown := steps_by_token(frame.body).get(TOKENS[person.seat])) is not None:
                assert f"{shown}%" in passed, f"{person.name} was shown further back"
                del passed[: passed.index(f"{shown}%")]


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
        await check_no_frame_goes_back(wire, board)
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
