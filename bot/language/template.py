"""`python -m bot.language.template` remakes `messages.pot` from the source."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po

from game.course import Controls
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import LEVELS, RIVAL
from game.modes import ALL_MODES

TEMPLATE = Path(__file__).with_name("messages.pot")
_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
"""Babel's own holds the date, which would change the file every time."""


def collect() -> Catalog:
    catalogue = Catalog()
    package = Path(__file__).parents[1]
    for path in sorted(package.rglob("*.py")):
        for found in _messages_in(path.read_text(encoding="utf-8")):
            found.locations = [(path.relative_to(package.parent).as_posix(), 0)]
            catalogue[found.id] = found
    for message, comment in _messages_of_the_game():
        catalogue.add(message, auto_comments=[comment])
    return catalogue


def template_text() -> str:
    body = io.BytesIO()
    write_po(body, collect(), width=0, include_lineno=False, omit_header=True, sort_output=True)
    return _HEADER + body.getvalue().decode()


def _messages_in(source: str) -> Iterator[Message]:
    """Babel's own extractor misses calls inside f-strings before Python 3.12."""
    lines = source.splitlines()
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        hint = lines[call.lineno - 2].partition("# Translators: ")[2]
        comments = [hint] if hint else []
        match ast.unparse(call.func).rpartition(".")[2], call.args:
            case "say" | "later", [ast.Constant(str(text))]:
                yield Message(text, auto_comments=comments)
            case "say_as" | "pgettext", [ast.Constant(str(context)), ast.Constant(str(text))]:
                yield Message(text, auto_comments=comments, context=context)
            case "say_count", [ast.Constant(str(singular)), ast.Constant(str(plural)), _]:
                yield Message((singular, plural), auto_comments=comments)


def _messages_of_the_game() -> Iterator[tuple[str, str]]:
    """`game` knows no catalogue, so the views pass its labels to `say`."""
    for mode in ALL_MODES.values():
        yield mode.label, "A game mode."
    for difficulty in DIFFICULTY_SETTINGS.values():
        yield difficulty.label, "How well the agent plays."

    for difficulty in LEVELS.values():
        yield difficulty.description, "Describes the agent."
    for choice in [*ALL_MODES, *DIFFICULTY_SETTINGS, RIVAL, *map(str, Controls)]:
        yield choice, "A choice in a slash command."


def write_template() -> None:
    TEMPLATE.write_text(template_text(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_template()
