"""The phrases that several of the daily puzzle's screens share."""

from datetime import UTC, datetime

from bot.language import calendar_date, say, say_count
from bot.views.words import relative_time
from game.daily import SECONDS_PER_DAY, weekday_of
from game.daily_course import DailyCourse
from game.daily_rink import GRADES


def daily_title(day: int) -> str:
    """Write the title of a day's puzzle."""
    return say("📅 Daily puzzle · {date}", date=date_of(day))


def date_of(day: int) -> str:
    """Write a puzzle's date, which is in UTC."""
    midnight = datetime.fromtimestamp(day * SECONDS_PER_DAY, UTC)
    return calendar_date(midnight.date())


def about_course(day: int, course: DailyCourse | None) -> str:
    """Say what kind of course a day has. One that is still to be made will be a rink."""
    if course and not course.is_rink:
        return say("One big maze, the same for everyone.")
    return say(
        "One ice rink, the same for everyone.\nDifficulty {level}/{levels}. Sunday's is the hardest.",
        level=weekday_of(day) + 1,
        levels=len(GRADES),
    )


def next_puzzle(day: int) -> str:
    """Say when the puzzle after this day's comes."""
    # Translators: {when} reads like "in 5 hours".
    return say("Next puzzle {when}.", when=relative_time((day + 1) * SECONDS_PER_DAY))


def streak_of_person(days: int) -> str:
    """Word one person's streak."""
    return say_count("🔥 {count}-day streak", "🔥 {count}-day streak", days)


def streak_of_location(days: int, is_server: bool) -> str:
    """Word the streak that a whole server or chat has."""
    if is_server:
        return say_count("👥 Server streak: {count} day", "👥 Server streak: {count} days", days)
    return say_count("👥 Chat streak: {count} day", "👥 Chat streak: {count} days", days)
