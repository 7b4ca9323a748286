"""A race's buttons. Their ids hold all that is needed to answer them after a restart."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

from bot.language import current_language, later, say
from bot.models.description import RaceDescription
from bot.models.race_format import FormatButton, RaceFormat
from bot.models.results import RaceRecord
from bot.views.frame import Button, Row, Style
from bot.views.words import AGENT, category, round_label
from game.course import Controls
from game.difficulty import DIFFICULTY_SETTINGS
from game.grid import Direction
from game.ladder import level_of
from game.modes import ALL_MODES, Kind, RaceSettings

RACE_ROUTE = "race"
REPLAY_ROUTE = "replay"
DETAILS_ROUTE = "details"
WHY_ROUTE = "why"
SHARE_ROUTE = "share"
IN_MENU = "menu-"
"""Before the action of a button on the More menu, which is no board."""
ARROWS = {Direction.LEFT: "⬅️", Direction.UP: "⬆️", Direction.DOWN: "⬇️", Direction.RIGHT: "➡️"}


class Command(StrEnum):
    """What a button can ask for, besides a move."""

    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    STOP = "stop"
    BOARD = "board"
    RULES = "rules"
    MORE = "more"
    SHIFT = "shift"
    """Changes what the next arrow does."""
    LOOK = "look"
    """Brings a text board up to date, and costs no move."""
    HANDICAP_ON = "handicap"
    HANDICAP_OFF = "no-handicap"
    REMATCH = "rematch"


COSTLY = Command.LEAVE, Command.STOP
"""Each takes two taps."""
_LABELS = {
    # Translators: a button. A phone's row also holds Start, Leave and More.
    Command.JOIN: later("Join"),
    # Translators: a button that leaves a race or a cup.
    Command.LEAVE: later("Leave"),
    Command.START: later("Start"),
    # Translators: a button that ends the race.
    Command.STOP: later("Stop"),
    # Translators: a button that opens a private copy of the game's board.
    Command.BOARD: later("My board"),
    Command.RULES: later("Rules"),
    # Translators: a button that brings a board in words up to date.
    Command.LOOK: later("Look again"),
    # Translators: a button that shows the rules and the other buttons.
    Command.MORE: later("More"),
    # Translators: a button, and a kind of race in which quicker racers start later.
    Command.HANDICAP_ON: later("Handicap"),
    Command.HANDICAP_OFF: later("No handicap"),
}
_EVENT_PARTS = 3
"""In an id: KIND, ROUNDS and EVENT."""
_STYLES = {Command.START: Style.PRIMARY, Command.JOIN: Style.SUCCESS}


class StoredRace(NamedTuple):
    """A race as a button under its result names it: `ROUTE:ID[:ROUND:ROUNDS]`. No row has its round."""

    id: int
    round: int = 1
    rounds: int = 1

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        """Read a button's id."""
        _route, *numbers = custom_id.split(":")
        return cls(*map(int, numbers))

    def custom_id(self, route: str) -> str:
        """Make the id of a button with this route."""
        return f"{route}:{self.id}:{self.round}:{self.rounds}" if self.rounds > 1 else f"{route}:{self.id}"

    def title(self, settings: RaceSettings) -> str:
        """Name the race, with its round in a series."""
        if self.rounds == 1:
            return category(settings)
        return f"{category(settings)} · {round_label(self.round, self.rounds)}"


