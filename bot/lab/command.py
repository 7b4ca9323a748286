"""Plays the games that were asked for, and reports on them."""

import sys
from collections.abc import Iterator, Mapping, Sized
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from bot.errors import HostError
from bot.lab.contestants import Contestant, OurAgent, UsersAgent, agent_name
from bot.lab.hunt_report import HuntReport
from bot.lab.hunters import PLAYERS_SEAT, HuntResult, SimulatedHunter, UsersHunter
from bot.lab.levels import generated_level, read_level
from bot.lab.outputs import check_export_path, check_gif_path, write_export, write_gif, write_hunt_gif
from bot.lab.player import Player
from bot.lab.report import Report
from bot.lab.trial import Result
from game.hunt import HUNT
from game.hunt.generator import generate_board
from game.level import DEFAULT_SEED, Level
from game.modes import DEFAULT_MODE
from game.race import AGENT_SEAT


@dataclass(frozen=True, slots=True)
class Request:
    files: list[Path]
    mode: str | None
    difficulty: str
    games: int
    """On each level."""
    first_seed: int | None
    player: tuple[Path, str] | None
    timeout_s: float
    gif: Path | None
    export: Path | None


def run_trials(request: Request) -> None:
    """All that can be refused is refused before the first game."""
    if request.gif:
        check_gif_path(request.gif)
    if request.mode == HUNT:
        _run_hunts(request)
    else:
        _run_races(request)


def _run_races(request: Request) -> None:
    levels = {path: read_level(path, request.mode) for path in request.files}
    if request.export:
        check_export_path(request.export, request.files)
    contestants: list[Contestant[Result]] = [OurAgent(request.difficulty, request.timeout_s)]
    if request.player:
        contestants.append(UsersAgent(*request.player, request.timeout_s))
    report, total, star = Report(), request.games * max(1, len(levels)), contestants[-1].name
    with _printed_at_the_end(report, total):
        first, first_won = _play_all(contestants, _games(request, levels), total, report)
    if request.gif:
        write_gif(request.gif, first, None if request.player else request.difficulty)
        print(f"Wrote the first game of {star} to {request.gif}.")
    if request.export:
        if first_won is None:
            raise HostError(f"{request.export} was not written, as {star} won no game.")
        verdict = write_export(request.export, first_won)
        print(f"Wrote the first win of {star}, with seed {first_won.seed}, to {request.export}. {verdict}")


def _run_hunts(request: Request) -> None:
    if request.files:
        raise HostError(f"{request.files[0]}: Hunts are played on generated boards; choose one with --seed.")
    if request.export:
        raise HostError("--export writes a file for /challenge, which has no hunts; use --gif to keep one.")
    hunter: Contestant[HuntResult] = SimulatedHunter(request.difficulty, request.timeout_s)
    if request.player:
        path, name = request.player
        hunter = UsersHunter(path, name, request.timeout_s, request.difficulty)
    report = HuntReport(agent_name(request.difficulty), hunter.name)
    first = None
    with _printed_at_the_end(report, request.games), Player(hunter) as player:
        player.load()
        with _progress_bar(request.games) as progress:
            for game, seed in _seeds(request, DEFAULT_SEED):
                layout = str(generate_board(seed, [AGENT_SEAT, PLAYERS_SEAT]))
                result = player.play(Level(HUNT, layout, seed), f"generated hunt, {game}")
                report.add(game, result)
                first = first or (layout, result.log)
                progress.update()
    if request.gif and first:
        layout, log = first
        write_hunt_gif(request.gif, layout, log)
        print(f"Wrote the first game to {request.gif}, with {hunter.name} as the fox.")


@contextmanager
def _printed_at_the_end(report: Sized, total: int) -> Iterator[None]:
    """Print the report however the games end, so that Ctrl-C or a late fault does not cost those so far."""
    try:
        yield
    finally:
        if report:
            print(report)
            if len(report) < total:
                print(f"Stopped after {len(report):,} of {total:,} games.")


def _progress_bar(total: int) -> "tqdm[NoReturn]":
    seconds_apart = 0.1 if sys.stderr.isatty() else 5  # a log keeps every update
    return tqdm(total=total, unit="game", leave=False, mininterval=seconds_apart)


def _seeds(request: Request, default: int) -> Iterator[tuple[str, int]]:
    """Give each game's name and seed."""
    first = default if request.first_seed is None else request.first_seed
    return ((f"game {index + 1} (seed {first + index})", first + index) for index in range(request.games))


def _play_all(
    contestants: list[Contestant[Result]], games: Iterator[tuple[str, str, Level]], total: int, report: Report
) -> tuple[Level, Level | None]:
    """Returns the last contestant's first game and first win, each with its moves."""
    first = first_won = None
    with ExitStack() as stack:
        players = [stack.enter_context(Player(contestant)) for contestant in contestants]
        for player in players:
            player.load()
        progress = stack.enter_context(_progress_bar(total))
        for course, game, level in games:
            results = {player.name: player.play(level, f"{course}, {game}") for player in players}
            report.add(course, game, results)
            result = results[players[-1].name]
            played = replace(level, moves=result.moves)
            first, first_won = first or played, first_won or (None if result.loss else played)
            progress.update()
    assert first
    return first, first_won


def _games(request: Request, levels: Mapping[Path, Level]) -> Iterator[tuple[str, str, Level]]:
    """Each with the names of its course and of itself."""
    for path, level in levels.items():
        for game, seed in _seeds(request, level.seed):
            yield str(path), game, replace(level, seed=seed, moves=())
    if not levels:
        mode = request.mode or DEFAULT_MODE
        for game, seed in _seeds(request, DEFAULT_SEED):
            yield f"generated {mode}", game, generated_level(mode, seed)
