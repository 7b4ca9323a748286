"""The slash commands that features register."""

from typing import Any

import discord
from discord import app_commands

from bot.core.bans import Bans
from bot.language import later
from bot.transport.reply import Reply

Command = app_commands.Command[Any, ..., Any]


class Commands:
    """Puts commands in the client's tree, and knows which `/help` lists and which a ban closes."""

    def __init__(self, tree: app_commands.CommandTree[discord.Client], bans: Bans) -> None:
        self._tree = tree
        self._bans = bans
        self._closed_by_ban: set[str] = set()
        self._admin_group = app_commands.Group(
            name="race-admin",
            description=later("Set up this server, and moderate its boards"),
            default_permissions=discord.Permissions(manage_guild=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        self.help_lines: list[str] = []
        """Not yet translated, in the order of registration."""

    @property
    def names(self) -> frozenset[str]:
        """The names of all top-level commands."""
        return frozenset(command.name for command in self._tree.get_commands())

    def add(self, command: Command, *, help_line: str = "", closed_by_ban: bool = False) -> None:
        """Register a command. `help_line` is its line in `/help`, marked with `later`."""
        self._tree.add_command(command)
        if help_line:
            self.help_lines.append(help_line)
        if closed_by_ban:
            self._closed_by_ban.add(command.name)

    def add_to_admin(self, command: Command) -> None:
        """Register a subcommand of `/race-admin`.

        A server can open the group to anyone, so the command must call `require_manager` itself.
        """
        self._admin_group.add_command(command)
        # Discord refuses an empty group, so it enters the tree only with a subcommand. It stays last there.
        self._tree.remove_command(self._admin_group.name)
        self._tree.add_command(self._admin_group)

    def refuse_if_banned(self, reply: Reply, command_name: str) -> None:
        """Refuse a banned member a command that a ban closes."""
        if command_name in self._closed_by_ban:
            self._bans.refuse_if_banned(reply)
