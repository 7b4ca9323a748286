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
        f"{place(standing.rank)} {plain_name(standing.name)} · **{ranked_score(standing.score)}**"
        for standing in yesterday.page
        if standing.rank <= PODIUM_PLACES
    ]
    if others := yesterday.total - len(lines):
        lines.append(say_count("{count} more finished.", "{count} more finished.", others))
    podium = Field(
        say("Podium of {date}", date=date_of(today - 1)),
        "\n".join(lines) or say("The podium is empty. Play to get on the next one!"),
    )
    body = [
        about_course(today, course),
        say("It changes every day at {time}.", time=f"<t:{(today + 1) * SECONDS_PER_DAY}:t>"),
    ]
    if streak:
        body.append(streak_of_location(streak, is_server=True))
    return Frame(
        "\n".join(body), daily_title(today), (podium,), colour=Colour.GOLD, rows=((invite_to_daily(),),)
    )
