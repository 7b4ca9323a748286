"""The limits that Discord documents for messages, suggestions and commands.

Each function yields the ways in which one part of a request breaks them. `at` is that part's place in the
body, such as `data.embeds.0`.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from discord import Locale

from bot.views.frame import Json

_ROW, _BUTTON, _TEXT_SELECT = 1, 2, 3
_LINK_STYLE = 5
_SUBCOMMAND, _GROUP = 1, 2
_MESSAGE_ANSWERS, _CHOICES_ANSWER = (4, 7), 8
_MESSAGE_ROUTE = re.compile(r"/webhooks/\d+/[^/]+$|/messages(/[^/]+)?$")
_LOCALES = {locale.value for locale in Locale}


class Breach(NamedTuple):
    at: str
    reason: str


Breaches = Iterator[Breach]


def breaches_in(method: str, path: str, body: Any) -> list[Breach]:
    if method == "PUT" and path.endswith("/commands"):
        found = _commands(body)
    elif method == "POST" and path.endswith("/callback"):
        found = _answer(body)
    elif method in ("POST", "PATCH") and _MESSAGE_ROUTE.search(path):
        found = _message("", body)
    else:
        return []
    return [Breach(at.lstrip("."), reason) for at, reason in found]


def is_empty(message: Json, files: Collection[str]) -> bool:
    """This is judged on the whole message, as an edit keeps what it does not mention."""
    text = (message.get("content") or "").strip()
    return not (text or message.get("embeds") or message.get("components") or files)


def _answer(body: Json) -> Breaches:
    data = body.get("data") or {}
    if body["type"] in _MESSAGE_ANSWERS:
        yield from _message("data", data)
    elif body["type"] == _CHOICES_ANSWER:
        yield from _choices("data", data)


def _message(at: str, message: Json) -> Breaches:
    yield from _length(at, message, "content", 0, 2000)
    yield from _length(at, message, "nonce", 0, 25)
    yield from _length(at, message, "embeds", 0, 10)
    yield from _length(at, message, "components", 0, 5)
    yield from _length(at, message, "attachments", 0, 10)
    for place, embed in _each(at, message, "embeds"):
        yield from _embed(place, embed)
    if sum(map(_embed_size, message.get("embeds") or ())) > 6000:
        yield Breach(f"{at}.embeds", "Together they may hold 6000 characters.")
    custom_ids = []
    for place, row in _each(at, message, "components"):
        yield from _row(place, row)
        custom_ids += [part["custom_id"] for part in row.get("components", ()) if "custom_id" in part]
    yield from _distinct(f"{at}.components", custom_ids)
    for place, attachment in _each(at, message, "attachments"):
        yield from _length(place, attachment, "description", 0, 1024)
        if "filename" in attachment:
            yield from _length(place, attachment, "filename", 1, 1024)


def _embed(at: str, embed: Json) -> Breaches:
    if not (_embed_size(embed) or embed.get("image") or embed.get("thumbnail")):
        yield Breach(at, "It needs some text or a picture.")
    yield from _length(at, embed, "title", 0, 256)
    yield from _length(at, embed, "description", 0, 4096)
    yield from _length(at, embed, "fields", 0, 25)
    for place, field in _each(at, embed, "fields"):
        yield from _length(place, field, "name", 1, 256)
        yield from _length(place, field, "value", 1, 1024)
    if footer := embed.get("footer"):
        yield from _length(f"{at}.footer", footer, "text", 1, 2048)
    if author := embed.get("author"):
        yield from _length(f"{at}.author", author, "name", 1, 256)


def _embed_size(embed: Json) -> int:
    texts = [embed.get("title"), embed.get("description")]
    texts += [(embed.get("footer") or {}).get("text"), (embed.get("author") or {}).get("name")]
    texts += [field.get(part) for field in embed.get("fields") or () for part in ("name", "value")]
    return sum(len(text.strip()) for text in texts if text)


def _row(at: str, row: Json) -> Breaches:
    if row.get("type") != _ROW:
        yield Breach(at, "Buttons and selects belong in a row.")
        return
    only_buttons = all(part["type"] == _BUTTON for part in row["components"])
    yield from _length(at, row, "components", 1, 5 if only_buttons else 1)
    for place, part in _each(at, row, "components"):
        yield from _button(place, part) if part["type"] == _BUTTON else _select(place, part)


def _button(at: str, button: Json) -> Breaches:
    is_link = button["style"] == _LINK_STYLE
    needed, most, forbidden = ("url", 512, "custom_id") if is_link else ("custom_id", 100, "url")
    yield from _length(at, button, needed, 1, most)
    if forbidden in button:
        yield Breach(f"{at}.{forbidden}", "A button of this style cannot have one.")
    yield from _length(at, button, "label", 0 if button.get("emoji") else 1, 80)


def _select(at: str, select: Json) -> Breaches:
    yield from _length(at, select, "custom_id", 1, 100)
    yield from _length(at, select, "placeholder", 0, 150)
    if select["type"] != _TEXT_SELECT:
        return
    yield from _length(at, select, "options", 1, 25)
    for place, option in _each(at, select, "options"):
        yield from _length(place, option, "label", 1, 100)
        yield from _length(place, option, "value", 1, 100)
        yield from _length(place, option, "description", 0, 100)
    options = select.get("options", ())
    yield from _distinct(f"{at}.options", [option.get("value") for option in options])
    if sum(option.get("default", False) for option in options) > select.get("max_values", 1):
        yield Breach(f"{at}.options", "More are preselected than a person may choose.")


def _choices(at: str, owner: Json) -> Breaches:
    yield from _length(at, owner, "choices", 0, 25)
    for place, choice in _each(at, owner, "choices"):
        yield from _translated(place, choice, "name", 100)
        yield from _length(place, choice, "value", 1, 100)


def _commands(commands: list[Json]) -> Breaches:
    """They are all taken for slash commands."""
    yield from _length("", {"commands": commands}, "commands", 0, 100)
    yield from _distinct_names("commands", commands)
    for index, command in enumerate(commands):
        yield from _command_part(str(index), command)
        if _command_size(command) > 8000:
            yield Breach(str(index), "Its names, descriptions and values may hold 8000 characters together.")


def _command_part(at: str, part: Json) -> Breaches:
    """A command, a group, a subcommand or an option."""
    yield from _translated(at, part, "name", 32)
    yield from _translated(at, part, "description", 100)
    for name in _wordings(part, "name"):
        if name != name.lower() or not all(map(_suits_a_name, name)):
            yield Breach(f"{at}.name", f"{name!r} is not one word in lower case.")
    yield from _choices(at, part)
    if part.get("choices") and part.get("autocomplete"):
        yield Breach(f"{at}.autocomplete", "An option with choices cannot have it.")
    yield from _length(at, part, "options", 0, 25)
    options = part.get("options") or []
    yield from _distinct_names(f"{at}.options", options)
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield Breach(f"{at}.options", "The required ones must come first.")
    if len({option["type"] in (_SUBCOMMAND, _GROUP) for option in options}) > 1:
        yield Breach(f"{at}.options", "Subcommands cannot stand beside other options.")
    for place, option in _each(at, part, "options"):
        yield from _command_part(place, option)


def _suits_a_name(character: str) -> bool:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    return character in "-_'" or category[0] in "LN" or name.startswith(("DEVANAGARI", "THAI"))


def _command_size(part: Json) -> int:
    """Only the longest translation of each text counts."""
    own = sum(max(map(len, _wordings(part, key))) for key in ("name", "description", "value"))
    return own + sum(_command_size(inner) for key in ("options", "choices") for inner in part.get(key) or ())


def _distinct_names(at: str, parts: list[Json]) -> Breaches:
    """A translated name must differ from the others in its language, and from their untranslated ones."""
    translations = [part.get("name_localizations") or {} for part in parts]
    yield from _distinct(at, [part["name"] for part in parts])
    for locale in {locale for translated in translations for locale in translated}:
        names = [
            str(name)
            for part, translated in zip(parts, translations, strict=True)
            for name in {part["name"], translated.get(locale, part["name"])}
        ]
        yield from _distinct(at, names)


def _wordings(part: Json, key: str) -> list[str]:
    return [str(part.get(key, "")), *(part.get(f"{key}_localizations") or {}).values()]


def _translated(at: str, part: Json, key: str, most: int) -> Breaches:
    yield from _length(at, part, key, 1, most)
    place, translations = f"{at}.{key}_localizations", part.get(f"{key}_localizations") or {}
    for locale in translations:
        yield from _length(place, translations, locale, 1, most)
        if locale not in _LOCALES:
            yield Breach(f"{place}.{locale}", "Discord has no such locale.")


def _length(at: str, part: Json, key: str, least: int, most: int) -> Breaches:
    """Of a list, or of a text without the white space at its ends. What is missing has none."""
    value = part.get(key)
    length = 0 if value is None else len(value if isinstance(value, list | tuple) else str(value).strip())
    if not least <= length <= most:
        yield Breach(f"{at}.{key}", f"Its length is {length}, and must be from {least} to {most}.")


def _distinct(at: str, values: list[str]) -> Breaches:
    if len(set(values)) < len(values):
        yield Breach(at, f"{max(values, key=values.count)!r} is used more than once.")


def _each(at: str, part: Json, key: str) -> list[tuple[str, Json]]:
    return [(f"{at}.{key}.{index}", inner) for index, inner in enumerate(part.get(key) or ())]
