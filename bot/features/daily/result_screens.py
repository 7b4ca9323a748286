"""How a daily run went: the private result, the one that is shared, and that of practice."""

from collections.abc import Sequence
from itertools import groupby

from bot.features.daily.buttons import invite_to_daily, practise_daily, share_daily
from bot.features.daily.words import daily_title, next_puzzle, streak_of_location, streak_of_person
from bot.language import number, percent, say, say_as, say_count
from bot.models.daily import DailyResult
from bot.models.locations import Location
from bot.models.results import RacerRecord
from bot.modes.maze.emoji import taps_against_best
from bot.modes.registry import LOOKS
from bot.racing.screens.board import course_frame
from bot.views.buttons import StoredRace, replay
from bot.views.daily import medal_label
from bot.views.frame import Colour, Frame
from bot.views.names import plain_name
from bot.views.words import seconds, too_quick
from game.daily_course import DailyCourse, DailyFinish, DailyScore
from game.race import Racer

CLOSER = "🟩"
WASTED = "⬜"
SQUARES_IN_ROW = 10
MOST_SQUARES = 40


def result_frame(result: DailyResult, shown_in: int) -> Frame:
    """Show someone their counted attempt. Only the location in which it was made has its replay."""
    buttons = [practise_daily(result.day)]
    if result.too_quick:
        lines = [too_quick(result.in_server)]
    elif result.finish is None:
        lines = [say("You did not finish, and that was today's attempt.")]
    elif not result.is_ranked:
        lines = [say("A moderator has taken today's attempt off the boards.")]
    else:
        lines = [_achievement(result.finish), _comparison(result), streak_of_person(result.streak)]
        buttons.append(share_daily(result.day))
        if result.guild_id == shown_in:
            buttons.append(replay(StoredRace(result.race_id)))
    lines.append(next_puzzle(result.day))
    return Frame("\n".join(lines), daily_title(result.day), colour=Colour.GOLD, rows=(tuple(buttons),))


def shared_frame(
    result: DailyResult, gains: Sequence[bool], player: str, location: Location, streak_here: int
) -> Frame:
    """Show a finish to a channel, with nothing that gives the route away."""
    assert result.finish
    lines = [
        f"{daily_title(result.day)}: {plain_name(player)}",
        _achievement(result.finish),
        *tap_strip(gains),
        _comparison(result),
        streak_of_person(result.streak),
    ]
    if streak_here:
        lines.append(streak_of_location(streak_here, location.is_server))
    return Frame("\n".join(lines), rows=((invite_to_daily(),),))


def tap_strip(gains: Sequence[bool]) -> list[str]:
    """Draw a square for each tap. In a long run, each stretch of wasted taps is one square with its count."""
    squares = []
    for gained, stretch in groupby(gains):
        taps = len(list(stretch))
        if gained or taps == 1 or len(gains) <= MOST_SQUARES:
            squares += [CLOSER if gained else WASTED] * taps
        else:
            squares.append(f"{WASTED}×{number(taps)} ")
    row_starts = range(0, len(squares), SQUARES_IN_ROW)
    return ["".join(squares[first : first + SQUARES_IN_ROW]).rstrip() for first in row_starts]


def practice_result_frame(day: int, course: DailyCourse, person: Racer, ghost: RacerRecord | None) -> Frame:
    """Show how practice went, with the best route. Nobody can practise before their attempt is spent."""
    if person.held_ms is not None:
        lines = [say("That was too quick to count.")]
    elif person.time_ms is None:
        lines = [say("You did not finish.")]
    else:
        finish = course.judge(person.inputs)
        lines = [_achievement(finish)]
        if ghost:
            lines.append(_against_ghost(finish.score, course.judge(ghost.inputs).score))
    lines.append(say("Practice, not counted"))
    picture = LOOKS[course.mode].view.final(person.run)
    rows = [(practise_daily(day),)]
    return course_frame(daily_title(day), lines, picture.caption, picture.tiles, rows, Colour.GREY)


def _achievement(finish: DailyFinish) -> str:
    """Word a finish, with what it is ranked by in bold."""
    medal = medal_label(finish.medal)
    time = seconds(finish.score.time_ms)
    if finish.score.taps:
        taps = taps_against_best(finish.score.taps, best=finish.score.taps - finish.extra_taps)
        return f"{medal}\n**{taps}** · {time}"
    if finish.extra_taps:
        taps = say_count("{count} extra tap", "{count} extra taps", finish.extra_taps)
    else:
        taps = say_as("with the fewest possible taps", "perfect")
    return f"{medal} · **{time}** · {taps}"


def _comparison(result: DailyResult) -> str:
    """Say how a finish compares with everyone else's attempts that day."""
    if not result.others:
        return say("The first to play")
    whole_percent = 100 * result.beaten_others // result.others
    return say_count(
        "Better than {percent} ({count} played)",
        "Better than {percent} ({count} played)",
        result.others + 1,
        percent=percent(whole_percent / 100),
    )


def _against_ghost(own: DailyScore, ghost: DailyScore) -> str:
    if own < ghost:
        return say("👻 You beat the ghost!")
    if own.taps > ghost.taps:
        return say("👻 The ghost took fewer taps.")
    return say("👻 The ghost got there first.")
