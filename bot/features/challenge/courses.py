"""Makes a challenge on a new course, on that of a finished race, or on one from a file."""

import asyncio
import secrets
from dataclasses import replace

import aiohttp
import discord

from bot.core.context import Context
from bot.errors import Refusal
from bot.features.challenge.level_errors import fault_in_words
from bot.language import say
from bot.models.challenges import Challenge
from bot.storage.races import load_race
from bot.transport.reply import Reply
from bot.workers import WorkerFailed
from game.challenge import MAX_FILE_BYTES, check_file
from game.faults import Fault, LayoutError
from game.modes import RaceSettings

DOWNLOAD_WITHIN_S = 10


def _new_challenge(reply: Reply, settings: RaceSettings, seed: int, layout: str) -> Challenge:
    return Challenge(reply.id, reply.location, reply.user_id, reply.user_name, settings, seed, layout)


async def challenge_on_new_course(context: Context, reply: Reply, mode: str | None) -> Challenge:
    """Make a challenge on a random course, in the location's default mode if none is given."""
    mode = mode or context.defaults.of(reply.location.id).timed_mode
    seed = secrets.randbits(63)
    return _new_challenge(
        reply, RaceSettings(mode), seed, await context.arena.race_setup.new_layout(mode, seed)
    )


async def challenge_from_race(context: Context, tap: Reply, race_id: int) -> Challenge:
    """Make a challenge on the course of a public race. Raises Refusal."""
    record = await load_race(context.database, tap.location.id, race_id)
    if record is None or record.header.settings.kind.is_private_run:
        raise Refusal(say("That race has been deleted."))
    return replace(
        _new_challenge(tap, record.header.settings, record.header.seed, record.layout), from_race=race_id
    )


async def challenge_from_file(
    context: Context, reply: Reply, file: discord.Attachment, mode: str | None
) -> Challenge:
    """Download and check a level file, and make a challenge of it. Raises Refusal."""
    if file.size > MAX_FILE_BYTES:
        raise Refusal(fault_in_words(LayoutError("", Fault.FILE_TOO_LARGE, limit=MAX_FILE_BYTES)))
    try:
        content = await asyncio.wait_for(file.read(), DOWNLOAD_WITHIN_S)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(say("Discord did not hand the file over. Try again.")) from None
    try:
        level = await context.renderer.run(check_file, content, mode)
    except LayoutError as error:
        raise Refusal(fault_in_words(error)) from None
    except WorkerFailed:
        raise Refusal(say("I could not finish checking that file. Try again in a moment.")) from None
    challenge = _new_challenge(reply, RaceSettings(level.mode), level.seed, level.layout)
    return replace(challenge, from_file=True, agent_inputs=level.ghost)
