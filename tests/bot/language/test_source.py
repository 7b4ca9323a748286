"""What the source must look like for its words to reach the catalogue."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.language.template import TEMPLATE, template_text

ROOT = Path(bot.__file__).parent
SAYING = {"say": slice(0, 1), "say_as": slice(1, 2), "say_count": slice(0, 2)}
"""Each function, with where its messages are among its arguments."""
SHOWING = {"Refusal", "Frame", "Field", "Button", "Select", "Picture", "notice", "tell"}
SHOWN_FOLDERS = {"views", "features", "modes", "screens", "pictures", "films"}
TIME_ZONE_DATA = {"cities.py", "time_zones.py", "zone_names.py"}
"""These hold the names of zones and cities, which a search matches and no catalogue has."""
FOR_THE_HOST = {ROOT / "features" / "webhook" / name for name in ("doctor.py", "receiver.py", "sender.py")}
"""Their words go to the log and the doctor, which speak English."""
PROSE = re.compile(
    r"\b[A-Z][a-z]{2,}|\b(Go|No|Up)\b|\b[a-z]{2,} [a-z]{2,}\b|(^| )[a-z]{2,} | [a-z]{2,}($|[.!?…])"
)


def called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else None


def is_not_for_players(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_log = isinstance(node, ast.Call) and ast.unparse(node.func).startswith(
        ("log.", "re.", "regex.", "TypeVar", "BackgroundJob", "WallClockJob")  # a job's name is for the log
    )
    is_parameter = isinstance(node, ast.arg)  # its type may be in quotes
    is_fault = isinstance(node, ast.Raise) and called(node.exc) != "Refusal"
    is_key = isinstance(node, ast.keyword) and node.arg == "repeat_key"
    return is_docstring or is_log or is_parameter or is_fault or is_key


def plain_english(node, is_shown):
    """All prose in `SHOWN_FOLDERS` is for players. Elsewhere, that which is handed to `SHOWING` is."""
    if is_not_for_players(node):
        return
    if (
        is_shown
        and isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and PROSE.search(node.value)
    ):
        yield node.value
    children = list(ast.iter_child_nodes(node))
    if called(node) in {*SAYING, "later"}:
        children = [child for child in children if not isinstance(child, ast.Constant)]
    elif isinstance(node, ast.Dict):  # a key in lower case is a code
        children = [child for child in children if child not in node.keys or not ast.unparse(child).islower()]
    for child in children:
        yield from plain_english(child, is_shown or called(node) in SHOWING)


def said_at_import(node):
    if called(node) in SAYING:
        yield ast.unparse(node)
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from said_at_import(child)


def unfilled_placeholders(tree):
    for call in ast.walk(tree):
        if called(call) in SAYING:
            given = {keyword.arg for keyword in call.keywords}
            if called(call) == "say_count":
                given.add("count")
            for message in call.args[SAYING[called(call)]]:
                if isinstance(message, ast.Constant):
                    yield from {name for _, name, _, _ in Formatter().parse(message.value) if name} - given


def drawn_too_early(tree):
    """Who reads a frame, and so its language, is known only when it is posted. A `Drawing` waits for that."""
    for call in ast.walk(tree):
        if called(call) in {"fixed", "notice"} and called(call.args[0]) not in {None, "Frame"}:
            yield ast.unparse(call)


def faults(source, is_shown):
    tree = ast.parse(source)
    return [
        *plain_english(tree, is_shown),
        *said_at_import(tree),
        *unfilled_placeholders(tree),
        *drawn_too_early(tree),
    ]


def holds_only_shown_prose(path):
    if path in FOR_THE_HOST:
        return False
    return path.name not in TIME_ZONE_DATA and not SHOWN_FOLDERS.isdisjoint(path.relative_to(ROOT).parts)


def test_the_template_is_up_to_date():
    is_fresh = TEMPLATE.read_text(encoding="utf-8") == template_text()
    assert is_fresh, "Run `python -m bot.language.template`."


def test_no_text_bypasses_the_catalogue():
    found = {
        str(path.relative_to(ROOT)): faults(path.read_text(encoding="utf-8"), holds_only_shown_prose(path))
        for path in ROOT.rglob("*.py")
        if not path.is_relative_to(ROOT / "demo")
    }
    assert {path: texts for path, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    "source",
    [
        'raise Refusal("Not now.")',
        'Button("a:b", "Go")',
        'Frame(f"{token} leads")',
        'lambda: Frame(say(f"Hello, {name}"))',
        'lambda: say("Hello, {name}", who=name)',
        'lambda: notice(say("Done."))',
        "lambda: fixed(moved_frame())",
        'TITLE = say("Stats")',
    ],
)
def test_the_check_notices(source):
    assert faults(source, is_shown=False)
