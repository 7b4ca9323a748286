"""A race's buttons. Their ids hold all that is needed to answer them after a restart."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Self

from bot.language import current_language, say
from bot.views.frame import Button, Row, Style
from game.course import Controls
from game.difficulty import DIFFICULTY_SETTINGS
from game.grid import Direction
from game.modes import MODES, Kind, RaceSettings

RACE_ROUTE, REPLAY_ROUTE, DAILY_ROUTE = "race", "replay", "daily"
ARROWS = {Direction.LEFT: "⬅️", Direction.UP: "⬆️", Direction.DOWN: "⬇️", Direction.RIGHT: "➡️"}


class Command(StrEnum):
    """What a button can ask for, besides a move."""

    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    STOP = "stop"
    BOARD = "board"
    REMATCH = "rematch"


@dataclass(frozen=True, slots=True)
class RaceButtons:
    race_id: int
    settings: RaceSettings
    private_boards: bool = False

    @classmethod
    def parse(cls, custom_id: str) -> tuple[Self, str]:
        """The race and the action that an id stands for. Raises ValueError if this version has no such id."""
        _, race_id, mode, difficulty, controls, action = custom_id.split(":")
        settings = RaceSettings(mode, difficulty, Controls(controls))
        if mode not in MODES or (settings.kind is Kind.RACE and difficulty not in DIFFICULTY_SETTINGS):
            raise ValueError(custom_id)
        return cls(int(race_id), settings), action

    def button(
        self, action: str, label: str = "", emoji: str = "", style: Style = Style.SECONDARY, on: bool = True
    ) -> Button:
        mode, difficulty, controls = self.settings.mode, self.settings.difficulty, self.settings.controls
        custom_id = f"{RACE_ROUTE}:{self.race_id}:{mode}:{difficulty}:{controls}:{action}"
        return Button(custom_id, label, emoji, style, disabled=not on)

    @lru_cache(maxsize=4096)  # noqa: B019 - bounded, and asked for with every frame
    def arrows(self, on: bool = True) -> Row:
        return tuple(
            self.button(way, emoji=arrow, style=Style.PRIMARY, on=on) for way, arrow in ARROWS.items()
        )

    def entry(self, can_start: bool = False) -> Row:
        """The same four in every phase, or a double tap on Start would land on Stop."""
        return self._entry(can_start, current_language())

    @lru_cache(maxsize=4096)  # noqa: B019
    def _entry(self, can_start: bool, _language: str) -> Row:
        return (
            self.button(Command.JOIN, say("Join"), style=Style.SUCCESS),
            self.button(Command.LEAVE, say("Leave")),
            self.button(
                Command.START,
                say("Start"),
                style=Style.PRIMARY if can_start else Style.SECONDARY,
                on=can_start,
            ),
            self.button(Command.STOP, say("Stop")),
        )

    def after_race(self, can_replay: bool = False) -> Row:
        again = self.button(Command.REMATCH, say("Rematch"), "🔁", Style.SUCCESS)
        if self.settings.kind is Kind.DAILY:
            again = play_daily(say("Play again"))
        return (again, replay(self.race_id)) if can_replay else (again,)


def replay(race_id: int) -> Button:
    return Button(f"{REPLAY_ROUTE}:{race_id}", say("Replay"), "🎞️")


def play_daily(label: str) -> Button:
    return Button(f"{DAILY_ROUTE}:play", label, style=Style.SUCCESS)


def practise_daily(day: int) -> Button:
    return Button(f"{DAILY_ROUTE}:{day}:play", say("Practise"), style=Style.SUCCESS)


def share_daily(day: int) -> Button:
    return Button(f"{DAILY_ROUTE}:share:{day}", say("Share"), style=Style.PRIMARY)
