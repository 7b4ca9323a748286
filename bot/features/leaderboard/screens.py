"""The pages of `/leaderboard`."""

from collections.abc import Callable, Collection, Sequence
from math import ceil

from bot.features.leaderboard.controls import leaderboard_label, leaderboard_rows, period_label, season_rows
from bot.language import number, say, say_count
from bot.models.rankings import (
    PAGE_SIZE,
    Leaderboard,
    LeaderboardChoice,
    Ranking,
    RivalLeaderboard,
)
from bot.models.seasons import Season
from bot.views.daily import ranked_score
from bot.views.frame import Colour, Field, Frame
from bot.views.names import plain_name
from bot.views.season import about_season
from bot.views.words import place, points, season_label, seconds
from game.modes import RaceSettings


def season_frame(
    season: Season,
    page: int,
    offered: Collection[Leaderboard],
    viewer_id: int,
    viewer_name: str | None,
    may_download: bool,
) -> Frame:
    """Draw a page of a season's table. `viewer_name` is None if they must not be named."""
    ranking = season.ranking(viewer_id, page)
    pages = ceil(ranking.total / PAGE_SIZE)
    choice = LeaderboardChoice(Leaderboard.SEASON, page=page, season=season.turn.season)
    rows = season_rows(choice, pages, offered, season.seasons, may_download)
    title = f"🏆 {season_label(season.turn.season)}"
    if not pages:
        return Frame(say("Nobody is on this board yet."), title, colour=Colour.GOLD, rows=rows)
    fields = (Field(say("Most points"), _lines(ranking, points, page, viewer_name)),)
    footer = say("page {page} of {pages}", page=page + 1, pages=pages)
    return Frame(about_season(season), title, fields, footer, Colour.GOLD, rows)


def leaderboard_frame(
    choice: LeaderboardChoice,
    rankings: Sequence[Ranking],
    offered: Collection[Leaderboard],
    viewer_name: str | None,
) -> Frame:
    """Draw a page of any leaderboard but the season's. `viewer_name` is None if they must not be named."""
    lists: list[tuple[str, Callable[[int], str]]]
    match choice.leaderboard:
        case Leaderboard.RATING:
            about = say("From the finishing order of races with two or more people.")
            lists = [(say("Highest rated"), str)]
            hint = say("Start a `/race` with a friend.")
        case Leaderboard.DAILY:
            about = say("Gold earns ⭐⭐⭐, silver ⭐⭐ and bronze ⭐.")
            lists = [
                (say("Best today"), ranked_score),
                (say("Most stars"), lambda stars: f"{number(stars)} ⭐"),
            ]
            hint = say("Try today's `/daily`.")
        case Leaderboard.CUPS:
            about = say("The first person home in a cup's final wins it.")
            lists = [(say("Most cups won"), lambda won: say_count("{count} cup", "{count} cups", won))]
            hint = say("Hold a `/cup`.")
        case RivalLeaderboard(mode):
            about = say("A win over the rival moves you up, and a loss down.")
            lists = [(say("Highest level"), lambda level: say("Level {level}", level=level))]
            hint = say(
                "Find your level with\n`/race difficulty:{difficulty} mode:{mode}`",
                difficulty=say("rival"),
                mode=say(mode),
            )
        case RaceSettings(mode, difficulty, is_timed=False):
            about = say("To win, beat the agent too.")
            lists = [(say("Most wins"), _wins)]
            hint = say(
                "Win the first with\n`/race difficulty:{difficulty} mode:{mode}`",
                difficulty=say(difficulty),
                mode=say(mode),
            )
        case RaceSettings(mode, difficulty):
            about = say("To win, beat the agent too.")
            lists = [
                (say("Most wins"), _wins),
                (say("Fastest times"), seconds),
            ]
            hint = say(
                "Set the first time with\n`/race difficulty:{difficulty} mode:{mode}`",
                difficulty=say(difficulty),
                mode=say(mode),
            )
    pages = ceil(max(ranking.total for ranking in rankings) / PAGE_SIZE)
    fields = tuple(
        Field(heading, _lines(ranking, score, choice.page, viewer_name))
        for (heading, score), ranking in zip(lists, rankings, strict=True)
    )
    page = say("page {page} of {pages}", page=choice.page + 1, pages=pages)
    return Frame(
        title=f"🏆 {leaderboard_label(choice.leaderboard)}",
        body=about if pages else f"{say('Nobody is on this board yet.')} {hint}",
        fields=fields if pages else (),
        footer=f"{period_label(choice.this_month)} · {page}" if pages else "",
        colour=Colour.GOLD,
        rows=leaderboard_rows(choice, pages, offered),
    )


def _wins(wins: int) -> str:
    return say_count("{count} win", "{count} wins", wins)


def _lines(ranking: Ranking, score: Callable[[int], str], page: int, viewer_name: str | None) -> str:
    lines = [
        f"{place(entry.rank)} {plain_name(entry.name)} · **{score(entry.score)}**" for entry in ranking.page
    ]
    own = ranking.own
    if own and own not in ranking.page:
        lines.append(
            say(
                "{name}: #{rank} of {total} · {score}",
                name=plain_name(own.name),
                rank=number(own.rank),
                total=number(ranking.total),
                score=score(own.score),
            )
        )
    elif lines and viewer_name and not own:
        lines.append(say("{name}: not ranked yet", name=plain_name(viewer_name)))
    return "\n".join(lines) or (say("Nobody further.") if page else say("Nobody yet. Be the first!"))
