"""The option and the checks of a command that has the bot post in a channel of a moderator's choice."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel

from bot.errors import Refusal
from bot.language import say
from bot.transport.reply import Reply


class TextChannel(app_commands.Transformer):
    """An option that takes a text channel.

    Unlike `discord.TextChannel`, it also works in a server that the bot is no member of.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, _interaction: discord.Interaction, value: AppCommandChannel, /) -> object:
        return value


def require_posting_in(channel: AppCommandChannel) -> None:
    """Refuse a channel in which the person who picked it could not post."""
    if not (channel.permissions.view_channel and channel.permissions.send_messages):
        raise Refusal(say("Pick a channel in which you can post yourself."))


def require_tapper_may_post_in(tap: Reply, channel_id: int) -> None:
    """Refuse a button that has the bot post at once in a channel where its tapper could not."""
    channel = tap.member.guild.get_channel(channel_id) if tap.member else None
    if tap.member and channel and not channel.permissions_for(tap.member).send_messages:
        raise Refusal(say("You cannot post in {channel} yourself.", channel=channel.mention))
