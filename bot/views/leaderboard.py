"""`/leaderboard`."""

from collections.abc import Callable

from bot.models.rankings import Ranking
from bot.views.frame import Colour, Field, Frame
from bot.views.names import Namer
from bot.views.words import category, count, place, seconds
from game.modes import RaceSettings


def leaderboard_frame(settings: RaceSettings, wins: Ranking, times: Ranking, name: Namer) -> Frame:
    title = f"🏆 {category(settings)}"
    if not times.total:
        command = f"/race difficulty:{settings.difficulty} mode:{settings.mode}"
        return Frame(f"Nobody has finished one here yet. Set the first time with\n`{command}`", title)
    return Frame(
        title=title,
        body="This server's best. A win is first place, ahead of the agent too.",
        fields=(
            Field("Most wins", _ranking(wins, lambda score: count(score, "win"), name)),
            Field("Fastest times", _ranking(times, seconds, name)),
        ),
        colour=Colour.GOLD,
    )


def _ranking(ranking: Ranking, score: Callable[[int], str], name: Namer) -> str:
    lines = [f"{place(entry.rank)} {name(entry.name)} · **{score(entry.score)}**" for entry in ranking.page]
    if own := ranking.own:
        lines.append(f"You: #{own.rank:,} of {ranking.total:,} · {score(own.score)}")
    else:
        lines.append("You: not ranked yet" if ranking.total else "Nobody yet. Be the first!")
    return "\n".join(lines)
