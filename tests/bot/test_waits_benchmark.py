"""The benchmark of waiting times still reaches everything. What it measures is not looked at here."""

from random import Random

import pytest

from benchmarks.waits import heavy
from benchmarks.waits.coverage import check_all_were_timed
from benchmarks.waits.databases import SqliteFiles, copy_of_history
from benchmarks.waits.people import BUSY_CHANNELS, WORLD, member
from benchmarks.waits.stopwatch import Stopwatch
from benchmarks.waits.visit import use_everything
from bot.storage.schema import bundled_migrations
from tests.support.wire import bot_on_the_wire


@pytest.mark.virtual_time
async def test_it_uses_every_command_and_route_and_names_any_that_it_leaves_out(tmp_path):
    url = await copy_of_history(SqliteFiles(tmp_path), 10_000, bundled_migrations())
    async with bot_on_the_wire(url, **WORLD) as wire:
        watch = Stopwatch(wire)
        await use_everything(watch, url, Random(1), players=1)
    commands = wire.discord.world.commands
    used = watch.used | set(heavy.ROUTES)
    check_all_were_timed(commands, used)
    left_out = {"/race-admin ban", "/race-admin void race", "/stats", "cup"}
    with pytest.raises(AssertionError, match=r"times /race-admin ban, /race-admin void race, /stats, cup$"):
        check_all_were_timed(commands, used - left_out)


async def test_it_takes_no_refusal_for_an_answer(wire):
    watch = Stopwatch(wire)
    result = watch.old_message(member(0), BUSY_CHANNELS[0], "replay:1")
    with pytest.raises(AssertionError, match="replay was refused"):
        await watch.press("replay", member(0), result, "replay")
