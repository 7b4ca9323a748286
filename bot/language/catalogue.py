"""Which languages there are, and which one is being spoken."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel import Locale, localedata
from babel.messages.catalog import Catalog

from bot.language.checking import Translations, read_checked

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
    """A file that is not named after a language, such as `de - Copy.po`, is passed over."""
    return [ENGLISH, *sorted(filter(localedata.exists, (path.stem for path in DIRECTORY.glob("*.po"))))]


def native_name(language: str) -> str:
    """What its speakers call it."""
    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


@cache
def language_for(locale: str) -> str:
    """The nearest language that has a catalogue, for one of Discord's locales such as `es-ES`."""
    candidates = locale.replace("-", "_"), locale.partition("-")[0]
    return next((one for one in candidates if file_of(one).is_file()), ENGLISH)


@cache
def translations(language: str) -> Translations:
    return Translations(Catalog(), []) if language == ENGLISH else read_checked(file_of(language))


def file_of(language: str) -> Path:
    return DIRECTORY / f"{language}.po"


def catalogue_faults() -> list[str]:
    return [fault for language in languages() for fault in translations(language).faults]
