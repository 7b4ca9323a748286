"""People's names as inert text that fits one line of a phone."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

Namer = Callable[[str], str]

MAX_WIDTH = 12
"""In ordinary letters; emoji and other wide characters count double."""

_ZERO_WIDTH_SPACE, _LEFT_TO_RIGHT_MARK = "\u200b", "\u200e"
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian spelling and of emoji
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # classed as letters or symbols, drawn as nothing
_GIANTS = "\u2e3a\u2e3b\ufdfd\ua9c1\ua9c2\ua9c5\U00012219\U0001242b"  # each is as wide as a word
_MAX_MARKS = 2  # more would spill over the lines around
_MARKDOWN = re.compile(r"[\\*_~`|\[\]()<>#-]")
_LINK_OR_MENTION = re.compile(r"[@:.<](?=\S)")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    text = _shorten("".join(_visible(" ".join(name.split()))).strip()) or no_name(name)
    text = _LINK_OR_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
    text = _MARKDOWN.sub(r"\\\g<0>", text)
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return text + _LEFT_TO_RIGHT_MARK  # or the numbers after it would jump in front
    return text


def no_name(_name: str) -> str:
    return "Racer"


def _is_mark(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) in ("Mn", "Me")


def _visible(name: str) -> Iterator[str]:
    marks = _MAX_MARKS  # none may come first
    for character in name:
        if _is_mark(character):
            marks += 1
            if marks <= _MAX_MARKS:
                yield character
        elif unicodedata.category(character) not in ("Cc", "Cf", "Cs") and character not in _BLANKS:
            marks = 0
            yield character


def _width(character: str) -> int:
    if character in _GIANTS:
        return MAX_WIDTH
    if _is_mark(character):
        return int(character == "\ufe0f")  # it turns the character before it into an emoji
    is_wide = unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So"
    return 2 if is_wide or character in "MW@" else 1


def _shorten(text: str) -> str:
    if sum(map(_width, text)) <= MAX_WIDTH:
        return text
    while sum(map(_width, text)) >= MAX_WIDTH:
        text = text[:-1]
    return text.rstrip(_JOINERS + " ") + "…"
