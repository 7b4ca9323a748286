"""`/race-admin`. A server can open the command to anyone, so the bot checks the permission itself."""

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
    ADMIN_ROUTE,
    RESET_ID,
    banned_frame,
    confirm_reset_frame,
    race_label,
    ruling_frame,
    visibility_frame,
)
from bot.language import later, say
from bot.models.results import RaceSummary
from bot.storage.challenges import latest_try
from bot.storage.cups import latest_run
from bot.storage.members import is_hidden
from bot.storage.moderation import (
    hide_member,
    latest_daily,
    latest_held_race,
    latest_race,
    recent_races,
    reset_leaderboards,
    set_counted,
    unhide_member,
)
from bot.storage.races import load_race
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame

log = logging.getLogger(__name__)

SEARCHED_RACES = 200
"""Each keystroke looks through this many. An older race is given by its number."""
_DAILY_OF = later("Instead of a race: this member's latest daily puzzle")
_CUP_RUN_OF = later("Instead of a race: this member's latest qualifying run in a cup")
_CHALLENGE_OF = later("Instead of a race: this member's best time on the challenge that they ran last")


class _Whose(NamedTuple):
    """Private runs are picked by their member."""

    daily: discord.User | None
    cup_run: discord.User | None
    challenge: discord.User | None


