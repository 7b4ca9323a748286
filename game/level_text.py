"""Undoes what phones, chats and authors add to a level's text. Every line keeps its number."""

import re
from collections.abc import Collection

_AS_TYPED = str.maketrans({"…": "...", **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")})
"""A phone makes one character of three dots, and copying brings along characters that have no width."""
_FENCE = "```"
_OPENING_FENCE = re.compile(rf"\s*{_FENCE}(\w+)\s*")


def plain_lines(text: str, alphabets: Collection[str]) -> list[str]:
    """The lines as their author meant them, without a chat's code fence."""
    lines = []
    for line in text.translate(_AS_TYPED).splitlines():
        opening = _OPENING_FENCE.fullmatch(line)
        names_a_language = opening and has_words(opening[1], alphabets)  # or else it is a cave's first row
        lines.append("" if names_a_language else line.replace(_FENCE, " " * len(_FENCE)))
    return lines


def has_words(line: str, alphabets: Collection[str]) -> bool:
    """Whether it has letters or digits that no one mode's tiles account for."""
    letters = {one for one in line.lower() if one.isalnum()}
    return not any(letters <= set(alphabet.lower()) for alphabet in alphabets)


def without_title(lines: list[str], alphabets: Collection[str]) -> list[str]:
    """A course's lines, with any title above it blanked. What may be a mistyped first row is kept."""
    rows = [line.strip() for line in lines]
    filled = [index for index, row in enumerate(rows) if row]
    kept = list(lines)
    for index in filled[:-1]:
        row = rows[index]
        stands_apart = " " in row or not rows[index + 1]
        may_be_a_row = not stands_apart and _is_like_a_row(row, len(rows[filled[-1]]), alphabets)
        if may_be_a_row or not has_words(row, alphabets):
            break
        kept[index] = ""
    return kept


def in_case_of(alphabet: str, course: str) -> str:
    """No mode has a letter in both cases, and a phone starts each line with a capital."""
    return course.translate(str.maketrans(alphabet.swapcase(), alphabet))


def count_tiles(alphabet: str, text: str) -> int:
    return sum(map(in_case_of(alphabet, text).count, alphabet))


def _is_like_a_row(line: str, width: int, alphabets: Collection[str]) -> bool:
    is_mostly_tiles = any(count_tiles(alphabet, line) > len(line) / 2 for alphabet in alphabets)
    return len(line) == width or (is_mostly_tiles and abs(len(line) - width) == 1)
