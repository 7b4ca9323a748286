"""People's names as inert text that fits one line of a phone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

import regex

from bot.language import say
from bot.models.anonymous import ANONYMOUS_NAME

MAX_WIDTH = 12
"""In ordinary letters; emoji and other wide characters count double."""
_START_WIDTH = 7
"""Of a shortened name. Many first names share their first six letters."""
_PART_WIDTH = 3
"""On each side of the gap, in a name on half a line."""

_ZERO_WIDTH_SPACE = "\u200b"
_LEFT_TO_RIGHT_MARK = "\u200e"
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian spelling and of emoji
_BLANKS = "\u2800\u303f\ufffc\U00013441\U00013442\U00016fe4\U0001d159"  # Unicode does not class them so
_UNDRAWN = regex.compile(
    rf"[[\p{{Other}}\p{{Default_Ignorable_Code_Point}}{_BLANKS}]--[\s\p{{Variation_Selector}}{_JOINERS}]]",
    regex.VERSION1,
)
"""Whatever Unicode gives no shape. A font may draw an unassigned code point as anything, or as nothing."""
_GIANTS = "\u2e3a\u2e3b\ufdfd\ua9c1\ua9c2\ua9c5\U00012219\U0001242b"  # each is as wide as a word
_MARK = rf"[\p{{Mn}}\p{{Me}}{_JOINERS}]"
_STRAY_MARKS = regex.compile(rf"(?<=^|\s|{_MARK}{{2}}){_MARK}+")
"""Those that sit on nothing, and any past the second, which would spill over the lines around."""
_MARKDOWN = re.compile(r"[\\*_~`|\[\]()<>#-]")
_LINK_OR_MENTION = re.compile(r"[@:.<](?=\S)")

_names_hidden = ContextVar("names_hidden", default=False)
names_are_hidden = _names_hidden.get


@contextmanager
def hiding_names(hidden: bool = True) -> Iterator[None]:
    """Draw frames without people's names, as when AutoMod has refused one that had them."""
    token = _names_hidden.set(hidden)
    try:
        yield
    finally:
        _names_hidden.reset(token)


def plain_name(name: str) -> str:
    """Give a person's name as a message may print it: escaped and shortened, or a stand-in."""
    if names_are_hidden():
        return _stand_in()
    if name == ANONYMOUS_NAME:
        # Translators: stands in for someone who has deleted their data. At most 12 letters, if possible.
        return say("Deleted user")
    return _inert(name) or _stand_in()


@lru_cache(maxsize=4096)
def _inert(name: str) -> str:
    text = _shorten(_visible(name))
    text = _LINK_OR_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
    return _end_left_to_right(_MARKDOWN.sub(r"\\\g<0>", text))


def _end_left_to_right(text: str) -> str:
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return text + _LEFT_TO_RIGHT_MARK  # or the numbers after it would jump in front
    return text


def unescaped_name(name: str) -> str:
    """Give a name for where Discord reads no markdown, such as a command's choices."""
    if name == ANONYMOUS_NAME:
        return plain_name(name)
    return _end_left_to_right(_shorten(_visible(name))) or _stand_in()


@lru_cache(maxsize=1024)
def short_name(name: str, among: tuple[str, ...]) -> str:
    """Cut a name to fit half a line, keeping what tells it from the other names on that board."""
    letters = _letters(name)
    start = _fitting(letters, _START_WIDTH)
    others = [one for one in map(_letters, among) if one != letters]
    lookalikes = [one for one in others if _fitting(one, _START_WIDTH) == start]
    if not lookalikes or start == letters:
        return "".join(start)
    ending = _ending(letters)
    if any(_ending(one) == ending for one in lookalikes):
        differs_at = max(_letters_in_common(letters, one) for one in lookalikes)
        ending = "".join(_fitting(letters[differs_at:], _PART_WIDTH))
    return f"{''.join(_fitting(letters, _PART_WIDTH))}…{ending.strip()}"


def _letters(name: str) -> list[str]:
    return regex.findall(r"\X", _visible(name))


def _ending(letters: list[str]) -> str:
    return "".join(reversed(_fitting(reversed(letters), _PART_WIDTH)))


def _letters_in_common(one: list[str], other: list[str]) -> int:
    """Count the letters with which both start."""
    count = 0
    while count < min(len(one), len(other)) and one[count] == other[count]:
        count += 1
    return count


def _stand_in() -> str:
    # Translators: stands in for a name that cannot be shown.
    return say("Racer")


def _is_mark(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) in ("Mn", "Me")


def _visible(name: str) -> str:
    return " ".join(_STRAY_MARKS.sub("", _UNDRAWN.sub("", name)).split())


def _width(character: str) -> int:
    if character in _GIANTS:
        return MAX_WIDTH
    if _is_mark(character):
        return int(character == "\ufe0f")  # it turns the character before it into an emoji
    is_wide = unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So"
    return 2 if is_wide or character in "MW@" else 1


def _shorten(text: str) -> str:
    """Cuts out the middle, as long names that start alike mostly differ in a surname or a number."""
    if sum(map(_width, text)) <= MAX_WIDTH:
        return text
    letters = regex.findall(r"\X", text)
    start = "".join(_fitting(letters, _START_WIDTH)).rstrip(_JOINERS + " ")
    end = _fitting(reversed(letters), MAX_WIDTH - 1 - sum(map(_width, start)))
    return f"{start}…{''.join(reversed(end)).lstrip()}"


def _fitting(letters: Iterable[str], room: int) -> list[str]:
    kept = []
    for letter in letters:
        room -= sum(map(_width, letter))
        if room < 0:
            break
        kept.append(letter)
    return kept
