"""`python -m bot.language.update` remakes the template, and brings every `.po` file into line with it."""

from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po, write_po

from bot.language.catalogue import DIRECTORY
from bot.language.template import collect, write_template


def needs_translator(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return message.fuzzy or not all(forms)


def update(path: Path) -> int:
    """Tells how many messages now need a translator. A reworded one keeps its translation, marked fuzzy."""
    with path.open("rb") as file:
        catalogue = read_po(file, locale=path.stem, abort_invalid=True)
    catalogue.update(collect(), update_creation_date=False)
    catalogue.fuzzy = False
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True, include_lineno=False)
    return sum(needs_translator(message) for message in catalogue if message.id)


if __name__ == "__main__":
    write_template()
    for translation in sorted(DIRECTORY.glob("*.po")):
        print(f"{translation.name}: {update(translation)} to translate")
