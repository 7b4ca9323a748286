"""The private board of a qualifying run, which then becomes the person's card."""

from collections.abc import Callable

from bot.features.cup.screens.buttons import CupAction, cup_button
from bot.language import say
from bot.models.results import SaveState
from bot.models.state import RaceState, Reason
from bot.modes.registry import LOOKS
from bot.racing.screens.board import clock_of, course_frame
from bot.racing.screens.lone_run import run_line
from bot.racing.screens.own_board import own_controls
from bot.racing.screens.questions import asking
from bot.racing.screens.race_screens import OneScreen
from bot.racing.screens.result import not_final
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Frame
from bot.views.words import TOKENS, category, division_label, reason_for
from game.cup import Cup


def run_label(cup: Cup, user_id: int) -> str:
    """Name a run in its board's title: its round, or its division."""
    return division_label(cup.divisions[user_id]) if cup.divisions else f"{cup.round}/{cup.rounds}"


class RunScreens(OneScreen):
    """Draws a run's board, and the person's card once the run is stored."""

    def __init__(self, label: str, card: Callable[[str], Frame], state: RaceState) -> None:
        """`card` is given what the run took, besides time."""
        self._card = card
        self._label = label
        self._state = state
        self._buttons = RaceButtons.of(state.description)
        self._view = LOOKS[state.description.settings.mode].view

    def main(self) -> Frame:
        title = f"🏆 {category(self._buttons.settings)} · {self._label}"
        return self._running(title) if self._state.under_way else self._over(title)

    def _running(self, title: str) -> Frame:
        state = self._state
        [racer] = state.race.people.values()
        picture = self._view.live(state.race, racer)
        go = say("You are {animal}. Go!", animal=TOKENS[racer.seat])
        clock, headline = asking(state, racer.user_id) or (clock_of(state), go)
        lines = [*filter(None, [picture.caption]), clock]
        rows = own_controls(self._buttons, state, racer)
        return course_frame(title, lines, headline, picture.tiles, rows, key=picture.key)

    def _over(self, title: str) -> Frame:
        state = self._state
        cup_id = self._buttons.event_id
        if state.reason is Reason.CUP_CANCELLED:
            return Frame(reason_for(state.reason), title, colour=Colour.GREY)
        if state.cut_short or state.receipt.state is SaveState.FAILED:
            body = say("Your run was interrupted. Play it again, on another course.")
            return Frame(body, title, colour=Colour.GREY, rows=((cup_button(cup_id, CupAction.PLAY),),))
        [racer] = state.race.people.values()
        effort = self._view.effort(racer.run, len(racer.inputs))
        if state.receipt.state is SaveState.SAVED:
            return self._card(effort)
        fields = (not_final(state.receipt.state),)
        row = (cup_button(cup_id, CupAction.SHOW),)
        return Frame(
            run_line(racer.time_ms, effort, racer.held_ms is not None, state.description.location),
            title,
            fields,
            colour=Colour.GOLD,
            rows=(row,),
        )
