"""`/race-admin setup`, and its buttons."""

import logging
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import chain

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel

from bot.core.answering import answering, require_manager
from bot.core.bot_requests import NotSent
from bot.core.buttons import STALE_BUTTON
from bot.core.channels import TextChannel, require_posting_in, require_tapper_may_post_in
from bot.core.choices import DIFFICULTY_OR_RIVAL_CHOICES, MODE_CHOICES, choices
from bot.core.context import Context
from bot.core.permissions import (
    FOR_POSTING,
    FOR_ROLES,
    grant_link,
    hidden_channels,
    moderates,
    post_obstacle,
    role_obstacle,
    server_in_reach,
)
from bot.core.shared_screens import MorningPoster
from bot.core.suggestions import MAX_CHOICE_LENGTH, suggesting
from bot.errors import Refusal
from bot.features.admin.server_setup_screens import SETUP_ROUTE, SetupAction, setup_frame
from bot.features.admin.time_zones import world_clock, zone_label, zone_named, zones_matching
from bot.features.admin.zone_names import KEPT_FOR_S, forget_zone_names
from bot.language import languages, later, native_name, say
from bot.models.setup import NO_CHANNEL, Defaults, MorningPost, Overview, Schedule
from bot.storage import setups
from bot.tasks import Timer, now, unix_now
from bot.transport.library import remove_option
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from bot.views.obstacles import not_a_member

log = logging.getLogger(__name__)

# Translators: a choice of language, which follows the server's setting in Discord.
AUTOMATIC = later("automatic")


@dataclass(frozen=True, slots=True)
class _Options:
    """The command's options. What is None stays as it was."""

    channel: AppCommandChannel | None
    hour: int | None
    time_zone: str | None
    role: discord.Role | None
    difficulty: str | None
    mode: str | None
    language: str | None


def register(context: Context) -> None:
    """Register `setup`, with the options of the features that this bot has, and its buttons."""
    zone_names_expiry = Timer(context.tasks, forget_zone_names)  # they take memory, and are rarely needed

    async def find_zones(_asker: Reply, typed: str) -> Iterable[tuple[str, str]]:
        zone_names_expiry.start(now() + KEPT_FOR_S)
        return _suggest_zones(typed)

    @app_commands.command(description=later("Show or change the morning post, champion's role and defaults"))
    @app_commands.describe(
        channel=later("Post the daily puzzle and its last podium here each day"),
        hour=later("The hour of that post, from 0 to 23 (at first: 9)"),
        time_zone=later("This server's time zone. Type your country (at first: UTC)"),
        champion_role=later("A role that passes to each cup's winner"),
        difficulty=later("The difficulty when nobody picks one"),
        mode=later("The mode when nobody picks one"),
        language=later("The language of messages that everyone sees"),
    )
    @app_commands.choices(
        difficulty=DIFFICULTY_OR_RIVAL_CHOICES, mode=MODE_CHOICES, language=_language_choices()
    )
    @app_commands.autocomplete(time_zone=suggesting(find_zones))
    @answering
    async def setup(
        reply: Reply,
        channel: app_commands.Transform[AppCommandChannel | None, TextChannel] = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        time_zone: str | None = None,
        champion_role: discord.Role | None = None,
        difficulty: str | None = None,
        mode: str | None = None,
        language: str | None = None,
    ) -> None:
        require_manager(reply)
        zone_names_expiry.start(now() + KEPT_FOR_S)
        options = _Options(channel, hour, time_zone, champion_role, difficulty, mode, language)
        await reply.post_when_ready(_set_up(context, reply, options), private=True)

    if not context.screens.morning_poster:
        remove_option(setup, "channel")
        remove_option(setup, "hour")
    if not context.screens.has_champion_role:
        remove_option(setup, "champion_role")
    context.commands.add_to_admin(setup)
    context.buttons.add(SETUP_ROUTE, partial(_on_button, context))


def _language_choices() -> list[app_commands.Choice[str]]:
    named = [app_commands.Choice(name=native_name(language), value=language) for language in languages()]
    return choices([AUTOMATIC]) + named


def _suggest_zones(typed: str) -> Iterable[tuple[str, str]]:
    at = unix_now()
    found = zones_matching(typed)
    zones = ((zone, zone_label(zone, at)) for zone in found or world_clock(at))
    if found or not typed.strip():
        return zones
    # The hint comes first, so that a hasty Enter picks no zone at random.
    hint = say("No match. Type your country or an offset like UTC+2, or pick your time below")
    return chain([(typed.strip()[:MAX_CHOICE_LENGTH], hint)], zones)


async def _set_up(context: Context, reply: Reply, options: _Options) -> Drawing:
    """Apply the options, and draw the setup. Every option is checked before any is stored."""
    guild_id = reply.location.id
    stored = await setups.post_on_or_off(context.database, guild_id)
    post = _changed_post(stored or MorningPost(guild_id, NO_CHANNEL, Schedule(), due_at=0), options)
    if options.role:
        _check_role(context, reply, options.role)
        await setups.save_champion_role(context.database, guild_id, options.role.id)
        log.info("Server %d's champion's role set to %d by user %d", guild_id, options.role.id, reply.user_id)
    if post:
        await _schedule(context, post)
    given = {"difficulty": options.difficulty, "mode": options.mode}
    chosen = {name: value for name, value in given.items() if value}
    if options.language:
        chosen["language"] = "" if options.language == AUTOMATIC else options.language
    if chosen:
        await context.defaults.change(guild_id, **chosen)
    return await _overview(context, guild_id)


