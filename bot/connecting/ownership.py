"""Tells this bot's commands from another program's, which registering ours would delete."""

from collections.abc import Collection, Sequence

from bot.errors import HostError
from bot.settings import Settings
from bot.views.frame import Json

EVERY_NAME = frozenset(
    {"race", "cup", "daily", "challenge", "leaderboard", "stats", "help", "privacy", "race-admin"}
)
"""Every command that Treasure Race has had. Add a new one, and keep one that a build no longer has."""

_SIGNATURES = frozenset(
    {
        "Race your friends and the agent to the treasure",
        "Today's big maze, on a private board. Your first attempt counts",
        "Hold a cup for up to 200 people: qualifying rounds, then a final",
        "Races, rating, best times and recent form in this server or chat",
        "Set up this server, and moderate its boards",
    }
)
"""Descriptions that only Treasure Race registers. A name proves nothing, as many bots have a `/help`."""

_SLASH_COMMAND = 1


def refuse_foreign_commands(
    registered: Sequence[Json], own_names: Collection[str], application_id: int | None, settings: Settings
) -> None:
    """Raise HostError if the application has another program's commands, unless the host gave them up.

    `own_names` are this build's commands, which may include some that its host has added.
    """
    foreign = _foreign(registered, own_names)
    if foreign and settings.take_over_application != application_id:
        raise HostError(
            f"DISCORD_TOKEN belongs to an application with another program's commands ({_listed(foreign)}), "
            "and running this bot would delete them. Create an application for Treasure Race at "
            "https://discord.com/developers/applications and use its token. To delete them and take "
            f"this application over, set TAKE_OVER_APPLICATION={application_id}."
        )


def _foreign(registered: Sequence[Json], own_names: Collection[str]) -> list[Json]:
    if not any(command["description"] in _SIGNATURES for command in registered):
        return list(registered)
    return [command for command in registered if command["name"] not in {*EVERY_NAME, *own_names}]


def _listed(commands: Sequence[Json]) -> str:
    return ", ".join(sorted(map(_as_shown, commands)))


def _as_shown(command: Json) -> str:
    """A command in the menu of a message or a member has no slash."""
    is_typed = command.get("type", _SLASH_COMMAND) == _SLASH_COMMAND
    return f"/{command['name']}" if is_typed else f'"{command["name"]}"'
