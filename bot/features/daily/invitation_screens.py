"""What `/daily` shows to someone who has no result today."""

from bot.features.daily.buttons import play_daily, practise_daily
from bot.features.daily.words import about_course, daily_title, next_puzzle, streak_of_person
from bot.language import say
from bot.modes.registry import LOOKS
from bot.modes.tiles import ROCK, TREASURE
from bot.views.frame import Colour, Field, Frame
from game.daily import EXTRA_TAPS_ALLOWED, Medal
from game.daily_course import DailyCourse


def invitation_frame(day: int, course: DailyCourse | None, streak: int, time_limit_ms: int) -> Frame:
    """Explain today's puzzle, and offer to start it. `course` is None if the rink is still to be made."""
    lines = [
        about_course(day, course),
        _rules(course, time_limit_ms),
        say("**Only your first attempt counts**, even if you give up."),
    ]
    medals = say(
        "⭐⭐⭐ Gold: the fewest possible taps\n"
        "⭐⭐ Silver: up to {silver} more\n⭐ Bronze: up to {bronze} more",
        silver=EXTRA_TAPS_ALLOWED[Medal.SILVER],
        bronze=EXTRA_TAPS_ALLOWED[Medal.BRONZE],
    )
    fields = [Field(say("Medals"), medals)]
    if streak:
        fields.append(Field(streak_of_person(streak), say("Finish today to keep it.")))
    start = play_daily(day, say("Start"))
    return Frame("\n\n".join(lines), daily_title(day), tuple(fields), rows=((start,),))


def spent_frame(day: int) -> Frame:
    """Tell someone that deleting their data has not given them a second attempt."""
    lines = [say("You had today's attempt before you deleted your data."), next_puzzle(day)]
    return Frame("\n".join(lines), daily_title(day), colour=Colour.GREY, rows=((practise_daily(day),),))


def _rules(course: DailyCourse | None, time_limit_ms: int) -> str:
    if course and not course.is_rink:
        return LOOKS[course.mode].view.goal(course.settings.controls)
    return say(
        "Reach the {treasure} in **the fewest taps**. Each slides you to a {rock} or the edge, "
        "and one that moves nothing is free. You have {minutes} minutes, and time only breaks ties.",
        treasure=TREASURE,
        rock=ROCK,
        minutes=time_limit_ms // 60_000,
    )
