"""Plays the games that were asked for, and reports on them."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from bot.errors import HostError
from bot.lab.contestants import Contestant, OurAgent, UsersAgent
from bot.lab.levels import generated_level, read_level
from bot.lab.outputs import check_export_path, check_gif_path, write_export, write_gif
from bot.lab.player import Player
from bot.lab.report import Report
from game.level import DEFAULT_SEED, Level
from game.modes import DEFAULT_MODE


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
    levels = {path: read_level(path, request.mode) for path in request.files}
    if request.gif:
        check_gif_path(request.gif)
    if request.export:
        check_export_path(request.export, request.files)
    contestants: list[Contestant] = [OurAgent(request.difficulty, request.timeout_s)]
    if request.player:
        contestants.append(UsersAgent(*request.player, request.timeout_s))
    report, total, star = Report(), request.games * max(1, len(levels)), contestants[-1].name
    try:
        first, first_won = _play_all(contestants, _games(request, levels), total, report)
    finally:  # Ctrl-C, or a fault in a late game, does not cost the games so far
        if report:
            print(
                report
                if len(report) == total
                else f"{report}\nStopped after {len(report):,} of {total:,} games."
            )
    if request.gif:
        write_gif(request.gif, first, None if request.player else request.difficulty)
        print(f"Wrote the first game of {star} to {request.gif}.")
    if request.export:
        if first_won is None:
            raise HostError(f"{request.export} was not written, as {star} won no game.")
        verdict = write_export(request.export, first_won)
        print(f"Wrote the first win of {star}, with seed {first_won.seed}, to {request.export}. {verdict}")


def _play_all(
    contestants: list[Contestant], games: Iterator[tuple[str, str, Level]], total: int, report: Report
) -> tuple[Level, Level | None]:
    """Returns the last contestant's first game and first win, each with its moves."""
    first = first_won = None
    with ExitStack() as stack:
        players = [stack.enter_context(Player(contestant)) for contestant in contestants]
        for player in players:
            player.load()
        seconds_apart = 0.1 if sys.stderr.isatty() else 5  # a log keeps every update
        progress = stack.enter_context(tqdm(total=total, unit="game", leave=False, mininterval=seconds_apart))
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

    def seeds(own: int) -> Iterator[tuple[str, int]]:
        first = own if request.first_seed is None else request.first_seed
        return ((f"game {index + 1} (seed {first + index})", first + index) for index in range(request.games))

    for path, level in levels.items():
        for game, seed in seeds(level.seed):
            yield str(path), game, replace(level, seed=seed, moves=())
    if not levels:
        mode = request.mode or DEFAULT_MODE
        for game, seed in seeds(DEFAULT_SEED):
            yield f"generated {mode}", game, generated_level(mode, seed)
