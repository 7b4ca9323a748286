"""What can be seen on a message, whichever language it is in."""

import re
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.demo.offline.world import Message, Person
from bot.language import languages, speaking
from bot.views.buttons import RACE_ROUTE
from bot.views.names import plain_name
from bot.views.words import mode_label, round_label
from game.cup import MAX_ROUNDS
from game.modes import MODES, Kind

CUP_ROUTE = "cup"


class CupButton(StrEnum):
    """How the ids of a cup's buttons end.

    Old messages keep them from ever changing. They are not imported, so that the demo runs without cups.
    """

    JOIN = "join"
    PLAY = "play"
    CHECK_IN = "check-in"
    CARD = "card"
    ARRIVE = "arrive"
    CANCEL = "cancel"


class Control(NamedTuple):
    """A button of a race or of a cup."""

    custom_id: str
    event: str
    """The id of that race or cup."""
    action: str
    cup: str = ""
    """The id of the cup that it is part of."""

    @property
    def is_a_cups_own(self) -> bool:
        return self.event == self.cup


def parse_control(custom_id: str) -> Control | None:
    match custom_id.split(":"):
        case [route, race, *_, Kind.CUP_RUN | Kind.CUP_FINAL, _, cup, action] if route == RACE_ROUTE:
            return Control(custom_id, race, action, cup)
        case [route, race, *_, action] if route == RACE_ROUTE:
            return Control(custom_id, race, action)
        case [route, cup, action] if route == CUP_ROUTE:
            return Control(custom_id, cup, action, cup)
    return None


def controls(message: Message) -> list[Control]:
    parts = [part for row in message.body.get("components", []) for part in row["components"]]
    return [control for part in parts if (control := parse_control(part.get("custom_id", "")))]


def control_for(message: Message, action: str) -> Control | None:
    return next((control for control in controls(message) if control.action == action), None)


def blocks(message: Message) -> list[str]:
    """A course is the last of them."""
    embeds = message.body.get("embeds", [])
    texts = [embed.get("description", "") for embed in embeds]
    return texts + [field["value"] for embed in embeds for field in embed.get("fields", [])]


def names(message: Message, person: Person) -> bool:
    as_shown = re.escape(plain_name(person.name))
    return any(re.search(rf"(?<!\w){as_shown}(?!\w)", text) for text in blocks(message))


def open_round(message: Message) -> int | None:
    """The round that a cup's public message says is on."""
    lines = (line for block in blocks(message) for line in block.splitlines())
    return next(filter(None, map(_rounds_by_heading().get, lines)), None)


def offers_division(message: Message) -> bool:
    """A final or a podium has Play for that alone."""
    is_past_rounds = not control_for(message, CupButton.CANCEL)
    return is_past_rounds and control_for(message, CupButton.PLAY) is not None


def cup_mode(message: Message) -> str | None:
    """The mode that the title of a cup's lobby names."""
    return _modes_by_label().get(message.body["embeds"][0]["title"].rpartition(" · ")[2])


@cache
def _rounds_by_heading() -> dict[str, int]:
    headings = {}
    for language in languages():
        with speaking(language):
            for round, rounds in combinations_with_replacement(range(1, MAX_ROUNDS + 1), 2):
                headings[f"**{round_label(round, rounds)}**"] = round
    return headings


@cache
def _modes_by_label() -> dict[str, str]:
    labels: dict[str, str] = {}
    for language in languages():
        with speaking(language):
            labels |= {mode_label(mode): mode for mode in MODES}
    return labels
