"""What needs a worker process: pictures, and caves. Neither depends on how much is stored."""

import asyncio
import json
from contextlib import suppress

import psutil

from benchmarks.waits import play
from benchmarks.waits.people import BUSY_CHANNELS, OTHER_CHANNELS, member
from benchmarks.waits.sample_races import full_race
from bot.racing.session import COUNTDOWN_S
from bot.storage.database_location import connected, locate
from game.modes import MODES
from tests.support import screen
from tests.support.tour import control

HERE = BUSY_CHANNELS[0]
CAVES = 30
LAST_CAVE = f"the last of {CAVES} caves begins late by"
PICTURE = "picture: "
ROUTES = ("replay", "why", "share")


def end_workers(bot):
    """Leave the bot without a worker, as half a minute's quiet does."""
    for worker in bot.children():
        with suppress(psutil.NoSuchProcess):
            worker.kill()


async def _store(url, race_id, record):
    """Write only the columns that the release has too."""
    settings = record.header.settings
    shared = (race_id, HERE.guild_id, settings.mode, settings.difficulty)
    async with connected(locate(url)) as database, database.transaction() as transaction:
        await transaction.execute(
            """INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at, outcome)
            VALUES ($1, $2, $3, $4, $5, $6, $7, 0, 'complete')""",
            *shared,
            settings.controls.value,
            record.header.seed,
            record.layout,
        )
        await transaction.execute_many(
            """INSERT INTO results (race_id, guild_id, mode, difficulty, seat, user_id, place, time_ms,
                inputs, name, started_at, steps, taps, beat_agent, left_early)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 'Racer', 0, 0, 0, 0, 0)""",
            (
                (*shared, one.seat, one.user_id, one.place, one.time_ms, json.dumps(one.inputs))
                for one in record.everyone
            ),
        )


async def _draw(watch, bot, mode, race_id, routes):
    for route in routes:
        end_workers(bot)
        name = f"{PICTURE}{route}, {mode}"
        result = watch.old_message(member(0), HERE, f"{route}:{race_id}")
        message = await watch.press(name, member(0), result, route)
        [picture] = message.files.values()
        watch.sizes[name].append(len(picture))


async def pictures(watch, bot, url, rng, rounds):
    """Draw the replay and Why? of full races in each mode, each from a cold worker."""
    for mode in MODES:
        for _ in range(rounds):
            race_id = watch.wire.discord.world.new_id()
            await _store(url, race_id, full_race(mode, rng.getrandbits(62)))
            await _draw(watch, bot, mode, race_id, ["replay", "why"])
        await _draw(watch, bot, mode, race_id, ["share"])
    if watch.offers("race", "mode", "hunt"):
        board = await play.hunt(watch, member(0), HERE, turns=1000)
        await watch.until(lambda: control(board, "replay"), "hunt: no result", board)
        race_id = control(board, "replay")["custom_id"].split(":")[1]
        await _draw(watch, bot, "hunt", race_id, ROUTES)


async def caves_at_once(watch, bot):
    """Open a cave in thirty servers at once, from a cold worker, and press Start as soon as each shows."""
    wire = watch.wire

    async def lateness(number):
        host = member(number)
        asked = await wire.discord.slash(host, OTHER_CHANNELS[number], "race", mode="cave")
        board = asked.message
        start = await wire.discord.click(host, board, control(board, "start")["custom_id"])
        await watch.until(lambda: "Ends" in screen.text(board.body), "cave: no start", board)
        shown = next(frame for frame in wire.frames[board] if "Ends" in screen.text(frame.body))
        return shown.sent_at - start.sent_at - COUNTDOWN_S

    end_workers(bot)
    watch.seconds[LAST_CAVE].append(max(await asyncio.gather(*map(lateness, range(CAVES)))))
