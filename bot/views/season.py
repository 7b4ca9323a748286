"""A season in words, for a cup's podium and for `/leaderboard`."""

from collections.abc import Sequence

from bot.language import say
from bot.models.seasons import Season
from bot.views.names import plain_name
from game.season import CUPS_IN_A_SEASON, CUPS_THAT_COUNT, Turn

MOST_CHAMPIONS_NAMED = 8


def turn_label(turn: Turn) -> str:
    """Say which cup of which season this is."""
    return say(
        "Season {season}, cup {cup} of {cups}", season=turn.season, cup=turn.cup, cups=CUPS_IN_A_SEASON
    )


def champions_line(season: int, champions: Sequence[str]) -> str:
    """Name a season's champion, or those who share the title."""
    names = ", ".join(map(plain_name, champions[:MOST_CHAMPIONS_NAMED]))
    return say("👑 Champion of season {season}: **{names}**", season=season, names=names)


def about_season(season: Season) -> str:
    """Say who has won a season, or how far it has got."""
    if season.champions:
        return champions_line(season.turn.season, season.champions)
    return say(
        "After cup {cup} of {cups}. Your best {best} count.",
        cup=season.turn.cup,
        cups=CUPS_IN_A_SEASON,
        best=CUPS_THAT_COUNT,
    )
