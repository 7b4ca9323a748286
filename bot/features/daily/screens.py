"""The daily maze's private messages, and the result that can be shared."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from bot.features.daily.buttons import invite_to_daily, play_daily, practise_daily, share_daily
from bot.language import calendar_date, later, number, percent, say, say_as, say_count
from bot.models.daily import DailyResult
from bot.models.results import SaveState
from bot.models.state import Phase, RaceState, Reason
from bot.modes.maze.emoji import MazeView
from bot.racing.screens.board import clock_of, course_frame, standing_lines
from bot.racing.screens.questions import tap_again
from bot.racing.screens.race_screens import OneScreen
from bot.racing.screens.result import not_final
from bot.views.buttons import Command, RaceButtons, StoredRace, replay
from bot.views.frame import Colour, Field, Frame, Row
from bot.views.names import plain_name
from bot.views.words import TOKENS, reason_for, relative_time, seconds, too_quick
from game.daily import DAILY, EXTRA_TAPS_ALLOWED, SECONDS_PER_DAY, Medal, fewest_taps, medal_for
from game.race import Race

_MAZE = MazeView()
CLOSER, WASTED = "🟩", "⬜"
SQUARES_IN_ROW, MOST_SQUARES = 10, 40
MEDALS = {
    Medal.GOLD: later("⭐⭐⭐ Gold"),
    Medal.SILVER: later("⭐⭐ Silver"),
    Medal.BRONZE: later("⭐ Bronze"),
    Medal.NONE: later("✅ Finished"),
}


def invitation_frame(day: int, streak: int) -> Frame:
    silver, bronze = EXTRA_TAPS_ALLOWED[Medal.SILVER], EXTRA_TAPS_ALLOWED[Medal.BRONZE]
    medals = say(
        "⭐⭐⭐ Gold: the fewest possible taps\n"
        "⭐⭐ Silver: up to {silver} more\n⭐ Bronze: up to {bronze} more",
        silver=silver,
        bronze=bronze,
    )
    fields = [Field(say("Medals"), medals)]
    if streak:
        fields.append(Field(_streak(streak), say("Finish today to keep it.")))
    return Frame(
        title=daily_title(day),
        body=say(
            "One big maze, the same for everyone. {rules}\n"
            "**Only your first attempt counts**, even if you give up.",
            rules=_MAZE.goal(DAILY.controls),
        ),
        fields=tuple(fields),
        rows=((play_daily(day, say("Start")),),),
    )


def spent_frame(day: int) -> Frame:
    body = say("You had today's attempt before you deleted your data.") + f"\n{_next_maze(day)}"
    return Frame(body, daily_title(day), colour=Colour.GREY, rows=((practise_daily(day),),))


class DailyScreens(OneScreen):
    def __init__(self, day: int, counts: bool, state: RaceState) -> None:
        self._day, self._counts, self._state = day, counts, state
        self._buttons = RaceButtons.of(state.description)

    def main(self) -> Frame:
        day, counts, state = self._day, self._counts, self._state
        match state.phase:
            case Phase.LOBBY:
                return fetching_frame(day)
            case Phase.COUNTDOWN:
                return countdown_frame(self._buttons, day, state, counts)
            case Phase.REVEALING | Phase.RUNNING:
                return running_frame(self._buttons, day, state, counts)
            case _ if state.cut_short:
                return interrupted_frame(day, _why_cut_short(state.reason), counts)
            case _ if result := state.receipt.save_result.daily:
                return result_frame(result, state.description.location.id)
            case _ if counts and state.receipt.state is not SaveState.SAVED:
                return unsaved_frame(day, state.receipt.state)
            case _:
                return practice_result_frame(day, state.race)


def _why_cut_short(reason: Reason | None) -> str:
    if reason is Reason.EVERYONE_LEFT:
        return say("Called off before the maze showed.")
    return reason_for(reason) or say("The bot lost touch with Discord during your run.")


def fetching_frame(day: int) -> Frame:
    return Frame(say("Fetching the maze…"), daily_title(day))


def countdown_frame(buttons: RaceButtons, day: int, state: RaceState, counts: bool) -> Frame:
    [seat] = state.lobby.seats.values()
    lines = [say("You are {animal}", animal=TOKENS[seat]), *(f"👻 {say('ready')}" for _ in state.race.racers)]
    if state.questions:
        hint = tap_again(_leave_label(counts))
        headline = say("You keep your attempt.") if counts else say("Nothing is lost.")
    elif counts:
        hint, headline = say("Good luck!"), say("Your attempt in {seconds}…", seconds=state.seconds_left)
    else:
        hint, headline = say("Good luck!"), say("Practice in {seconds}…", seconds=state.seconds_left)
    rows = _controls(buttons, counts)  # live, so that a tap fetches the maze if Discord holds back the edit
    return course_frame(
        daily_title(day), [*lines, hint], headline, _MAZE.hidden(state.race).tiles, rows, Colour.GOLD
    )


def running_frame(buttons: RaceButtons, day: int, state: RaceState, counts: bool) -> Frame:
    [person] = state.race.people.values()
    clock, taps = clock_of(state), len(person.inputs)
    if state.questions:
        clock = tap_again(_leave_label(counts))
        headline = say("It ends today's attempt.") if counts else say("Nothing is lost.")
    elif counts:
        headline = say_count("Your attempt · {count} tap", "Your attempt · {count} taps", taps)
    else:
        headline = say_count("Practice · {count} tap", "Practice · {count} taps", taps)
    lines, tiles = [*standing_lines(state), clock], _MAZE.live(state.race, person).tiles
    return course_frame(daily_title(day), lines, headline, tiles, _controls(buttons, counts))


def _leave_label(counts: bool) -> str:
    return say("Give up") if counts else say("Stop")


def result_frame(result: DailyResult, guild_id: int) -> Frame:
    extras = []
    if result.too_quick:
        lines = [too_quick(result.in_server)]
    elif result.time_ms is None:
        lines = [say("You did not finish, and that was today's attempt.")]
    elif not result.is_ranked:
        lines = [say("A moderator has taken today's attempt off the boards.")]
    else:
        lines, extras = [_achievement(result), *_boasts(result)], [share_daily(result.day)]
        if result.guild_id == guild_id:
            extras.append(replay(StoredRace(result.race_id)))
    lines.append(_next_maze(result.day))
    rows = ((practise_daily(result.day), *extras),)
    return Frame(
        "\n".join(lines),
        daily_title(result.day),
        colour=Colour.GOLD,
        rows=rows,
    )


def shared_frame(result: DailyResult, gains: Sequence[bool], player: str) -> Frame:
    """Says nothing about the maze itself."""
    lines = [f"{daily_title(result.day)}: {plain_name(player)}", _achievement(result), *tap_strip(gains)]
    return Frame("\n".join([*lines, " · ".join(_boasts(result))]), rows=((invite_to_daily(),),))


def tap_strip(gains: Sequence[bool]) -> list[str]:
    """A square for each tap. In a long run, each stretch of wasted taps is one square with its count."""
    squares = []
    for gained, stretch in groupby(gains):
        taps = len(list(stretch))
        if gained or taps == 1 or len(gains) <= MOST_SQUARES:
            squares += [CLOSER if gained else WASTED] * taps
        else:
            squares.append(f"{WASTED}×{number(taps)} ")
    rows = range(0, len(squares), SQUARES_IN_ROW)
    return ["".join(squares[first : first + SQUARES_IN_ROW]).rstrip() for first in rows]


def practice_result_frame(day: int, race: Race) -> Frame:
    [person] = race.people.values()
    picture = _MAZE.final(person.run)
    lines = [say("You did not finish.") if person.held_ms is None else say("That was too quick to count.")]
    if person.time_ms is not None:
        extra_taps = len(person.inputs) - fewest_taps(race)
        lines = [
            f"{say(MEDALS[medal_for(extra_taps)])} · **{seconds(person.time_ms)}**",
            _MAZE.effort(person.run, len(person.inputs)),
        ]
        if race.rival in race.racers:
            lines.append(
                say("👻 You beat the ghost!")
                if race.beat_rival(person)
                else say("👻 The ghost got there first.")
            )
    lines.append(say("Practice, not counted"))
    return course_frame(
        daily_title(day), lines, picture.caption, picture.tiles, [(practise_daily(day),)], Colour.GREY
    )


def unsaved_frame(day: int, state: SaveState) -> Frame:
    if state is SaveState.FAILED:
        return interrupted_frame(day, say("⚠️ Your result could not be saved."), counts=True)
    return Frame(say("Your attempt is over."), daily_title(day), (not_final(state),), colour=Colour.GREY)


def interrupted_frame(day: int, reason: str, counts: bool) -> Frame:
    body = f"{reason} {say('You get your attempt back.')}" if counts else reason
    return Frame(body, daily_title(day), colour=Colour.GREY, rows=((play_daily(day, say("Play again")),),))


def started_elsewhere(lapses_at: int) -> str:
    """True whether or not the run, which is another process's, is still going."""
    # Translators: {when} reads like "in 5 minutes".
    return say(
        "You started today's maze in another server or chat. Carry on there, or try here again {when}.",
        when=relative_time(lapses_at),
    )


