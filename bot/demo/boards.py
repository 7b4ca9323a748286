"""Which message is a person's board: the one that their keys press and their screen keeps in sight."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.demo.offline.world import Message, Person
from bot.views.buttons import ARROWS, RACE_ROUTE, Command


class _RaceButton(NamedTuple):
    race: str
    action: str


class Board(NamedTuple):
    message_id: int
    live: bool
    """Whether its race is still to be decided."""


class Boards:
    """A person follows the race that they last opened or pressed a button of, and its later rounds."""

    def __init__(self) -> None:
        self._race_of_message: dict[int, str] = {}
        self._public_message_of_race: dict[str, int] = {}
        self._race_of_person: dict[Person, str] = {}
        self._wanting_a_rematch: set[Person] = set()

    def note_change(self, message: Message) -> None:
        if not (buttons := _race_buttons(message)):
            return
        race, before = buttons[0].race, self._race_of_message.get(message.id)
        self._race_of_message[message.id] = race
        if before is None or (message.private and race != before):
            self._follow(message.origin.person, race)
        if not message.private:
            self._public_message_of_race[race] = message.id
            for person in list(self._wanting_a_rematch):
                if _is_live(message) and _names(message, person):
                    self._follow(person, race)

    def note_tap(self, person: Person, custom_id: str) -> None:
        if not (button := _parse(custom_id)):
            return
        if button.action == Command.REMATCH:
            # It bears the old race's id, and may open a lobby, join one elsewhere or be refused.
            self._wanting_a_rematch.add(person)
        else:
            self._follow(person, button.race)

    def of(self, person: Person, in_sight: Iterable[Message]) -> Board | None:
        race = self._race_of_person.get(person, "")
        if race in self._public_message_of_race:  # a series may have moved that message to a later round
            race = self._race_of_message[self._public_message_of_race[race]]
        messages = [message for message in in_sight if self._race_of_message.get(message.id) == race]
        if not messages:
            return None
        board = max(messages, key=_rank)
        return Board(board.id, _is_live(board))

    def _follow(self, person: Person, race: str) -> None:
        self._race_of_person[person] = race
        self._wanting_a_rematch.discard(person)


def _rank(message: Message) -> tuple[bool, bool, int]:
    """A racer's own board comes before the race's message for as long as it has arrows, and only then."""
    steers = _is_live(message) and any(button.action in ARROWS for button in _race_buttons(message))
    return steers, message.private == steers, message.id


def _is_live(message: Message) -> bool:
    actions = [button.action for button in _race_buttons(message)]
    return bool(actions) and Command.REMATCH not in actions


def _names(message: Message, person: Person) -> bool:
    embeds = message.body.get("embeds", [])
    texts = [embed.get("description", "") for embed in embeds]
    texts += [field["value"] for embed in embeds for field in embed.get("fields", [])]
    return any(re.search(rf"\b{re.escape(person.name)}\b", text) for text in texts)


def _race_buttons(message: Message) -> list[_RaceButton]:
    parts = [part for row in message.body.get("components", []) for part in row["components"]]
    return [button for part in parts if (button := _parse(part.get("custom_id", "")))]


def _parse(custom_id: str) -> _RaceButton | None:
    match custom_id.split(":"):
        case [route, race, *_, action] if route == RACE_ROUTE:
            return _RaceButton(race, action)
    return None
