"""The Export button, for people with much data and little patience."""

import asyncio
import gzip
import json
import random

import pytest

from bot.demo.offline.conditions import Fault
from bot.features.privacy.export_files import Export
from bot.storage.database import write
from tests.support import screen
from tests.support.wire import ANN, BOB, until

ADD_ANN = "INSERT INTO members (guild_id, user_id, name) VALUES ($1, 1, 'Ann')"


@pytest.mark.parametrize("limit", [500, 5000, 50_000])
def test_parts_are_whole_json_within_the_limit_and_lose_no_row(limit):
    rng = random.Random(1)
    tables = {
        "first": [{"text": rng.randbytes(rng.randrange(100)).hex()} for _ in range(1000)],
        "empty": [],
        "last": [{"text": 'a "name",\n🦊'}] * 1000,
    }
    export = Export(7, tables, limit)
    for table, rows in tables.items():
        for row in rows:
            export.write(table, row)
    files = [frame.attachment.content for frame in export.frames()]
    assert all(limit / 3 < len(file) < limit for file in files[:-1])
    assert len(files[-1]) < limit
    parts = [json.loads(gzip.decompress(file)) for file in files]
    assert {table: [row for part in parts for row in part[table]] for table in tables} == tables


def test_ids_and_numbers_too_large_for_a_json_reader_are_text():
    export = Export(7, ["rows"], 50_000)
    for seed in 2**53 - 1, 2**53, -(2**53):
        export.write("rows", {"race_id": 1, "seed": seed, "place": None})
    [frame] = export.frames()
    assert json.loads(frame.attachment.content)["rows"] == [
        {"race_id": "1", "seed": seed, "place": None} for seed in (2**53 - 1, str(2**53), str(-(2**53)))
    ]


async def test_exports_take_turns_and_a_person_has_one_place_in_the_queue(wire):
    anns = await wire.slash(ANN, "privacy")
    bobs = await wire.slash(BOB, "privacy")
    wire.conditions.faults.append(Fault("edit", stall=20))
    first = await wire.press(ANN, anns, "Export")
    await asyncio.sleep(3)
    again = await wire.press(ANN, anns, "Export")
    waiting = await wire.press(BOB, bobs, "Export")
    await asyncio.sleep(5)
    assert "on its way" in screen.text(again.message.body)
    assert waiting.message.thinking
    await until(lambda: first.message.files and waiting.message.files, within=20)
    later = await wire.press(ANN, anns, "Export")
    await until(lambda: later.message.files, within=3)


@pytest.mark.both_databases
async def test_reading_an_export_hides_no_new_result_from_the_rest_of_the_bot(database):
    await write(database, ADD_ANN, 1)
    count = "SELECT COUNT(*) FROM members"
    async with database.snapshot() as snapshot:
        assert await snapshot.fetch(count) == [(1,)]
        await write(database, ADD_ANN, 2)
        assert await database.fetch(count) == [(2,)]
        assert await snapshot.fetch(count) == [(1,)]
