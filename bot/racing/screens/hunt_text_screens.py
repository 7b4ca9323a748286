"""Puts a hunt into words, on the private boards of people who read text."""

from dataclasses import replace

from bot.language import say
from bot.models.player import Player
from bot.modes.hunt.match import HuntMatch
from bot.modes.hunt.text import describe_hunt
from bot.racing.screens.board import CourseField
from bot.racing.screens.hunt_screens import headline_of, hunt_of, last_turn, turn_line
from bot.racing.screens.questions import asking
from bot.racing.screens.text_screens import ReadersScreens
from bot.views.frame import Field, Frame
from bot.views.words import gold, labelled


class HuntTextScreens(ReadersScreens):
    """A reader's board changes with each turn and each of their own taps, but not when others pick."""

    def _news_for(self, player: Player) -> object:
        state = self._state
        return (state.phase, hunt_of(state).turn) if state.under_way else None

    def _course_in_words(self, frame: Frame, course: CourseField, player: Player) -> Frame:
        state = self._state
        hunter = hunt_of(state).people.get(player.user_id) if state.under_way else None
        if hunter is None or hunter.left:
            return self._without_course(frame, course, player)
        match = hunt_of(state)
        standings = Field(say("Gold"), "\n".join(_standings(match)))
        if question := asking(state, player.user_id):
            return replace(frame, body="\n".join(question), fields=(standings,))
        if hunter.seat in match.hunt.picked and not hunter.refused:
            headline = say("Your pick is in")
        else:
            headline = headline_of(match, hunter)
        words = describe_hunt(match.hunt.position, hunter.seat)
        lines = [f"{turn_line(state)}.", f"{last_turn(match)}.", headline, *words.here]
        return replace(frame, body="\n".join(lines), fields=(standings, *words.course))


def _standings(match: HuntMatch) -> list[str]:
    position = match.hunt.position
    names = {hunter.seat: hunter.name for hunter in match.hunters}
    return [f"{labelled(seat, names[seat])}: {gold(position.scores[seat])}." for seat in position.places]
