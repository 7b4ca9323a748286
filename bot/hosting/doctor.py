"""`treasure-race doctor`: checks all that `run` needs, without joining the gateway or changing any data."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import discord
from discord import app_commands

from bot.client import COMMAND_NAMES
from bot.connecting import discord_advice, invite_link, log_in
from bot.errors import HostError
from bot.logs import set_up_logging
from bot.settings import Settings, load_settings
from bot.storage.location import SqliteFile, advising, connected, locate
from bot.storage.schema import bundled_migrations, writable_version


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
        findings.append("all valid")
    if settings:
        set_up_logging(settings)
        with report.checking("Database") as findings:
            findings.append(await _database_state(settings))
        await _check_discord(report, settings)
    if report.faults:
        raise HostError("Fix each FAULT above, then run the doctor again.")


async def _database_state(settings: Settings) -> str:
    location = locate(settings.database_url.get_secret_value())
    if isinstance(location, SqliteFile) and not os.access(location.path, os.F_OK):
        folder = location.path.parent
        if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
            raise HostError(f"Cannot create the database {location}; {location.advice}.")
        return f"{location} will be created at the first start"
    async with connected(location) as database:
        with advising(location):
            async with database.maintenance() as transaction:
                version = await writable_version(transaction)
    if version == len(bundled_migrations()):
        return f"{location} is writable and up to date"
    to_come = "backed up and migrated" if version else "set up"
    return f"{location} is writable, and will be {to_come} at the next start"


async def _check_discord(report: _Report, settings: Settings) -> None:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with report.checking("Token") as findings:
            await log_in(client, settings.require_token())
            findings.append(f"accepted for {client.user}")
        if client.application is None:
            return
        with report.checking("Application") as findings:
            _check_portal(client.application)
            findings.append("takes commands and invitations")
        with report.checking("Commands") as findings:
            findings.extend(await _registered_commands(client))
        print(f"\nInvite the bot to a server: {invite_link(client)}")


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


async def _registered_commands(client: discord.Client) -> list[str]:
    with discord_advice():
        names = {command.name for command in await app_commands.CommandTree(client).fetch_commands()}
    for problem, wrong in ("lacks", COMMAND_NAMES - names), ("has another program's", names - COMMAND_NAMES):
        if wrong:
            raise HostError(
                f"Discord {problem} {', '.join(_slashed(wrong))}; start the bot with `treasure-race run`, "
                "which registers its commands and replaces any others."
            )
    return _slashed(names)


def _slashed(names: Iterable[str]) -> list[str]:
    return [f"/{name}" for name in sorted(names)]
