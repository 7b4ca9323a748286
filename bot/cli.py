"""The `treasure-race` command."""

import argparse
import asyncio
import sys
from importlib.metadata import version

from bot.errors import HostError
from bot.hosting.data import backup, copy_db
from bot.hosting.doctor import doctor
from bot.logs import set_up_logging
from bot.service import serve
from bot.settings import load_settings
from bot.storage.location import typed_path
from bot.tuning import run_tuned


def _run(_options: argparse.Namespace) -> None:
    settings = load_settings()
    set_up_logging(settings)
    run_tuned(serve(settings))


def _demo(options: argparse.Namespace) -> None:
    from bot.demo.main import run_demo  # here, so that `run` never loads the offline Discord

    asyncio.run(run_demo(options.port, open_browser=not options.no_browser))


def _doctor(_options: argparse.Namespace) -> None:
    asyncio.run(doctor())


def _backup(options: argparse.Namespace) -> None:
    asyncio.run(backup(load_settings().database_url.get_secret_value(), options.file))


def _copy_db(options: argparse.Namespace) -> None:
    asyncio.run(copy_db(options.source, options.target))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; use a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="treasure-race", description="Emoji races for Discord.")
    parser.add_argument("--version", action="version", version=version("treasure-race"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="start the bot").set_defaults(command=_run)

    demo = commands.add_parser("demo", help="play in a browser, with no Discord and no token")
    demo.add_argument(
        "--port", type=_port, default=8765, metavar="N", help="default 8765; 0 picks a free one"
    )
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)

    commands.add_parser("doctor", help="check the settings, token, database and commands").set_defaults(
        command=_doctor
    )

    backing_up = commands.add_parser("backup", help="copy the database to a new file, even while races run")
    backing_up.add_argument("file", type=typed_path, metavar="FILE")
    backing_up.set_defaults(command=_backup)

    copying = commands.add_parser("copy-db", help="copy all data into an empty database, such as PostgreSQL")
    copying.add_argument("source", metavar="FROM", help="a database URL, or an SQLite file")
    copying.add_argument("target", metavar="TO", help="the same; it must hold no data")
    copying.set_defaults(command=_copy_db)
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
    except KeyboardInterrupt:
        sys.exit(130)  # a running bot catches Ctrl-C itself, so this is work cut short
    except HostError as error:
        sys.exit(str(error))
