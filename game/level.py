"""Level files: a course, and below or above it an optional section with a mode, a seed and an agent's moves.

..#
#..

mode: maze
seed: 1
moves: right, down, right
"""

import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from game.course import Controls
from game.faults import Fault, LayoutError
from game.grid import MAX_SIDE, parse_rows, place_of
from game.level_text import count_tiles, has_words, in_case_of, plain_lines, without_title
from game.modes import MODES

DEFAULT_SEED = 1
SEED_DIGITS = 18
"""So that a seed fits a database's integer."""
MOVES_IN_A_LINE = 10

_ALPHABETS = {mode.level_format.alphabet for mode in MODES.values()}
_KEYS = "mode", "seed", "moves"
_ENTRY = re.compile(rf"\s*({'|'.join(_KEYS)})\s*:\s*", re.IGNORECASE | re.ASCII)
_MOVE = re.compile(r"(?:dig\s+)?[^\s,]+", re.IGNORECASE)


class Word(NamedTuple):
    """Something that the section says, and where."""

    text: str
    line: int
    column: int

    @property
    def plain(self) -> str:
        return " ".join(self.text.lower().split())

    def refused(self, why: str, fault: Fault, allowed: tuple[str, ...] = (), limit: int = 0) -> LayoutError:
        message = f"Line {self.line}, column {self.column}: {why}"
        return LayoutError(
            message, fault, line=self.line, column=self.column, found=self.text, allowed=allowed, limit=limit
        )


@dataclass(frozen=True, slots=True)
class Level:
    mode: str
    layout: str
    seed: int
    moves: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str, mode: str | None = None, max_side: int = MAX_SIDE) -> Self:
        """It checks that the course loads, but not that it can be won, nor where the moves lead."""
        mode = mode or mode_of(text)
        course, section = _split(text)
        alphabet = MODES[mode].level_format.alphabet
        actions = MODES[mode].level_format.actions
        layout = "\n".join(parse_rows(in_case_of(alphabet, course), alphabet, max_side))
        with located_in(text):
            MODES[mode].load(layout, DEFAULT_SEED).new_run(Controls.STEP)
        moves = tuple(_one_of(actions, word, Fault.UNKNOWN_MOVE) for word in section.get("moves", []))
        return cls(mode, layout, _seed(*section["seed"]) if "seed" in section else DEFAULT_SEED, moves)

    def __str__(self) -> str:
        lines = [self.layout, "", f"mode: {self.mode}", f"seed: {self.seed}"]
        if self.moves:
            starts = range(0, len(self.moves), MOVES_IN_A_LINE)
            lines += ["moves:", ",\n".join(", ".join(self.moves[at : at + MOVES_IN_A_LINE]) for at in starts)]
        return "\n".join(lines) + "\n"

    def course(self) -> Any:
        return MODES[self.mode].load(self.layout, self.seed)


def decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        lines = f"{error.object[: error.start].decode()}?".splitlines()
        line, column = len(lines), len(lines[-1])
        message = f"Line {line}, column {column}: This is not UTF-8 text; save the level as UTF-8."
        raise LayoutError(message, Fault.NOT_UTF8, line=line, column=column) from error


def mode_of(text: str) -> str:
    """The one that the file names, or else the first whose alphabet covers most of the course, so that a
    typing slip is reported as one."""
    course, section = _split(text)
    if "mode" in section:
        return _one_of(tuple(MODES), section["mode"][0], Fault.UNKNOWN_MODE)
    return max(MODES, key=lambda mode: count_tiles(MODES[mode].level_format.alphabet, course))


def written_moves(text: str) -> list[Word]:
    return _split(text)[1].get("moves", [])


@contextmanager
def located_in(text: str) -> Iterator[None]:
    """Gives a fault in a cell its line and column in this file."""
    try:
        yield
    except LayoutError as error:
        if error.cell:
            error.line, error.column = place_of(error.cell, _split(text)[0])
        raise


def _split(text: str) -> tuple[str, dict[str, list[Word]]]:
    """The course, with every other line blank, and the section's words by their key.

    Only moves may run on over several lines.
    """
    lines = plain_lines(text, _ALPHABETS)
    course = [""] * len(lines)
    section: dict[str, list[Word]] = {}
    key = None
    has_rows = False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        entry = _ENTRY.match(line)
        is_words = has_words(line, _ALPHABETS)
        if entry and entry[1].lower() not in section:
            key = entry[1].lower()
            start = entry.end()
            value = Word(line[start:].strip(), number, start + 1)
            section[key] = _moves_in(line, number, start) if key == "moves" else [value]
        elif not entry and key == "moves" and (has_rows or is_words):
            section[key] += _moves_in(line, number, 0)
        elif not entry and (key is None or not has_rows):
            course[number - 1] = line
            key = None
            has_rows = has_rows or not is_words
        else:
            why = "below the course, write only mode:, seed: and moves:, each of them once."
            stray = Word(line.strip(), number, len(line) - len(line.lstrip()) + 1)
            raise stray.refused(why, Fault.STRAY_LINE, tuple(f"{one}:" for one in _KEYS))
    return "\n".join(without_title(course, _ALPHABETS)), section


def _moves_in(line: str, number: int, start: int) -> list[Word]:
    return [Word(move[0], number, move.start() + 1) for move in _MOVE.finditer(line, start)]


def _one_of(allowed: tuple[str, ...], word: Word, fault: Fault) -> str:
    if word.plain not in allowed:
        raise word.refused(f"{reprlib.repr(word.text)} is not one of: {', '.join(allowed)}.", fault, allowed)
    return word.plain


def _seed(word: Word) -> int:
    if not re.fullmatch(rf"-?[0-9]{{1,{SEED_DIGITS}}}", word.text):
        why = f"a seed is a whole number of at most {SEED_DIGITS} digits."
        raise word.refused(why, Fault.BAD_SEED, limit=SEED_DIGITS)
    return int(word.text)
