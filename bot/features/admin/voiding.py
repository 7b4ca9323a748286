"""`/race-admin void` and `restore`."""

import logging
import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import discord
from discord import app_commands

from bot.core.answering import answering, require_manager
from bot.core.context import Context
from bot.core.suggestions import suggesting
from bot.errors import Refusal
from bot.features.admin.screens import (
    race_label,
    void_or_restore_frame,
)
from bot.language import later, say
from bot.models.results import RaceSummary
from bot.racing.session import Session
from bot.racing.unsettled import refuse_until_stored
from bot.storage.challenges import latest_try
from bot.storage.cup_runs import latest_run
from bot.storage.moderation import (
    latest_daily,
    latest_held_race,
    latest_race,
    recent_races,
    set_counted,
)
from bot.storage.races import load_race
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing

log = logging.getLogger(__name__)

SEARCHED_RACES = 200
"""Each keystroke looks through this many. An older race is given by its number."""
_DAILY_OF = later("Instead of a race: this member's latest daily puzzle")
_CUP_RUN_OF = later("Instead of a race: this member's latest qualifying run in a cup")
_CHALLENGE_OF = later("Instead of a race: this member's best time on the challenge that they ran last")


class _RunOf(NamedTuple):
    """The options that pick a private run by its member."""

    daily: discord.User | None
    cup_run: discord.User | None
    challenge: discord.User | None


def register(context: Context) -> None:
    """Register `void` and `restore`."""

    @app_commands.command(description=later("Take a race out of the boards and ratings"))
    @app_commands.describe(
        race=later("Pick one, or type the number in its result's details (default: the latest race)"),
        daily_of=_DAILY_OF,
        cup_run_of=_CUP_RUN_OF,
        challenge_of=_CHALLENGE_OF,
    )
    @app_commands.autocomplete(race=suggesting(partial(_find_races, context, counted=True)))
    @answering
    async def void(
        reply: Reply,
        race: str = "",
        daily_of: discord.User | None = None,
        cup_run_of: discord.User | None = None,
        challenge_of: discord.User | None = None,
    ) -> None:
        whose = _RunOf(daily_of, cup_run_of, challenge_of)
        await reply.post_when_ready(
            _void_or_restore(context, reply, race, whose, counted=False), private=True
        )

    @app_commands.command(description=later("Count a voided race, or a run that was too quick"))
    @app_commands.describe(
        race=later("Pick one, or type the number in its result's details (default: the last one voided)"),
        daily_of=_DAILY_OF,
        cup_run_of=_CUP_RUN_OF,
        challenge_of=_CHALLENGE_OF,
    )
    @app_commands.autocomplete(race=suggesting(partial(_find_races, context, counted=False)))
    @answering
    async def restore(
        reply: Reply,
        race: str = "",
        daily_of: discord.User | None = None,
        cup_run_of: discord.User | None = None,
        challenge_of: discord.User | None = None,
    ) -> None:
        whose = _RunOf(daily_of, cup_run_of, challenge_of)
        await reply.post_when_ready(_void_or_restore(context, reply, race, whose, counted=True), private=True)

    context.commands.add_to_admin(void)
    context.commands.add_to_admin(restore)


async def _find_races(context: Context, asker: Reply, typed: str, counted: bool) -> Iterable[tuple[str, str]]:
    """Suggest the races whose label or winner's name holds each typed word, or whose number is typed."""
    if not asker.permissions.manage_guild:
        return []
    words = typed.casefold().split()
    number = _parse_race_id(typed)

    def matches(race: RaceSummary, label: str) -> bool:
        text = f"{label} {race.winner.name if race.winner else ''}".casefold()
        return race.id == number or all(word in text for word in words)

    races = await recent_races(context.database, asker.location.id, counted, SEARCHED_RACES)
    labelled = ((race, race_label(race, unix_now())) for race in races)
    return ((str(race.id), label) for race, label in labelled if matches(race, label))


async def _void_or_restore(
    context: Context, reply: Reply, typed: str, whose: _RunOf, counted: bool
) -> Drawing:
    """Make the race that the options name count, or stop counting."""
    require_manager(reply)
    race_id = await _chosen_race_id(context, reply.location.id, typed, whose, counted)
    record = await load_race(context.database, reply.location.id, race_id) if race_id else None
    if record is None:
        raise Refusal(
            say(
                "This server has no such race. Pick one from the list, "
                "or type the number behind its result's **{button}** button.",
                button=say("Details"),
            )
        )
    session = context.arena.sessions.get(record.header.id)
    if session:
        refuse_until_stored([session], say("That race is still running. Stop it, or wait for its end."))
    changed = await set_counted(context.database, reply.location.id, record.header.id, counted)
    await context.changes.results_changed(reply.location.id)
    log.info("Race %d %s by user %d", record.header.id, "restored" if counted else "voided", reply.user_id)
    record = await load_race(context.database, reply.location.id, record.header.id) or record
    return partial(void_or_restore_frame, record, counted, changed)


async def _chosen_race_id(
    context: Context, guild_id: int, typed: str, whose: _RunOf, counted: bool
) -> int | None:
    """Find the race that the options name. With none, it is the latest that the command would change."""
    database = context.database
    given = [option for option in (typed, whose.daily, whose.cup_run, whose.challenge) if option]
    if len(given) > 1:
        raise Refusal(say("Give only one of this command's options. Nothing was changed."))
    if typed:
        return _parse_race_id(typed)
    if whose.daily:
        return await latest_daily(database, guild_id, whose.daily.id)
    if whose.challenge:
        return await latest_try(database, guild_id, whose.challenge.id, not counted)
    if whose.cup_run:
        return await latest_run(database, guild_id, whose.cup_run.id, not counted)
    race_id = await latest_race(database, guild_id, not counted)
    if counted and race_id is None:
        return await latest_held_race(database, guild_id)
    if not counted:
        refuse_until_stored(
            _public_races(context, guild_id),
            say(
                "A race is still running in this server. Wait for its end, "
                "or pick the race to void in the `race` option."
            ),
        )
    return race_id


def _public_races(context: Context, guild_id: int) -> list[Session]:
    """List a server's open races that everyone can see.

    A race is not stored before its first finish, so the latest stored one may not be the one meant.
    """
    return [
        session
        for session in context.arena.sessions.values()
        if session.guild_id == guild_id and not session.settings.kind.is_private_run
    ]


def _parse_race_id(typed: str) -> int | None:
    """Read a race's number: bare, as copied with the word in front, or at the end of a suggestion's label."""
    match = re.fullmatch(r"(?:.* · #|\s*[^\W\d]*[\s#]*)([0-9]{1,19})\s*", typed)
    return int(match[1]) if match and int(match[1]) < 2**63 else None
