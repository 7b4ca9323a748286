"""Reads a `.po` file that a host may have edited, and leaves out whatever would break a screen."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from datetime import date
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter

from babel.dates import format_date
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

_COMMENT_OR_QUOTED = re.compile(rb'|#.*|(msg\S+ +)?".*"')


class Translations(GNUTranslations):
    """Compiled in memory, so that an install needs no build step."""

    def __init__(self, catalogue: Catalog, faults: list[str]) -> None:
        compiled = io.BytesIO()
        write_mo(compiled, catalogue)
        compiled.seek(0)
        super().__init__(compiled)
        self.translate = cache(self.gettext)  # every frame asks for the same few
        self.faults = faults
        """A sentence for the host about each thing that was left out."""


def read_checked(path: Path) -> Translations:
    line_number = 1

    def lines() -> Iterator[bytes]:
        nonlocal line_number
        for number, line in enumerate(path.read_bytes().removeprefix(BOM_UTF8).splitlines(), 1):
            line_number = number
            yield line
            # Babel cuts a character off each end, whether or not it is a quotation mark.
            if not _COMMENT_OR_QUOTED.fullmatch(line.strip()):
                raise ValueError('the text must stand between straight quotation marks, as in msgstr "text"')
        line_number = 1  # whatever fails from here on is in the header

    try:
        catalogue = read_po(lines(), locale=path.stem, abort_invalid=True)
        faults = []
        for message in [message for message in catalogue if message.id and not message.fuzzy]:
            if problem := _problem_with(message, path.stem):
                faults.append(f"{path}, line {message.lineno}: {problem}. That message shows in English.")
                catalogue.delete(message.id, message.context)
        return Translations(catalogue, faults)
    except UnicodeError:
        problem = "this is not UTF-8 text; save the file again with the encoding UTF-8"
    except Exception as error:  # Babel and gettext raise all sorts
        problem = f"this cannot be read ({re.sub(r' on [0-9]+$', '', str(error))})"
    return Translations(
        Catalog(), [f"{path}, line {line_number}: {problem}. That language shows in English."]
    )


def _problem_with(message: Message, language: str) -> str | None:
    english = [_placeholders(form) for form in _forms(message.id)]
    counted = {"{count}"} if message.pluralizable else set()  # a form may spell its number out
    allowed, needed = counted.union(*english), set.intersection(*english) - counted
    for text in filter(None, _forms(message.string)):
        try:
            used = _placeholders(text)
        except ValueError:
            return "the translation has a { or } without its partner"
        if not needed <= used <= allowed:
            return f"the translation has {_listed(used)}, and the English has {_listed(allowed)}"
        if text.isspace():
            return "the translation is only spaces"
        if message.context == "date pattern":
            try:
                format_date(date(2026, 2, 3), text, language)
            except (AttributeError, LookupError, NotImplementedError, ValueError):
                return "the translation is not a pattern for a date, such as d MMM y"
    return None


def _forms(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [words] if isinstance(words, str) else list(words or ())


def _placeholders(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _listed(placeholders: set[str]) -> str:
    return " ".join(sorted(placeholders)) or "no placeholder"
