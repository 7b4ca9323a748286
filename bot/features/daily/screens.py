"""The private board of a daily run, from the countdown until it has a result or is cut short."""

from bot.features.daily.attempts import is_given_back
from bot.features.daily.buttons import play_daily
from bot.features.daily.result_screens import practice_result_frame, result_frame
from bot.features.daily.words import daily_title
from bot.language import say, say_count
from bot.models.results import RacerRecord, SaveState
from bot.models.state import Phase, RaceState, Reason
from bot.modes.registry import LOOKS
from bot.racing.screens.board import clock_of, course_frame, standing_lines
from bot.racing.screens.questions import tap_again
from bot.racing.screens.race_screens import OneScreen
from bot.racing.screens.result import not_final
from bot.views.buttons import Command, RaceButtons
from bot.views.daily import score_label
from bot.views.frame import Colour, Frame, Row
from bot.views.words import TOKENS, labelled, reason_for, relative_time
from game.daily_course import DailyCourse


class DailyScreens(OneScreen):
    """Draws one run, which either counts or is practice."""

    def __init__(
        self, day: int, course: DailyCourse, counts: bool, ghost: RacerRecord | None, state: RaceState
    ) -> None:
        self._day = day
        self._course = course
        self._counts = counts
        self._ghost = ghost
        self._state = state
        self._view = LOOKS[course.mode].view
        self._buttons = RaceButtons.of(state.description)

    def main(self) -> Frame:
        match self._state.phase:
            case Phase.LOBBY:
                return fetching_frame(self._day)
            case Phase.COUNTDOWN:
                return self._countdown_frame()
            case Phase.REVEALING | Phase.RUNNING:
                return self._running_frame()
            case _:
                return self._final_frame()

    @property
    def _is_asked(self) -> bool:
        """Whether a tap on Give up or Stop is waiting for a second one."""
        return any(player.question for player in self._state.lobby.players.values())

    def _countdown_frame(self) -> Frame:
        state = self._state
        [player] = state.lobby.players.values()
        lines = [say("You are {animal}", animal=TOKENS[player.seat])]
        if self._ghost:
            lines.append(f"👻 {say('ready')}")
        lines += self._gold_line()
        lines.append(tap_again(self._leave_label()) if self._is_asked else say("Good luck!"))
        if self._is_asked:
            headline = say("You keep your attempt.") if self._counts else say("Nothing is lost.")
        elif self._counts:
            headline = say("Your attempt in {seconds}…", seconds=state.seconds_left)
        else:
            headline = say("Practice in {seconds}…", seconds=state.seconds_left)
        tiles = self._view.hidden(state.race).tiles
        return course_frame(daily_title(self._day), lines, headline, tiles, self._controls(), Colour.GOLD)

    def _running_frame(self) -> Frame:
        state = self._state
        [person] = state.race.people.values()
        taps = self._course.count_taps(person.inputs)
        lines = self._racer_lines() + self._gold_line()
        lines.append(tap_again(self._leave_label()) if self._is_asked else clock_of(state))
        if self._is_asked:
            headline = say("It ends today's attempt.") if self._counts else say("Nothing is lost.")
        elif self._counts:
            headline = say_count("Your attempt · {count} tap", "Your attempt · {count} taps", taps)
        else:
            headline = say_count("Practice · {count} tap", "Practice · {count} taps", taps)
        tiles = self._view.live(state.race, person).tiles
        return course_frame(daily_title(self._day), lines, headline, tiles, self._controls())

    def _final_frame(self) -> Frame:
        state = self._state
        if is_given_back(state):
            return interrupted_frame(self._day, _why_cut_short(state), self._counts)
        if result := state.receipt.save_result.daily:
            return result_frame(result, state.description.location.id)
        if self._counts and state.receipt.state is not SaveState.SAVED:
            return _unsaved_frame(self._day, state.receipt.state)
        [person] = state.race.people.values()
        return practice_result_frame(self._day, self._course, person, self._ghost)

    def _racer_lines(self) -> list[str]:
        """List who is playing. A rink's headline counts the taps, and its ghost is only a score to beat."""
        state = self._state
        if not self._course.is_rink:
            return standing_lines(state)
        [person] = state.race.people.values()
        lines = [say("You are {animal}", animal=TOKENS[person.seat])]
        if self._ghost:
            score = self._course.judge(self._ghost.inputs).score
            ghost = labelled(state.race.rival.seat, state.race.rival.name)
            lines.append(f"{ghost} · {score_label(score)}")
        return lines

    def _gold_line(self) -> list[str]:
        """Tell what gold takes on a rink, so that a player knows when to stop searching."""
        if not self._course.is_rink:
            return []
        return [say_count("Gold takes {count} tap", "Gold takes {count} taps", self._course.fewest_taps)]

    def _controls(self) -> tuple[Row, ...]:
        """Lay out the buttons.

        The arrows work in the countdown too, so that a tap fetches the course if Discord holds back the edit.
        """
        leave = self._buttons.button(Command.LEAVE, self._leave_label())
        return self._buttons.arrows(), (leave,)

    def _leave_label(self) -> str:
        return say("Give up") if self._counts else say("Stop")


def fetching_frame(day: int) -> Frame:
    return Frame(say("Fetching the puzzle…"), daily_title(day))


def interrupted_frame(day: int, reason: str, counts: bool) -> Frame:
    """Say why a run has no result, and offer another."""
    body = f"{reason} {say('You get your attempt back.')}" if counts else reason
    again = play_daily(day, say("Play again"))
    return Frame(body, daily_title(day), colour=Colour.GREY, rows=((again,),))


def started_elsewhere(lapses_at: int) -> str:
    """Say that another process holds the attempt, in words that are true even if its run has died."""
    # Translators: {when} reads like "in 5 minutes".
    return say(
        "You started today's puzzle in another server or chat. Carry on there, or try here again {when}.",
        when=relative_time(lapses_at),
    )


def _why_cut_short(state: RaceState) -> str:
    if state.reason is Reason.EVERYONE_LEFT:
        return say("Called off before the puzzle showed.")
    if not state.cut_short:
        return say("A moderator took you out.")
    return reason_for(state.reason) or say("The bot lost touch with Discord during your run.")


def _unsaved_frame(day: int, state: SaveState) -> Frame:
    """Show a counted attempt whose result has not been stored."""
    if state is SaveState.FAILED:
        return interrupted_frame(day, say("⚠️ Your result could not be saved."), counts=True)
    return Frame(say("Your attempt is over."), daily_title(day), (not_final(state),), colour=Colour.GREY)