@dataclass(frozen=True, slots=True)
class RaceButtons:
    """Makes and reads a race's buttons: `race:ID:MODE:DIFFICULTY:CONTROLS[:KIND:ROUNDS:EVENT]:ACTION`.

    In a game of turns, a move's action is `TURN:MOVE`.
    """

    race_id: int
    settings: RaceSettings
    rounds: int = 1
    event_id: int = 0

    def __hash__(self) -> int:
        """Hash only the id, as every frame looks up its rows."""
        return hash(self.race_id)

    @classmethod
    def of(cls, description: RaceDescription) -> Self:
        """Give a race's buttons. They name its event too, unless the race is all of it."""
        event = description.event
        is_whole_event = event.id == description.id and event.rounds == 1
        event_id = None if is_whole_event else event.id
        return cls(description.id, description.settings, event.rounds, event_id or 0)

    @classmethod
    @lru_cache(maxsize=2048)
    def parse(cls, custom_id: str) -> tuple[Self, str]:
        """Read the race and the action from an id. Raises ValueError if this version has no such id."""
        _, race_id, mode, difficulty, controls, *more, action = custom_id.split(":")
        if more and len(more) != _EVENT_PARTS:
            action = f"{more.pop()}:{action}"
        kind, rounds, event_id = more or (Kind.RACE, "1", "0")
        if difficulty == Kind.DAILY:  # format 2's ids name that kind only there
            kind = Kind.DAILY
        settings = RaceSettings(mode, difficulty, Controls(controls), Kind(kind))
        has_difficulty = difficulty in DIFFICULTY_SETTINGS or level_of(difficulty)
        if mode not in ALL_MODES or not (has_difficulty or settings.kind is Kind.DAILY):
            raise ValueError(custom_id)
        return cls(int(race_id), settings, int(rounds), int(event_id)), action

    def button(
        self, action: str, label: str = "", emoji: str = "", style: Style = Style.SECONDARY, on: bool = True
    ) -> Button:
        """Make a button for any action."""
        settings = self.settings
        custom_id = f"{RACE_ROUTE}:{self.race_id}:{settings.mode}:{settings.difficulty}:{settings.controls}"
        if settings.kind is not Kind.RACE or self.rounds > 1 or self.event_id:
            custom_id += f":{settings.kind}:{self.rounds}:{self.event_id}"
        return Button(f"{custom_id}:{action}", label, emoji, style, disabled=not on)

    def move(self, action: str, emoji: str, on: bool = True, style: Style = Style.SECONDARY) -> Button:
        """Make a button for a move."""
        return self.button(action, emoji=emoji, style=style, on=on)._replace(is_move=True, is_urgent=True)

    @lru_cache(maxsize=1024)  # noqa: B019 - bounded, and asked for with every frame
    def arrows(self, on: bool = True) -> Row:
        """Make the row of four arrows."""
        return tuple(self.move(way, arrow, on, Style.PRIMARY) for way, arrow in ARROWS.items())

    def row(self, *commands: Command) -> Row:
        """Make a row of commands for a board."""
        return self._row(commands, "", current_language())

    def menu_row(self, *commands: Command) -> Row:
        """Make a row of commands for the More menu."""
        return self._row(commands, IN_MENU, current_language())

    @lru_cache(maxsize=1024)  # noqa: B019
    def _row(self, commands: tuple[Command, ...], prefix: str, _language: str) -> Row:
        row = []
        for command in commands:
            style = _STYLES.get(command, Style.SECONDARY)
            button = self.button(prefix + command, say(_LABELS[command]), style=style)
            row.append(button._replace(is_urgent=command is Command.JOIN))
        return tuple(row)

    def open_own_board(self) -> Button:
        """Make the button that stands in for arrows where everyone steers in private."""
        return self.button(Command.BOARD, say("Open my board"), style=Style.PRIMARY)

    def after_race(self, race_format: RaceFormat, can_replay: bool = False, round: int = 1) -> Row:
        """Make the row under a race that is over."""
        again = self._again(race_format.again)
        race = StoredRace(self.race_id, round, self.rounds)
        return (again, details(race), replay(race)) if can_replay else (again,)

    def _again(self, again: FormatButton) -> Button:
        style = Style.SUCCESS if again.stands_out else Style.SECONDARY
        if again.custom_id:
            return Button(again.custom_id(self.race_id, self.event_id), say(again.label), style=style)
        climbs_a_level = self.settings.kind.moves_levels and self.rounds == 1
        label = say("Next race") if climbs_a_level else say(again.label)
        return self.button(Command.REMATCH, label, style=style)


def details(race: StoredRace) -> Button:
    """Make the button that shows a stored race's details."""
    return Button(race.custom_id(DETAILS_ROUTE), say("Details"))


def replay(race: StoredRace) -> Button:
    """Make the button that shows a stored race's film."""
    # Translators: a button that shows an animation of the race. It does not start another.
    return Button(race.custom_id(REPLAY_ROUTE), say("Replay"))


def share_rows(record: RaceRecord, race: StoredRace) -> tuple[Row, ...]:
    """Make the Share button under a replay, unless the race was a private run."""
    if record.header.settings.kind.is_private_run:  # others have yet to play its course
        return ()
    return ((Button(race.custom_id(SHARE_ROUTE), say("Share"), style=Style.PRIMARY),),)


def details_rows(record: RaceRecord, offers: Sequence[FormatButton]) -> tuple[Row, ...]:
    """Make the buttons under a race's details. Others are offered only the course of a public, timed race."""
    settings = record.header.settings
    race_id = record.header.id
    event_id = record.header.event_id or 0
    row = []
    for offer in offers:
        if offer.custom_id and settings.is_timed and not settings.kind.is_private_run:
            row.append(Button(offer.custom_id(race_id, event_id), say(offer.label), style=Style.PRIMARY))
    if record.moving_agent:
        # Translators: a button that shows why the agent made each move.
        row.append(Button(f"{WHY_ROUTE}:{race_id}", say("Why?"), AGENT))
    return (tuple(row),) if row else ()
