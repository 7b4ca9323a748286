"""The files that `--gif` and `--export` write."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from bot.errors import HostError
from bot.films.why import film_moves, film_why
from bot.lab.levels import read_level
from bot.modes.hunt.film import film_hunt
from game.challenge import at_hards_pace, check_file
from game.course import Input
from game.faults import LayoutError
from game.level import Level
from game.modes import agent_rng


def check_gif_path(path: Path) -> None:
    if path.suffix.lower() != ".gif":  # or `--gif *.txt` would overwrite a level
        raise HostError(f"{path}: --gif takes the name of a file to write, ending in .gif.")
    _check_folder(path)


def check_export_path(path: Path, levels: Sequence[Path]) -> None:
    """`--export *.txt` must not overwrite a level, nor a slip of the Tab key a player."""
    _check_folder(path)
    if path.exists() and (any(map(path.samefile, levels)) or not _is_an_export(path)):
        raise HostError(f"{path}: --export replaces only an earlier export that is not being played.")


def write_gif(path: Path, game: Level, difficulty: str | None) -> None:
    """A user's agent has no difficulty, and is shown at the pace that its ghost would have."""
    if difficulty is None:
        film = film_moves(game.mode, game.layout, game.seed, at_hards_pace(game))
    else:
        moves = islice(game.course().agent_moves(difficulty, agent_rng(game.seed)), len(game.moves))
        inputs = [Input(move.at_ms, move.action) for move in moves]
        film = film_why(game.mode, game.layout, difficulty, game.seed, inputs)
    _write(path, film.gif)


def write_hunt_gif(path: Path, layout: str, log: str) -> None:
    _write(path, film_hunt(layout, log))


def write_export(path: Path, game: Level) -> str:
    """Tells what `/challenge` will make of it."""
    content = str(game).encode()
    _write(path, content)
    try:
        ghost = check_file(content).ghost
    except LayoutError as error:
        return f"/challenge would refuse it. {error}"
    return f"Give it to /challenge, and its ghost will finish in {ghost[-1].at_ms / 1000:.2f} s."


def _is_an_export(path: Path) -> bool:
    try:
        return path.is_file() and bool(read_level(path).moves)
    except HostError:
        return False


def _check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise HostError(f"{path}: There is no folder {path.parent} to write it in.")


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise HostError(f"{path}: {error.strerror}.") from error
