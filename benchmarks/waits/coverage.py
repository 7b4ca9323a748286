"""Holds the benchmark to all that the bot has registered."""

from bot.client import TreasureRace
from bot.settings import Settings

SUBCOMMAND = 1


def _commands_under(prefix, options):
    """Yield a command or its subcommands, and each of their options that suggests values."""
    subcommands = [one for one in options if one["type"] == SUBCOMMAND]
    for one in subcommands:
        yield from _commands_under(f"{prefix} {one['name']}", one.get("options", []))
    if not subcommands:
        yield prefix
        yield from (f"{prefix} {one['name']}" for one in options if one.get("autocomplete"))


def check_all_were_timed(commands, used):
    """Raise AssertionError unless `used` has each of Discord's `commands`, and each route of buttons."""
    registered = set(TreasureRace(Settings(), database=None).context.buttons.handlers)
    for name, command in commands.items():
        registered.update(_commands_under(f"/{name}", command.get("options", [])))
    assert registered <= used, f"Nothing times {', '.join(sorted(registered - used))}"
