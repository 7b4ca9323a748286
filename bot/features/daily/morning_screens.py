"""The morning post. It stays in the channel, so it says nothing that a later day makes untrue."""

from bot.features.daily.buttons import invite_to_daily
from bot.features.daily.words import about_course, daily_title, date_of, streak_of_location
from bot.language import say, say_count
from bot.models.rankings import Ranking
from bot.views.daily import ranked_score
from bot.views.frame import Colour, Field, Frame
from bot.views.names import plain_name
from bot.views.words import place
from game.daily import SECONDS_PER_DAY
from game.daily_course import DailyCourse

PODIUM_PLACES = 3


def morning_frame(today: int, course: DailyCourse | None, yesterday: Ranking, streak: int) -> Frame:
    """Invite a server to today's puzzle, with its streak and yesterday's podium."""
    lines = [
        about_course(today, course),
        say("A new puzzle every day at {time}.", time=f"<t:{(today + 1) * SECONDS_PER_DAY}:t>"),
    ]
    if streak:
        lines.append(streak_of_location(streak, is_server=True))
    podium = _podium(today - 1, yesterday)
    rows = ((invite_to_daily(),),)
    return Frame("\n".join(lines), daily_title(today), (podium,), colour=Colour.GOLD, rows=rows)


def _podium(day: int, ranking: Ranking) -> Field:
    lines = [
        f"{place(standing.rank)} {plain_name(standing.name)} · **{ranked_score(standing.score)}**"
        for standing in ranking.page
        if standing.rank <= PODIUM_PLACES
    ]
    others = ranking.total - len(lines)
    if others:
        lines.append(say_count("{count} more finished.", "{count} more finished.", others))
    if not lines:
        lines.append(say("The podium is empty. Play to get on the next one!"))
    return Field(say("Podium of {date}", date=date_of(day)), "\n".join(lines))
