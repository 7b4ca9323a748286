"""The `treasure-race` command."""

import argparse
import asyncio
import sys
from contextlib import suppress
from importlib.metadata import version

from bot.errors import HostError
from bot.logs import set_up_logging
from bot.service import serve
from bot.settings import load_settings


def _run(_options: argparse.Namespace) -> None:
    settings = load_settings()
    set_up_logging(settings)
    asyncio.run(serve(settings))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="treasure-race", description="Emoji races for Discord.")
    parser.add_argument("--version", action="version", version=version("treasure-race"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="start the bot").set_defaults(command=_run)
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        with suppress(KeyboardInterrupt):
            options.command(options)
    except HostError as error:
        sys.exit(str(error))