def daily_title(day: int) -> str:
    return say("📅 Daily maze · {date}", date=date_of(day))


def date_of(day: int) -> str:
    return calendar_date(datetime.fromtimestamp(day * SECONDS_PER_DAY, UTC).date())


def _next_maze(day: int) -> str:
    # Translators: {when} reads like "in 5 hours".
    return say("Next maze {when}.", when=relative_time((day + 1) * SECONDS_PER_DAY))


def _streak(days: int) -> str:
    return say_count("🔥 {count}-day streak", "🔥 {count}-day streak", days)


def _controls(buttons: RaceButtons, counts: bool) -> tuple[Row, ...]:
    return buttons.arrows(), (buttons.button(Command.LEAVE, _leave_label(counts)),)


def _achievement(result: DailyResult) -> str:
    if result.extra_taps:
        taps = say_count("{count} extra tap", "{count} extra taps", result.extra_taps)
    else:
        taps = say_as("with the fewest possible taps", "perfect")
    return f"{say(MEDALS[result.medal])} · **{seconds(result.time_ms or 0)}** · {taps}"


def _boasts(result: DailyResult) -> list[str]:
    if result.others:
        standing = say_count(
            "Faster than {percent} ({count} played)",
            "Faster than {percent} ({count} played)",
            result.others + 1,
            percent=percent(100 * result.slower_others // result.others / 100),
        )
    else:
        standing = say("The first to play")
    return [standing, _streak(result.streak)]
