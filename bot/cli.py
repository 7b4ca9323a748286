"""The `treasure-race` command."""

import argparse
import asyncio
import io
import re
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from bot.errors import HostError
from bot.hosting.container import leave_root
from bot.hosting.data import backup, copy_db
from bot.hosting.disk import require_lasting_disk
from bot.hosting.doctor import doctor
from bot.hosting.logs import set_up_logging
from bot.hosting.tuning import run_tuned
from bot.service import serve
from bot.settings import load_settings
from bot.storage.database_location import locate, typed_path
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import BOTTOM_LEVEL, TOP_LEVEL, level_of
from game.level import SEED_DIGITS
from game.modes import ALL_MODES, DEFAULT_MODE

MAX_GAMES, MAX_TIMEOUT_S = 10_000, 3600


def _run(_options: argparse.Namespace) -> None:
    settings = load_settings()
    require_lasting_disk(locate(settings.database_url.get_secret_value()))
    set_up_logging(settings)
    run_tuned(serve(settings))


def _demo(options: argparse.Namespace) -> None:
    from bot.demo.main import run_demo  # here, so that `run` never loads the offline Discord

    asyncio.run(run_demo(options.port, open_browser=not options.no_browser))


def _agent(options: argparse.Namespace) -> None:
    from bot.lab.command import Request, run_trials  # here, so that `run` never loads what runs users' code

    run_trials(
        Request(
            files=options.levels,
            mode=options.mode,
            difficulty=options.difficulty,
            games=options.games,
            first_seed=options.seed,
            player=options.player,
            timeout_s=options.timeout,
            gif=options.gif,
            export=options.export,
        )
    )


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


def _count_up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"use a whole number from 1 to {most}, not {text!r}")
        return int(text)

    return count


def _seed(text: str) -> int:
    if not re.fullmatch(rf"-?[0-9]{{1,{SEED_DIGITS - 1}}}", text):  # later games count on from it
        raise argparse.ArgumentTypeError(f"use a whole number of at most {SEED_DIGITS - 1} digits")
    return int(text)


def _difficulty(text: str) -> str:
    key = f"level {text}" if text.isdecimal() else text.lower()
    if key not in DIFFICULTY_SETTINGS and not level_of(key):
        names = ", ".join(DIFFICULTY_SETTINGS)
        raise argparse.ArgumentTypeError(
            f"use {names} or a level from {BOTTOM_LEVEL} to {TOP_LEVEL}, not {text!r}"
        )
    return key


def _player(text: str) -> tuple[Path, str]:
    file, _, name = text.rpartition(":")
    if not file or not name.isidentifier():
        raise argparse.ArgumentTypeError(f"write FILE.py:NAME, such as mine.py:act, not {text!r}")
    return typed_path(file), name


def _add_agent_arguments(agent: argparse.ArgumentParser) -> None:
    add = agent.add_argument
    add("levels", nargs="*", type=typed_path, metavar="LEVEL_FILE", help="default: generated courses")
    add(
        "--mode",
        type=str.lower,
        choices=ALL_MODES,
        help=f"default: what each file holds, or {DEFAULT_MODE}",
    )
    add("--difficulty", type=_difficulty, default="hard", metavar="D", help="a name or a level; default hard")
    add("--games", type=_count_up_to(MAX_GAMES), default=20, metavar="N", help="for each file; default 20")
    add("--seed", type=_seed, metavar="S", help="the first game's; default: the file's, or 1")
    add("--player", type=_player, metavar="FILE.py:NAME", help="your own agent, to play beside ours")
    add(
        "--timeout",
        type=_count_up_to(MAX_TIMEOUT_S),
        default=10,
        metavar="SECONDS",
        help="for each decision of your agent, and each game of ours; default 10",
    )
    add("--gif", type=typed_path, metavar="FILE", help="film the first game: your agent's, or else ours")
    add("--export", type=typed_path, metavar="FILE", help="write the first game that it won, for /challenge")
    agent.set_defaults(command=_agent)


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

    _add_agent_arguments(commands.add_parser("agent", help="watch the agent play, or try your own; no token"))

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
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows is in a code page that lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        leave_root()
        options.command(options)
    except KeyboardInterrupt:
        sys.exit(130)  # a running bot catches Ctrl-C itself, so this is work cut short
    except HostError as error:
        sys.exit(str(error))
