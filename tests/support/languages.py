"""A made-up language: English in full-width letters, with German numbers and dates."""

import re
from contextlib import contextmanager
from string import ascii_letters
from unittest.mock import patch

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.language import catalogue
from bot.language.template import TEMPLATE
from bot.views.buttons import RaceButtons

WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}


def wide(text):
    return re.sub(r"{\w+}|[^{]+", lambda part: part[0] if "{" in part[0] else part[0].translate(WIDE), text)


def messages():
    with TEMPLATE.open("rb") as template:
        return [message for message in read_po(template) if message.id]


def made_up(translate=wide):
    translated = Catalog(locale="de", fuzzy=False)
    for message in messages():
        words = tuple(map(translate, message.id)) if message.pluralizable else translate(message.id)
        translated.add(
            message.id, "d.M.y" if message.context == "date pattern" else words, context=message.context
        )
    return translated


@contextmanager
def as_german(translated, directory):
    """Meanwhile it is the only translation."""
    with (directory / "de.po").open("wb") as file:
        write_po(file, translated)
    _forget_languages()
    try:
        with patch.object(catalogue, "DIRECTORY", directory):
            yield
    finally:
        _forget_languages()


def _forget_languages():
    catalogue.language_for.cache_clear()
    catalogue.translations.cache_clear()
    RaceButtons._row.cache_clear()
