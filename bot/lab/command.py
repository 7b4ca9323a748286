"""Plays the games that were asked for, and reports on them."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from bot.errors import HostError
from bot.lab.levels import Level, generated_level, read_level
from bot.lab.player import Player
from bot.lab.trial import Tally, play, race_agent
from bot.views.replay.why import film_why
from game.course import Input
from game.modes import DEFAULT_MODE, agent_rng

LOSSES_LISTED = 3
"""For each row of the table."""


@dataclass(frozen=True, slots=True)
class Request:
    files: Sequence[Path]
    mode: str | None
    difficulty: str
    seeds: range
    """One for each game on a level."""
    player: Player | None
    gif: Path | None


def run_trials(request: Request) -> None:
    """All that can be refused is refused before the first game."""
    levels = [read_level(path, request.mode) for path in dict.fromkeys(request.files)]
    if request.gif:
        _check_gif_path(request.gif)
    if request.player:
        request.player.load()
    tallies: defaultdict[tuple[str, str], Tally] = defaultdict(Tally)
    total = len(request.seeds) * max(1, len(levels))
    seconds_apart = 0.1 if sys.stderr.isatty() else 5  # a log keeps every update
    with tqdm(total=total, unit="game", leave=False, mininterval=seconds_apart) as progress:
        for level, seed in _games(request, levels):
            ours = play(level.new_game(seed), race_agent(level, request.difficulty, seed))
            tallies[level.name, f"agent ({request.difficulty})"].results.append(ours)
            if player := request.player:
                place = f"{level.name}, {_game_name(request.seeds, seed)}"
                tallies[level.name, player.name].results.append(
                    player.play(level.new_game(seed), seed, place)
                )
            progress.update()
    print("\n".join([*_table(tallies), *_losses(tallies, request.seeds)]))
    if request.gif:
        level, seed = next(_games(request, levels))
        _write_gif(request.gif, level, request.difficulty, seed)
        print(f"Wrote the agent's first game to {request.gif}.")


def _games(request: Request, levels: Sequence[Level]) -> Iterator[tuple[Level, int]]:
    if levels:
        return ((level, seed) for level in levels for seed in request.seeds)
    return ((generated_level(request.mode or DEFAULT_MODE, seed), seed) for seed in request.seeds)


def _game_name(seeds: range, seed: int) -> str:
    return f"game {seeds.index(seed) + 1} (seed {seed})"


def _table(tallies: dict[tuple[str, str], Tally]) -> Iterator[str]:
    rows = [("Course", "Player", "Wins", "Turns a win", "Decision p50", "Decision p99")]
    for (course, player), tally in tallies.items():
        wins = f"{tally.wins}/{len(tally.results)}"
        turns = "-" if tally.mean_turns is None else f"{tally.mean_turns:.1f}"
        usual, slow = (f"{tally.decision_ms(rank):.2f} ms" for rank in (50, 99))
        rows.append((course, player, wins, turns, usual, slow))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>>>", widths, strict=True)
        )


def _losses(tallies: dict[tuple[str, str], Tally], seeds: range) -> Iterator[str]:
    for (course, player), tally in tallies.items():
        lost = [(seed, one.loss) for seed, one in zip(seeds, tally.results, strict=True) if one.loss]
        for seed, loss in lost[:LOSSES_LISTED]:
            yield f"{course}, {_game_name(seeds, seed)}: {player} {loss}."
        if len(lost) > LOSSES_LISTED:
            yield f"{course}: {player} lost {len(lost) - LOSSES_LISTED:,} more."


def _check_gif_path(path: Path) -> None:
    if path.suffix.lower() != ".gif":  # or `--gif *.txt` would overwrite a level
        raise HostError(f"{path}: --gif takes the name of a file to write, ending in .gif.")
    if not path.parent.is_dir():
        raise HostError(f"{path}: There is no folder {path.parent} to write it in.")


def _write_gif(path: Path, level: Level, difficulty: str, seed: int) -> None:
    turns = play(level.new_game(seed), race_agent(level, difficulty, seed)).turns
    moves = islice(level.course(seed).agent_moves(difficulty, agent_rng(seed)), turns)
    inputs = [Input(move.at_ms, move.action) for move in moves]
    try:
        path.write_bytes(film_why(level.mode, level.layout, difficulty, seed, inputs).gif)
    except OSError as error:
        raise HostError(f"{path}: {error.strerror}.") from error
