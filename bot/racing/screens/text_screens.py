"""Turns a reader's private screens into words.

It works on finished frames, so any event that draws its course with `course_frame` has a text board.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial

from bot.language import current_language, later, say
from bot.models.player import Player
from bot.models.state import Phase, RaceState
from bot.modes.registry import LOOKS
from bot.modes.wording import WAYS
from bot.racing.screens.board import CourseField, still_waits
from bot.racing.screens.protocols import Screens
from bot.views.buttons import Command, RaceButtons
from bot.views.frame import Button, Drawing, Field, Frame, Row, Select
from bot.views.names import names_are_hidden
from bot.views.words import START_AGAIN, relative_time
from game.course import RESTART, WAIT
from game.race import Racer

BUTTONS_IN_A_ROW = 3
"""Words are wider than emoji."""
_MOVES: dict[str, str] = {
    **{way.value: label for way, label in WAYS.items()},
    # Translators: a button in a cave.
    Command.SHIFT: later("Dig"),
    # Translators: a button that lets one turn pass.
    WAIT: later("Wait"),
    RESTART: later("Start again"),
}


class ReadersScreens(ABC):
    """Wraps a race's screens, and puts those of people who read text into words."""

    def __init__(self, screens: Screens, state: RaceState) -> None:
        self._screens = screens
        self._state = state
        self._last_drawn: dict[int, tuple[object, Frame]] = {}

    @property
    def own_boards_show_others(self) -> bool:
        return self._screens.own_boards_show_others

    def main(self) -> Frame:
        state = self._state
        if not state.event.format.is_private:
            return self._screens.main()
        return self._for(state.description.entrants[0].user_id, self._screens.main)

    def own(self, user_id: int) -> Frame:
        return self._for(user_id, partial(self._screens.own, user_id))

    def _for(self, user_id: int, draw: Drawing) -> Frame:
        """Draw for one person. A screen reader starts over at an edit, so nobody else's move causes one."""
        state = self._state
        player = state.lobby.player(user_id)
        if not player.reads_text:
            return draw()
        if state.phase is Phase.LOBBY or state.over:
            return self._in_words(draw(), player)
        moment = player.latest_tap_id, self._news_for(player), names_are_hidden(), current_language()
        if user_id not in self._last_drawn or self._last_drawn[user_id][0] != moment:
            self._last_drawn[user_id] = moment, self._in_words(draw(), player)
        return self._last_drawn[user_id][1]

    @abstractmethod
    def _news_for(self, player: Player) -> object:
        """Give a value that changes whenever this reader's board must, apart from at their own taps."""

    @abstractmethod
    def _course_in_words(self, frame: Frame, course: CourseField, player: Player) -> Frame:
        """Complete a frame from which the course has been taken."""

    def _in_words(self, frame: Frame, player: Player) -> Frame:
        frame = replace(frame, rows=self._spoken_rows(frame.rows))
        course = next((one for one in frame.fields if isinstance(one, CourseField)), None)
        if course is None:
            return frame
        frame = replace(frame, fields=tuple(one for one in frame.fields if one is not course), footer="")
        return self._course_in_words(frame, course, player)

    def _without_course(self, frame: Frame, course: CourseField, player: Player) -> Frame:
        """Keep only the headline, for someone who is not playing."""
        is_counting_down = self._state.waiting and player.question is None
        return replace(frame, body=f"{frame.body}\n{say('Get ready…') if is_counting_down else course.name}")

    def _spoken_rows(self, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        if not any(isinstance(part, Button) and part.is_move for row in rows for part in row):
            return rows
        look = RaceButtons.of(self._state.description).row(Command.LOOK)
        parts = tuple(_spoken(part) for row in (*rows, look) for part in row)
        return tuple(parts[at : at + BUTTONS_IN_A_ROW] for at in range(0, len(parts), BUTTONS_IN_A_ROW))


class TextScreens(ReadersScreens):
    """Puts a timed race into words."""

    def _racer(self, player: Player) -> Racer | None:
        return self._state.race.people.get(player.user_id) if self._state.under_way else None

    def _news_for(self, player: Player) -> object:
        racer = self._racer(player)
        return racer and (racer.racing, racer.seat in self._state.receipt.seats)

    def _course_in_words(self, frame: Frame, course: CourseField, player: Player) -> Frame:
        state = self._state
        racer = self._racer(player)
        if racer is None or not racer.racing:
            return self._without_course(frame, course, player)
        look = LOOKS[state.description.settings.mode]
        words = look.describe(racer.run, state.race.controls)
        here = [*self._what_arrows_do(player, racer), *words.here, *self._time_warning()]
        caption = look.view.live(state.race, racer).caption
        news = frame.body.replace(caption, "").replace(START_AGAIN, say(_MOVES[RESTART])).strip()
        if player.question:
            return replace(
                frame, body="\n".join([news, course.name, *here]), fields=(*frame.fields, *words.course)
            )
        if state.race.must_wait(racer):  # its countdown would not move
            news = news.replace(still_waits(state, racer), "🚦")
        headline = say("Get ready…") if state.race.must_wait(racer) else course.name
        return replace(
            frame, body="\n".join(here), fields=(Field(headline, news), *frame.fields, *words.course)
        )

    def _what_arrows_do(self, player: Player, racer: Racer) -> list[str]:
        state = self._state
        if state.race.must_wait(racer):
            # Translators: {when} reads like "in 5 seconds".
            return [
                say(
                    "Your handicap ends {when}.", when=relative_time(state.started_at + racer.start_ms / 1000)
                )
            ]
        return [say("Your next arrow digs.")] if player.is_shifted else []

    def _time_warning(self) -> list[str]:
        """Warn that a person's finish shortens the time, as no edit will tell them when it happens."""
        race = self._state.race
        is_past = any(one.user_id for one in race.finishers)
        if is_past or len(race.people) < 2 or race.grace_ms >= race.deadline_ms:
            return []
        return [say("Once another player is home, only {seconds} s remain.", seconds=race.grace_ms // 1000)]


def _spoken(part: Button | Select) -> Button | Select:
    if isinstance(part, Button) and part.is_move:
        return part._replace(label=say(_MOVES[part.custom_id.rpartition(":")[2]]), emoji="")
    return part
