"""Finds which message is a person's board: the one that their keys press."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.demo.offline.world import Message, Person
from bot.demo.reading import Control, CupButton, controls, names, parse_control
from bot.views.buttons import ARROWS, Command


class Board(NamedTuple):
    """The message that a person's keys press."""

    message_id: int
    live: bool
    """Whether its race is still to be decided."""


class BoardTracker:
    """Tracks each person's board in one channel.

    A person follows the race that they last opened or pressed a button of, and its later rounds. In a cup
    they stay with their own run until they start another, or the final begins.
    """

    def __init__(self) -> None:
        self._race_of_message: dict[int, str] = {}
        self._public_message_of_race: dict[str, int] = {}
        self._race_of_person: dict[Person, str] = {}
        self._wanting_a_rematch: set[Person] = set()
        self._cup_of_person: dict[Person, str] = {}
        self._finals_begun: set[str] = set()

    def note_change(self, message: Message) -> None:
        """Take in a message that has been posted or edited."""
        button = next(iter(controls(message)), None)
        if button is None or (message.private and button.is_a_cups_own):
            return
        race = button.event
        before = self._race_of_message.get(message.id)
        self._race_of_message[message.id] = race
        if before is None or (message.private and race != before):
            self._follow(message.origin.person, button)
        if not message.private:
            self._public_message_of_race[race] = message.id
            for person in list(self._wanting_a_rematch):
                if _is_live(message) and names(message, person):
                    self._follow(person, button)
            if button.cup and not button.is_a_cups_own:
                self._turn_to_final(button)

    def note_tap(self, person: Person, custom_id: str) -> None:
        """Have a person follow the race whose button they have pressed."""
        button = parse_control(custom_id)
        if not button:
            return
        if button.action == Command.REMATCH and not button.cup:
            # It bears the old race's id, and may open a lobby, join one elsewhere or be refused.
            self._wanting_a_rematch.add(person)
        elif not (button.is_a_cups_own and self._cup_of_person.get(person) == button.cup):
            self._follow(person, button)

    def of(self, person: Person, in_sight: Iterable[Message]) -> Board | None:
        """Return a person's board among the messages that they can see, if they have one."""
        race = self._race_of_person.get(person, "")
        if race in self._public_message_of_race:  # a series may have moved that message to a later round
            race = self._race_of_message[self._public_message_of_race[race]]
        messages = [message for message in in_sight if self._race_of_message.get(message.id) == race]
        if not messages:
            return None
        board = max(messages, key=_rank)
        return Board(board.id, _is_live(board))

    def _follow(self, person: Person, button: Control) -> None:
        self._race_of_person[person] = button.event
        self._cup_of_person[person] = button.cup
        self._wanting_a_rematch.discard(person)

    def _turn_to_final(self, button: Control) -> None:
        if button.event not in self._finals_begun:
            self._finals_begun.add(button.event)
            for person, cup in list(self._cup_of_person.items()):
                if cup == button.cup:
                    self._follow(person, button)


def _rank(message: Message) -> tuple[bool, bool, int]:
    """Rank a race's messages as a person's board.

    A racer's own board comes before the race's message for as long as it has arrows, and only then.
    """
    steers = _is_live(message) and any(button.action in ARROWS for button in controls(message))
    return steers, message.private == steers, message.id


def _is_live(message: Message) -> bool:
    """Return whether a message's race is still to be decided. A cup's podium has My rank alone."""
    actions = {button.action for button in controls(message)} - {CupButton.CARD}
    return bool(actions) and Command.REMATCH not in actions
