"""Which languages there are, and which one is being spoken."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
DIRECTORY = Path(__file__).parent
"""Holds a file for each other language, such as `de.po` or `pt_BR.po`."""

_language = ContextVar("language", default=ENGLISH)
current_language = _language.get


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Tasks that are started meanwhile keep the language. Threads of a pool and other processes do not."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in DIRECTORY.glob("*.po"))]


def native_name(language: str) -> str:
    """What its speakers call it."""
    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


@cache
def language_for(locale: str) -> str:
    """The nearest language that has a catalogue, for one of Discord's locales such as `es-ES`."""
    candidates = locale.replace("-", "_"), locale.partition("-")[0]
    return next((one for one in candidates if (DIRECTORY / f"{one}.po").is_file()), ENGLISH)


@cache
def translations(language: str) -> NullTranslations:
    """Compiled in memory, so that an install needs no build step."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = io.BytesIO()
    with (DIRECTORY / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=language))
    compiled.seek(0)
    return GNUTranslations(compiled)
