"""Which message is a person's board: the one that their keys press and their screen keeps in sight."""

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
    """A person follows the race that they last opened or pressed a button of, and never another."""

    def __init__(self) -> None:
        self._race_of_message: dict[int, str] = {}
        self._race_of_person: dict[Person, str] = {}

    def note_change(self, message: Message) -> None:
        if not (buttons := _race_buttons(message)):
            return
        race, before = buttons[0].race, self._race_of_message.get(message.id)
        self._race_of_message[message.id] = race
        if before is None or (message.private and race != before):
            self._race_of_person[message.origin.person] = race

    def note_tap(self, person: Person, custom_id: str) -> None:
        button = _parse(custom_id)
        if button and button.action != Command.REMATCH:  # which bears the old race's id, and may be refused
            self._race_of_person[person] = button.race

    def of(self, person: Person, in_sight: Iterable[Message]) -> Board | None:
        race = self._race_of_person.get(person)
        messages = [message for message in in_sight if race and self._race_of_message.get(message.id) == race]
        if not messages:
            return None
        board = max(messages, key=_rank)
        return Board(board.id, live=any(button.action != Command.REMATCH for button in _race_buttons(board)))


def _rank(message: Message) -> tuple[bool, bool, int]:
    """In a cave, the racer's own board comes before the race's message for as long as it has arrows."""
    buttons = _race_buttons(message)
    return any(button.action in ARROWS for button in buttons), bool(buttons), message.id


def _race_buttons(message: Message) -> list[_RaceButton]:
    parts = [part for row in message.body.get("components", []) for part in row["components"]]
    return [button for part in parts if (button := _parse(part.get("custom_id", "")))]


def _parse(custom_id: str) -> _RaceButton | None:
    match custom_id.split(":"):
        case [route, race, *_, action] if route == RACE_ROUTE:
            return _RaceButton(race, action)
    return None
