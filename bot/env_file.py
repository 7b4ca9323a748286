"""Reads `.env` as people write it, for any shell. A line that may be a setting is used or refused."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from bot.errors import HostError

_COMMENT = re.compile(r"#|;|//|::|rem\b", re.IGNORECASE)
_CMD_QUOTING = re.compile(r'set\s+"(.*)"', re.IGNORECASE)
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?(\w+)\s*(?:=|:(?!//))(.*)", re.IGNORECASE)
_QUOTES = "\"'“”„‘’"
_QUOTED = re.compile(rf"\s*[{_QUOTES}](.*?)[{_QUOTES}][;,]?\s*(?:#.*)?")
_REFERENCE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
_DATABASE_ADDRESS = re.compile(r"\W*(sqlite|postgres)[\w+]*://", re.IGNORECASE)


class Entry(NamedTuple):
    value: str
    line: int


def read_env_file(path: Path, settings: Collection[str]) -> dict[str, Entry]:
    """Every name in it, in capitals, with its last value. Only `settings` are held to the rules."""
    entries: dict[str, Entry] = {}
    names = "|".join(settings)
    for number, typed in enumerate(_text_of(path).splitlines(), 1):
        line = typed.strip()
        if _COMMENT.match(line):
            continue
        if quoted := _CMD_QUOTING.fullmatch(line):
            line = quoted[1]
        assignment = _ASSIGNMENT.fullmatch(line)
        if not assignment:
            if _may_be_a_setting(line, names):
                raise _fault(number, "cannot be read; write it as NAME=value, or start it with # to skip it")
            continue
        name = assignment[1].upper()
        value = plain_value(assignment[2])
        if second := re.search(rf"({names})\s*=", value):
            raise _fault(number, f"runs on into {second[1]}; give each setting a line of its own")
        value = _expanded(value, entries)
        if name in settings and _REFERENCE.search(value):
            raise _fault(number, "refers to a ${NAME} that is not set; set that above it, or write the value")
        entries[name] = Entry(value, number)
    return entries


def plain_value(typed: str) -> str:
    """Without quotes, spaces and a comment. A backslash is itself, as in a Windows path."""
    quoted = _QUOTED.fullmatch(typed)
    value = quoted[1] if quoted else re.split(r"\s#", typed)[0]
    return value.strip().strip(_QUOTES).strip()


def _may_be_a_setting(line: str, names: str) -> bool:
    """Whether a line names a setting, assigns to one with a space or a hyphen for `_`, or is an address."""
    loosely = names.replace("_", r"[\W_]+")
    is_named = re.search(rf"\b({names})\b|\b({loosely})\s*[=:]", line, re.IGNORECASE)
    return bool(is_named or _DATABASE_ADDRESS.match(line))


def _text_of(path: Path) -> str:
    if path.is_dir():  # a virtual environment
        return ""
    not_utf8 = HostError(".env is not UTF-8 text; save it again with the encoding UTF-8.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise not_utf8 from None
    except OSError as error:
        raise HostError(f"Cannot read .env ({error.strerror}); let this user read it.") from None
    if "\0" in text:  # PowerShell's >> adds lines in UTF-16
        raise not_utf8
    return text


def _expanded(value: str, above: dict[str, Entry]) -> str:
    """Fills in each `${NAME}` or `${NAME:-default}` that has a value."""

    def value_of(reference: re.Match[str]) -> str:
        if entry := above.get(reference[1].upper()):
            return entry.value
        return os.environ.get(reference[1], reference[0] if reference[2] is None else reference[2])

    return _REFERENCE.sub(value_of, value)


def _fault(line: int, problem: str) -> HostError:
    """The line itself is left out, as it may hold a secret."""
    return HostError(f"Line {line} of .env {problem}.")
