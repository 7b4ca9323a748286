"""`treasure-race doctor`: checks all that `run` needs, without joining the gateway or changing any data."""

import os
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.client import what_features_register
from bot.connecting import discord_advice, invite_link, log_in
from bot.connecting.command_sync import registered_commands
from bot.connecting.installs import USER_INSTALL, takes_user_installs, user_install_link
from bot.connecting.ownership import refuse_foreign_commands
from bot.errors import HostError
from bot.hosting.disk import require_lasting_disk
from bot.hosting.logs import set_up_logging
from bot.language import languages, time_ago
from bot.language.catalogue import catalogue_faults
from bot.models.processes import Activity
from bot.settings import Settings, load_settings
from bot.storage.activity import activity
from bot.storage.database_location import SqliteFile, advising, connected, locate
from bot.storage.schema import bundled_migrations, writable_version
from bot.storage.sqlite import require_recent_sqlite
from bot.tasks import unix_now

_ADD_BOT_SCOPE = (
    "Its Add App button installs the commands without the bot. Races work there, but the bot cannot tell "
    "whether such a server still has it, and deletes its data after 30 days without play. On the "
    "application's Installation page, add the scope `bot` under Guild Install."
)
_SWITCH_USER_INSTALLS_ON = (
    "User Install is off, so it can be played only in servers that add it. For DMs, group chats and other "
    "servers, tick User Install on the application's Installation page, and restart the bot."
)
_ANYONE_CAN_ADD = (
    "Public Bot is on, so anyone can add it, and past 100 servers Discord wants it verified. To keep it to "
    "your own servers, set Install Link to None on the Installation page, then turn Public Bot off on the "
    "Bot page."
)
_ONLY_OWNER_CAN_ADD = "Public Bot is off, so the invite link works only for the application's owner."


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
            self.fault(subject, str(fault))
        else:
            self.ok(subject, ", ".join(findings))

    def ok(self, subject: str, text: str) -> None:
        print(f"ok     {subject}: {text}")

    def note(self, subject: str, text: str) -> None:
        print(f"note   {subject}: {text}")

    def fault(self, subject: str, text: str) -> None:
        self.faults += 1
        print(f"FAULT  {subject}: {text}")


async def doctor() -> None:
    report, settings = _Report(), None
    with report.checking("Settings") as findings:
        settings = load_settings()
        _check_metrics_host(settings)
        findings.append("all valid")
    _check_languages(report)
    if settings:
        set_up_logging(settings)
        used = None
        with report.checking("Database") as findings:
            state, used = await _database_state(settings)
            findings.append(state)
        if used:
            _check_bot(report, used)
        registered = what_features_register(settings)
        for subject, check in registered.screens.doctor_checks.items():
            with report.checking(subject) as findings:
                findings.append(await check())
        await _check_discord(report, settings, registered.commands.names)
    if report.faults:
        raise HostError("Fix each FAULT above, then run the doctor again.")


def _check_metrics_host(settings: Settings) -> None:
    """The port is left alone, as a running bot would hold it."""
    host = settings.metrics_host
    if settings.metrics_port:
        try:
            with socket.socket(socket.AF_INET if host.version == 4 else socket.AF_INET6) as probe:
                probe.bind((str(host), 0))
        except OSError:
            raise HostError(f"{host} is not an address of this machine; change METRICS_HOST.") from None


def _check_languages(report: _Report) -> None:
    faults = catalogue_faults()
    for fault in faults:
        report.fault("Languages", fault)
    if not faults:
        report.ok("Languages", ", ".join(languages()))


async def _database_state(settings: Settings) -> tuple[str, Activity]:
    used = Activity(unix_now(), [], None, None)
    location = locate(settings.database_url.get_secret_value())
    require_lasting_disk(location)
    if isinstance(location, SqliteFile):
        require_recent_sqlite()
    if isinstance(location, SqliteFile) and not os.access(location.path, os.F_OK):
        folder = location.path.parent
        if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
            raise HostError(f"Cannot create the database {location}; {location.advice}.")
        return f"{location} will be created at the first start", used
    async with connected(location, as_is=True) as database:
        with advising(location), suppress(_Undo):
            async with database.transaction() as transaction:
                version = await writable_version(transaction)
                raise _Undo
        if version:
            with advising(location):
                used = await activity(database, unix_now())
    if version == len(bundled_migrations()):
        return f"{location} is writable and up to date", used
    to_come = "backed up and migrated" if version else "set up"
    return f"{location} is writable, and will be {to_come} at the next start", used


def _check_bot(report: _Report, used: Activity) -> None:
    def ago(at: int) -> str:
        return time_ago(used.at - at)

    saved = f"last saved a result {ago(used.last_save_at)}" if used.last_save_at else "no result is saved yet"
    seen_at = max((process.seen_at for process in used.running or used.processes), default=None)
    heard = f" (last heard from {ago(seen_at)})" if seen_at else ""
    if used.running:
        report.ok("Bot", f"running on this database{heard}; {saved}")
    else:
        report.note("Bot", f"not running on this database{heard}; {saved}. `treasure-race run` starts it.")


async def _check_discord(report: _Report, settings: Settings, own_names: frozenset[str]) -> None:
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
            report.note("Application", _ADD_BOT_SCOPE)
        if not takes_user_installs(client):
            report.note("Application", _SWITCH_USER_INSTALLS_ON)
        report.note("Application", _ANYONE_CAN_ADD if client.application.bot_public else _ONLY_OWNER_CAN_ADD)
        with report.checking("Commands") as findings:
            findings.extend(await _check_commands(client, settings, own_names))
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


async def _check_commands(client: discord.Client, settings: Settings, own_names: frozenset[str]) -> list[str]:
    with discord_advice():
        commands = await registered_commands(client)
    refuse_foreign_commands(commands, own_names, client.application_id, settings)
    names = {command["name"] for command in commands}
    for problem, wrong in ("lacks", own_names - names), ("still has", names - own_names):
        if wrong:
            raise HostError(
                f"Discord {problem} {', '.join(_slashed(wrong))}; start the bot with `treasure-race run`, "
                "which registers its commands and removes the rest."
            )
    for_users = all(USER_INSTALL in command.get("integration_types", ()) for command in commands)
    if takes_user_installs(client) and not for_users:
        raise HostError("User Install is on, but the commands are not registered for it; restart the bot.")
    return _slashed(names)


def _slashed(names: Iterable[str]) -> list[str]:
    return [f"/{name}" for name in sorted(names)]
