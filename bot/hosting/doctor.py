"""`treasure-race doctor`: checks all that `run` needs, without joining the gateway or changing any data."""

import os
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.client import COMMAND_NAMES
from bot.connecting import discord_advice, invite_link, log_in
from bot.connecting.command_sync import registered_commands
from bot.connecting.installs import USER_INSTALL, takes_user_installs, user_install_link
from bot.errors import HostError
from bot.logs import set_up_logging
from bot.settings import Settings, load_settings, misspelt_settings
from bot.storage.location import SqliteFile, advising, connected, locate
from bot.storage.schema import bundled_migrations, writable_version
from bot.storage.sqlite import require_recent_sqlite

_ADD_BOT_SCOPE = (
    "Its Add App button installs the commands without the bot. Races work there, but the bot cannot tell "
    "whether such a server still has it, and deletes its data after 30 days without play. On the "
    "application's Installation page, add the scope `bot` under Guild Install."
)
_SWITCH_USER_INSTALLS_ON = (
    "It can be played only in servers that add it. For DMs, group chats and other servers, tick User Install "
    "under Installation Contexts on the application's Installation page, and restart the bot."
)


class _Undo(Exception):
    """Rolls a transaction back."""


class _Report:
    def __init__(self) -> None:
        self.faults = 0

    @contextmanager
    def checking(self, subject: str) -> Iterator[list[str]]:
        """The check lists what it found, or raises HostError, which skips all that rests on it."""
        findings: list[str] = []
        try:
            yield findings
        except HostError as fault:
            self.faults += 1
            print(f"FAULT  {subject}: {fault}")
        else:
            print(f"ok     {subject}: {', '.join(findings)}")


async def doctor() -> None:
    report, settings = _Report(), None
    with report.checking("Settings") as findings:
        settings = load_settings()
        _check_spelling()
        _check_metrics_host(settings)
        findings.append("all valid")
    if settings:
        set_up_logging(settings)
        with report.checking("Database") as findings:
            findings.append(await _database_state(settings))
        await _check_discord(report, settings)
    if report.faults:
        raise HostError("Fix each FAULT above, then run the doctor again.")


def _check_spelling() -> None:
    if misspelt := misspelt_settings():
        fixes = ", ".join(f"{typed} to {meant}" for typed, meant in misspelt.items())
        raise HostError(f".env has a name that the bot ignores; correct {fixes}.")


def _check_metrics_host(settings: Settings) -> None:
    """The port is left alone, as a running bot would hold it."""
    host = settings.metrics_host
    if settings.metrics_port:
        try:
            with socket.socket(socket.AF_INET if host.version == 4 else socket.AF_INET6) as probe:
                probe.bind((str(host), 0))
        except OSError:
            raise HostError(f"{host} is not an address of this machine; change METRICS_HOST.") from None


async def _database_state(settings: Settings) -> str:
    location = locate(settings.database_url.get_secret_value())
    if isinstance(location, SqliteFile):
        require_recent_sqlite()
    if isinstance(location, SqliteFile) and not os.access(location.path, os.F_OK):
        folder = location.path.parent
        if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
            raise HostError(f"Cannot create the database {location}; {location.advice}.")
        return f"{location} will be created at the first start"
    async with connected(location, as_is=True) as database:
        with advising(location), suppress(_Undo):
            async with database.transaction() as transaction:
                version = await writable_version(transaction)
                raise _Undo
    if version == len(bundled_migrations()):
        return f"{location} is writable and up to date"
    to_come = "backed up and migrated" if version else "set up"
    return f"{location} is writable, and will be {to_come} at the next start"


async def _check_discord(report: _Report, settings: Settings) -> None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with report.checking("Token") as findings:
            await log_in(client, settings.require_token(), settings)
            findings.append(f"accepted for {client.user}")
        if client.application is None:
            return
        with report.checking("Application") as findings:
            _check_portal(client.application)
            findings.append("takes commands and invitations")
        if _installs_without_bot(client.application):
            print(f"note   Application: {_ADD_BOT_SCOPE}")
        if not takes_user_installs(client):
            print(f"note   Application: {_SWITCH_USER_INSTALLS_ON}")
        with report.checking("Commands") as findings:
            findings.extend(await _check_commands(client))
        print(f"\nInvite the bot to a server: {invite_link(client)}")
        once_on = "" if takes_user_installs(client) else ", once User Install is on"
        print(f"Add it to your account, to play in any chat{once_on}: {user_install_link(client)}")


def _check_portal(application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        raise HostError(
            "Discord sends commands to a web address instead of this bot; clear Interactions Endpoint URL "
            "on the application's General Information page."
        )
    if application.bot_require_code_grant:
        raise HostError(
            "The invite link will fail; turn off Requires OAuth2 Code Grant on the application's Bot page."
        )
    if application.user_integration_config and not application.guild_integration_config:
        raise HostError(
            "No server can add the bot; tick Guild Install on the application's Installation page."
        )


def _installs_without_bot(application: discord.AppInfo) -> bool:
    """With a custom install link, the default settings do not apply."""
    in_servers = application.guild_integration_config
    defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
    return defaults is not None and "bot" not in defaults.scopes and not application.custom_install_url


async def _check_commands(client: discord.Client) -> list[str]:
    with discord_advice():
        commands = await registered_commands(client)
    names = {command["name"] for command in commands}
    for problem, wrong in ("lacks", COMMAND_NAMES - names), ("has another program's", names - COMMAND_NAMES):
        if wrong:
            raise HostError(
                f"Discord {problem} {', '.join(_slashed(wrong))}; start the bot with `treasure-race run`, "
                "which registers its commands and replaces any others."
            )
    for_users = all(USER_INSTALL in command.get("integration_types", ()) for command in commands)
    if takes_user_installs(client) and not for_users:
        raise HostError("User Install is on, but the commands are not registered for it; restart the bot.")
    return _slashed(names)


def _slashed(names: Iterable[str]) -> list[str]:
    return [f"/{name}" for name in sorted(names)]
