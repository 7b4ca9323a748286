"""What the bot may do in a server, judged from what the gateway has told it. This costs no request."""

import discord
from discord import Permissions

from bot.language import later
from bot.models.cup_schedule import CupSchedule
from bot.models.locations import Channel, Location
from bot.models.setup import Cause, ChampionRole, MorningPost, Obstacle

FOR_POSTING = Permissions(view_channel=True, send_messages=True, embed_links=True)
FOR_EDITING = Permissions(view_channel=True, embed_links=True)
FOR_ROLES = Permissions(manage_roles=True)
MODERATION = Permissions.elevated() | Permissions(
    manage_events=True,
    manage_nicknames=True,
    mention_everyone=True,
    view_audit_log=True,
    view_guild_insights=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
_NAMES = {
    "read_messages": later("View Channel"),
    "send_messages": later("Send Messages"),
    # Translators: use Discord's own names for its permissions.
    "embed_links": later("Embed Links"),
    "manage_roles": later("Manage Roles"),
}


def serves(client: discord.AutoShardedClient, location: Location) -> bool:
    """Return whether a location is on this process's shards. Other processes see to the rest."""
    return location.shard(client.shard_count) in client.shards


def server_in_reach(client: discord.Client, guild_id: int) -> discord.Guild | None:
    """Return a server, if this process can act in it now.

    It cannot if the bot is no member, another process has the server, or Discord has an outage there.
    """
    guild = client.get_guild(guild_id)
    return guild if guild and not guild.unavailable else None


def may_edit_in(client: discord.Client, channel: Channel) -> bool:
    """Return whether the bot's own token can edit its messages in a channel."""
    guild = server_in_reach(client, channel.location.id)
    found = guild.get_channel_or_thread(channel.id) if guild else None
    return bool(guild and found and found.permissions_for(guild.me) >= FOR_EDITING)


def post_obstacle(guild: discord.Guild | None, post: MorningPost | CupSchedule) -> Obstacle | None:
    """Find what keeps the bot from posting in the chosen channel, if anything does."""
    if guild is None:
        return Obstacle(Cause.NOT_A_MEMBER)
    if (channel := guild.get_channel(post.channel_id)) is None:
        return Obstacle(Cause.GONE)
    if missing := _missing(FOR_POSTING, channel.permissions_for(guild.me)):
        if in_server := _missing(FOR_POSTING, guild.me.guild_permissions):
            return Obstacle(Cause.LACKS_PERMISSIONS, in_server)
        return Obstacle(Cause.DENIED_IN_CHANNEL, missing)
    return _refusal(post.refusal)


def role_obstacle(guild: discord.Guild | None, chosen: ChampionRole) -> Obstacle | None:
    """Find what keeps the bot from giving the champion's role, if anything does."""
    if guild is None:
        return Obstacle(Cause.NOT_A_MEMBER)
    if (role := guild.get_role(chosen.role_id)) is None:
        return Obstacle(Cause.GONE)
    if moderates(role):
        return Obstacle(Cause.ROLE_MODERATES)
    if missing := _missing(FOR_ROLES, guild.me.guild_permissions):
        return Obstacle(Cause.LACKS_PERMISSIONS, missing)
    if role >= guild.me.top_role:
        return Obstacle(Cause.ROLE_TOO_HIGH)
    return _refusal(chosen.refusal)


def moderates(role: discord.Role) -> bool:
    """Return whether a role has moderation powers, in the server or in any channel that is not hidden.

    What every member may do anyway is no power.
    """
    powers = MODERATION & ~role.guild.default_role.permissions
    granted = role.permissions
    for channel in role.guild.channels:
        allowed, _denied = channel.overwrites_for(role).pair()
        granted = granted | allowed
    return bool((granted & powers).value)


def hidden_channels(guild: discord.Guild) -> tuple[int, ...]:
    """List the channels that the bot cannot view. Discord withholds their overwrites."""
    return tuple(
        channel.id
        for channel in guild.channels
        if channel.type is not discord.ChannelType.category
        and not channel.permissions_for(guild.me).view_channel
    )


def grant_link(client: discord.Client, guild_id: int, needed: Permissions) -> str:
    """Make a link by which a moderator grants the bot permissions.

    It also asks for what the bot's own role has now, as authorising again replaces its permissions.
    """
    guild = client.get_guild(guild_id)
    if guild and guild.self_role:
        needed = needed | guild.self_role.permissions
    return discord.utils.oauth_url(
        client.application_id or 0,
        permissions=needed,
        guild=discord.Object(guild_id),
        scopes=("bot", "applications.commands"),
        disable_guild_select=True,
    )


def _missing(needed: Permissions, granted: Permissions) -> tuple[str, ...]:
    return tuple(
        name for flag, name in _NAMES.items() if getattr(needed, flag) and not getattr(granted, flag)
    )


def _refusal(code: int | None) -> Obstacle | None:
    return None if code is None else Obstacle(Cause.REFUSED, code=code)