def _changed_post(post: MorningPost, options: _Options) -> MorningPost | None:
    """Apply the options to the morning post. Return None if none is about it."""
    channel = options.channel
    schedule = post.schedule
    if channel is None and options.hour is None and options.time_zone is None:
        return None
    if options.hour is not None:
        schedule = replace(schedule, hour=options.hour)
    if options.time_zone is not None:
        zone = zone_named(options.time_zone)
        if not zone:
            raise Refusal(
                say("I can't tell which time zone that is. Type your country, and pick from the list.")
            )
        schedule = replace(schedule, time_zone=zone)
    if channel:
        require_posting_in(channel)
        post = replace(post, channel_id=channel.id)
    if not post.is_on and options.hour is not None:
        raise Refusal(say("The morning post is off. Pick a `channel` too, to turn it on."))
    return replace(post, schedule=schedule)


def _check_role(context: Context, reply: Reply, role: discord.Role) -> None:
    """Refuse a role that a champion must not get, or that this moderator could not give."""
    client = context.client
    member = reply.member
    if member is None or not server_in_reach(client, reply.location.id):
        raise Refusal(not_a_member(grant_link(client, reply.location.id, FOR_ROLES)))
    if role.is_default() or role.managed:
        raise Refusal(say("Discord lets nobody give that role. Make a new one for the champion."))
    if moderates(role):
        raise Refusal(say("That role has moderation powers, which winning a cup must not give."))
    is_owner = member.id == role.guild.owner_id
    if not is_owner and not member.guild_permissions.manage_roles:
        raise Refusal(say("You could not give that role yourself: it takes the Manage Roles permission."))
    if not is_owner and role >= member.top_role:
        raise Refusal(say("You could not give that role yourself: it is not below your highest role."))


async def _schedule(context: Context, post: MorningPost) -> None:
    due_at = post.next_moment(unix_now())
    await setups.schedule_post(context.database, post.guild_id, post.channel_id, post.schedule, due_at)


async def _overview(context: Context, guild_id: int) -> Drawing:
    context.changes.server_changed(guild_id)
    client = context.client
    guild = server_in_reach(client, guild_id)
    stored = await setups.post_on_or_off(context.database, guild_id)
    offers_post = context.screens.morning_poster is not None
    offers_role = context.screens.has_champion_role
    post = stored if offers_post and stored and stored.is_on else None
    role = await setups.champion_role(context.database, guild_id) if offers_role else None
    needed = discord.Permissions.none()
    if post:
        needed = needed | FOR_POSTING
    if role:
        needed = needed | FOR_ROLES
    overview = Overview(
        defaults=context.defaults.of(guild_id),
        post=post,
        post_obstacle=post_obstacle(guild, post) if post else None,
        role=role,
        role_obstacle=role_obstacle(guild, role) if role else None,
        grant_link=grant_link(client, guild_id, needed),
        hidden_channels=hidden_channels(guild) if guild and role else (),
        time_zone=(stored.schedule if stored else Schedule()).time_zone,
        offers_post=offers_post,
        offers_role=offers_role,
    )
    return partial(setup_frame, overview, unix_now())


async def _on_button(context: Context, tap: Reply) -> None:
    require_manager(tap)
    action = tap.custom_id.partition(":")[2]
    poster = context.screens.morning_poster
    if action == SetupAction.PREVIEW and poster:
        await tap.post_when_ready(poster.drawing(tap.location.id), private=True)
    else:
        await tap.replace_when_ready(_act(context, tap, action))


async def _act(context: Context, tap: Reply, action: str) -> Drawing:
    guild_id = tap.location.id
    match action:
        case SetupAction.CHECK:
            await _end_pauses(context, guild_id)
        case SetupAction.POST_NOW if context.screens.morning_poster:
            await _post_now(context, context.screens.morning_poster, tap)
        case SetupAction.STOP_POST:
            await setups.stop_post(context.database, guild_id)
        case SetupAction.STOP_ROLE:
            await setups.stop_champion_role(context.database, guild_id)
        case SetupAction.RESET_DEFAULTS:
            await context.defaults.change(guild_id, **asdict(Defaults()))
        case _:
            raise Refusal(say(STALE_BUTTON))
    return await _overview(context, guild_id)


async def _post_now(context: Context, poster: MorningPoster, tap: Reply) -> None:
    guild_id = tap.location.id
    post = await setups.morning_post(context.database, guild_id)
    if post and not post_obstacle(server_in_reach(context.client, guild_id), post):
        require_tapper_may_post_in(tap, post.channel_id)
        try:
            await poster.send_early(post)
        except NotSent:
            raise Refusal(say("Discord did not take the post. Try again in a few minutes.")) from None


async def _end_pauses(context: Context, guild_id: int) -> None:
    """Have the post and the role tried again, if a refusal by Discord has paused them."""
    post = await setups.morning_post(context.database, guild_id)
    if post and post.refusal is not None:
        await _schedule(context, post)
    role = await setups.champion_role(context.database, guild_id)
    if role and role.refusal is not None:
        await setups.save_champion_role(context.database, guild_id, role.role_id)