def register(context: Context) -> None:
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
        whose = _Whose(daily_of, cup_run_of, challenge_of)
        await reply.post_when_ready(_rule(context, reply, race, whose, counted=False), private=True)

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
        whose = _Whose(daily_of, cup_run_of, challenge_of)
        await reply.post_when_ready(_rule(context, reply, race, whose, counted=True), private=True)

    @app_commands.command(description=later("Hide a member from the boards"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def hide(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_hide(context, reply, member, hidden=True), private=True)

    @app_commands.command(description=later("Show a hidden member on the boards again"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def unhide(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_hide(context, reply, member, hidden=False), private=True)

    @app_commands.command(description=later("Stop a member playing here, and pass their titles on"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def ban(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_ban(context, reply, member, banned=True), private=True)

    @app_commands.command(description=later("Lift a ban, and give the member's results and titles back"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def unban(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_ban(context, reply, member, banned=False), private=True)

    @app_commands.command(description=later("Delete all of this server's results, after a confirmation"))
    @answering
    async def reset(reply: Reply) -> None:
        require_manager(reply)
        await reply.post(confirm_reset_frame, private=True)

    async def on_button(tap: Reply) -> None:
        await tap.replace_when_ready(_reset(context, tap))

    context.commands.add_to_admin(void)
    context.commands.add_to_admin(restore)
    context.commands.add_to_admin(hide)
    context.commands.add_to_admin(unhide)
    context.commands.add_to_admin(ban)
    context.commands.add_to_admin(unban)
    context.commands.add_to_admin(reset)
    context.buttons.add(ADMIN_ROUTE, on_button)


async def _find_races(context: Context, asker: Reply, typed: str, counted: bool) -> Iterable[tuple[str, str]]:
    """Those whose label or winner's whole name holds each typed word, or whose number is typed."""
    if not asker.permissions.manage_guild:
        return []
    words, number = typed.casefold().split(), _race_id(typed)

    def matches(race: RaceSummary, label: str) -> bool:
        text = f"{label} {race.winner.name if race.winner else ''}".casefold()
        return race.id == number or all(word in text for word in words)

    races = await recent_races(context.database, asker.location.id, counted, SEARCHED_RACES)
    labelled = ((race, race_label(race, unix_now())) for race in races)
    return ((str(race.id), label) for race, label in labelled if matches(race, label))


async def _rule(
    context: Context,
    reply: Reply,
    typed: str,
    whose: _Whose,
    counted: bool,
) -> Drawing:
    require_manager(reply)
    if sum(map(bool, (typed, *whose))) > 1:
        raise Refusal(say("Give only one of this command's options. Nothing was changed."))
    if typed:
        race_id = _race_id(typed)
    elif whose.daily:
        race_id = await latest_daily(context.database, reply.location.id, whose.daily.id)
    elif whose.challenge:
        race_id = await latest_try(context.database, reply.location.id, whose.challenge.id, not counted)
    elif whose.cup_run:
        race_id = await latest_run(context.database, reply.location.id, whose.cup_run.id, not counted)
    else:
        race_id = await latest_race(context.database, reply.location.id, not counted)
        if counted and race_id is None:
            race_id = await latest_held_race(context.database, reply.location.id)
        if not counted and _is_racing(context, reply.location.id):
            raise Refusal(
                say(
                    "A race is still running in this server. Wait for its end, "
                    "or pick the race to void in the `race` option."
                )
            )
    record = await load_race(context.database, reply.location.id, race_id) if race_id else None
    if record is None:
        raise Refusal(
            say(
                "This server has no such race. Pick one from the list, "
                "or type the number behind its result's **{button}** button.",
                button=say("Details"),
            )
        )
    if (session := context.arena.sessions.get(record.header.id)) and session.writing:
        raise Refusal(say("That race is still running. Stop it, or wait for its end."))
    changed = await set_counted(context.database, reply.location.id, record.header.id, counted)
    await context.changes.results_changed(reply.location.id)
    log.info("Race %d %s by user %d", record.header.id, "restored" if counted else "voided", reply.user_id)
    record = await load_race(context.database, reply.location.id, record.header.id) or record
    return partial(ruling_frame, record, counted, changed)


def _is_racing(context: Context, guild_id: int) -> bool:
    """A race is not stored before its first finish, so the latest stored one may not be the one meant."""
    return any(
        session.guild_id == guild_id and not session.settings.kind.is_private_run and session.writing
        for session in context.arena.sessions.values()
    )


def _race_id(typed: str) -> int | None:
    """Also takes the number as it is copied, with the word in front, in whichever language.

    A suggestion's whole label ends with the number too.
    """
    match = re.fullmatch(r"(?:.* · #|\s*[^\W\d]*[\s#]*)([0-9]{1,19})\s*", typed)
    return int(match[1]) if match and int(match[1]) < 2**63 else None


async def _hide(context: Context, reply: Reply, member: discord.User, hidden: bool) -> Drawing:
    require_manager(reply)
    if hidden:
        await hide_member(context.database, reply.location.id, member.id, member.display_name)
    else:
        await unhide_member(context.database, reply.location.id, member.id)
    await context.changes.results_changed(reply.location.id)
    return await _standing_of(context, reply.location.id, member)


async def _ban(context: Context, reply: Reply, member: discord.User, banned: bool) -> Drawing:
    require_manager(reply)
    await context.bans.change(reply.location.id, member.id, banned)
    log.info("User %d %s by user %d", member.id, "banned" if banned else "unbanned", reply.user_id)
    if banned:
        context.arena.send_off(reply.location.id, member.id)
    await context.changes.results_changed(reply.location.id)
    return await _standing_of(context, reply.location.id, member)


async def _standing_of(context: Context, guild_id: int, member: discord.User) -> Drawing:
    if context.bans.is_banned(guild_id, member.id):
        return partial(banned_frame, member.display_name)
    hidden = await is_hidden(context.database, guild_id, member.id)
    return partial(visibility_frame, member.display_name, hidden)


async def _reset(context: Context, tap: Reply) -> Drawing:
    if tap.custom_id != RESET_ID:
        return lambda: Frame(say("Nothing was reset."))
    require_manager(tap)
    await reset_leaderboards(context.database, tap.location.id, as_of=tap.id)
    await context.changes.results_changed(tap.location.id)
    log.info("Server %d's boards reset by user %d", tap.location.id, tap.user_id)
    return lambda: Frame(say("This server's boards are empty again."))
