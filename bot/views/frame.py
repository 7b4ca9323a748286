"""One state of one message, and its form in Discord's API."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from bot.language import speaking
from bot.views.names import hiding_names

Json = dict[str, Any]


class Colour(IntEnum):
    """The stripe at an embed's edge."""

    BLUE = 0x5865F2
    GREEN = 0x3BA55D
    GOLD = 0xF0B232
    GREY = 0x80848E
    RED = 0xDA373C


class Style(IntEnum):
    """A button's colour, by Discord's number."""

    PRIMARY = 1
    SECONDARY = 2
    SUCCESS = 3
    DANGER = 4


class Button(NamedTuple):
    """A button on a message."""

    custom_id: str
    label: str = ""
    emoji: str = ""
    style: Style = Style.SECONDARY
    disabled: bool = False
    is_move: bool = False
    is_urgent: bool = False
    """Whether a tap that is ignored would cost more than one that was not meant."""

    def payload(self) -> Json:
        button: Json = {"type": 2, "style": int(self.style), "custom_id": self.custom_id}
        if self.label:
            button["label"] = self.label
        if self.emoji:
            button["emoji"] = {"name": self.emoji}
        if self.disabled:
            button["disabled"] = True
        return button


class Select(NamedTuple):
    """A drop-down menu on a message."""

    custom_id: str
    placeholder: str
    options: tuple[tuple[str, str], ...]
    """Each value with its label."""
    chosen: str

    def payload(self) -> Json:
        options = [
            {"value": value, "label": label, "default": value == self.chosen} for value, label in self.options
        ]
        return {"type": 3, "custom_id": self.custom_id, "placeholder": self.placeholder, "options": options}


class Attachment(NamedTuple):
    """A file on a message."""

    name: str
    content: bytes
    description: str = ""
    """A picture's alt text, of at most 1,024 characters."""

    def payload(self) -> Json:
        file = {"id": 0, "filename": self.name}
        return file | {"description": self.description} if self.description else file


Row = tuple[Button | Select, ...]


@lru_cache(maxsize=1024)  # a row names its race, so more would only keep those that have ended
def _row_payload(row: Row) -> Json:
    return {"type": 1, "components": [part.payload() for part in row]}


class Field(NamedTuple):
    """A titled block of an embed. Clients stop drawing a block after 199 emoji and markdown spans."""

    name: str
    value: str


@dataclass(frozen=True, slots=True)
class Frame:
    """All that a message shows: an embed if it has a title, and otherwise its body as plain text."""

    body: str
    title: str = ""
    fields: tuple[Field, ...] = ()
    footer: str = ""
    colour: Colour = Colour.BLUE
    rows: tuple[Row, ...] = ()
    attachment: Attachment | None = None
    """An embed shows it as its picture."""
    mentions: tuple[int, ...] = ()
    """The only people whom it may notify."""

    def payload(self) -> Json:
        """Give it as Discord's API takes it."""
        return {
            "content": "" if self.title else self.body,
            "embeds": [self._embed()] if self.title else [],
            "components": [_row_payload(row) for row in self.rows],
            "allowed_mentions": self._allowed_mentions(),  # every edit parses mentions afresh
            "attachments": [self.attachment.payload()] if self.attachment else [],  # or an edit keeps the old
        }

    def _allowed_mentions(self) -> Json:
        return {"parse": [], "users": list(map(str, self.mentions))} if self.mentions else {"parse": []}

    def _embed(self) -> Json:
        embed: Json = {"title": self.title, "description": self.body, "color": int(self.colour)}
        embed["fields"] = [{"name": name, "value": value, "inline": False} for name, value in self.fields]
        if self.footer:
            embed["footer"] = {"text": self.footer}
        if self.attachment:
            embed["image"] = {"url": f"attachment://{self.attachment.name}"}
        return embed


Drawing = Callable[[], Frame]
"""Draws a frame as it leaves, when its readers' language is known, and again if AutoMod refuses its names."""


def in_language(language: str, drawing: Drawing) -> Drawing:
    """Make a drawing speak one language, whoever is being served."""

    def draw() -> Frame:
        with speaking(language):
            return drawing()

    return draw


def without_names(drawing: Drawing) -> Frame:
    """Draw a frame again after AutoMod has refused it."""
    with hiding_names():
        return drawing()


def fixed(frame: Frame) -> Drawing:
    """Make a drawing of a frame that is in the right language already, such as a private answer."""
    return lambda: frame


def notice(text: str) -> Drawing:
    """Make a drawing of one line of text."""
    return fixed(Frame(text))
