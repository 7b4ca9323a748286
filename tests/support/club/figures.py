"""Each member's figures, read from the screens that members see."""

import asyncio
import json
import re

from tests.support import screen
from tests.support.club.club import MEMBERS
from tests.support.club.ledger import NEWCOMER
from tests.support.people import MANAGER, told

MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
IN_STATS = {
    "races": r"(\d+) races? ·",
    "wins": r"races? · (\d+) win",
    "rating": r"Rating: (\d+)",
    "level": r"Rival levels\nMaze (\d+)",
    "cups played": r"(\d+) played",
    "cups won": r"played, (\d+) won",
    "divisions won": r"Divisions won: (\d+)",
}
LOWER_IS_BETTER = {
    "best cup place": r"Best place: #(\d+)",
    "best time": r"Easy ([\d.]+) s",
    "rank by rating": r"Rating: \d+ \(#(\d+)\)",
}


async def read_figures(wire, seasons, cards):
    """By name, for each member who is shown. Higher is always better, so places and times are negative."""
    figures = {}
    for who in MEMBERS:
        stats = _plain(await told(wire, MANAGER, "stats", member=who))
        if "hidden" not in stats:
            figures[who.name] = _in_stats(stats)

    for season in seasons:
        table = await _season_table(wire, season)
        for name, rank, points in _ranked(table):
            figures[name][f"points in season {season}"] = points
            figures[name][f"rank in season {season}"] = -rank
        for name in figures:
            if re.search(rf"👑.*\b{name}\b", table):
                figures[name][f"champion of season {season}"] = 1

    for number, card in enumerate(cards):
        await wire.press(MANAGER, card, "Remove")  # which redraws the card, and only asks
        for name, rank, seconds in _ranked(_plain(screen.text(card.body))):
            figures[name][f"on challenge {number}"] = 1
            figures[name][f"time on challenge {number}"] = -seconds
            figures[name][f"rank on challenge {number}"] = -rank
    return figures


async def read_skill(wire, who):
    """Their mu and sigma, from the export, which hidden and banned members get too."""
    menu = await wire.slash(who, "privacy")
    tap = await wire.press(who, menu, "export")
    await asyncio.sleep(0.1)
    [file] = [tap.message, *tap.follow_ups][-1].files.values()
    ratings = json.loads(file)["ratings"]
    return (ratings[0]["mu"], ratings[0]["sigma"]) if ratings else NEWCOMER


def _plain(text):
    return text.replace("*", "").replace("`", "")


def _in_stats(stats):
    found = {}
    for patterns, sign in (IN_STATS, 1), (LOWER_IS_BETTER, -1):
        for name, pattern in patterns.items():
            if match := re.search(pattern, stats):
                found[name] = sign * float(match[1])
    return found


async def _season_table(wire, season):
    """All of its pages, as anonymous seats take up lines."""
    newest = await wire.slash(MANAGER, "leaderboard", board="season")
    menu = screen.button(newest.body, "period")["custom_id"]
    tap = await wire.discord.click(MANAGER, newest, menu, str(season))
    table = tap.message
    pages = [screen.text(table.body)]
    while screen.button(table.body, "next"):
        await wire.press(MANAGER, table, "next")
        pages.append(screen.text(table.body))
    return _plain("\n".join(pages))


def _ranked(text):
    """The name, rank and figure on each member's line of a list."""
    names = "|".join(one.name for one in MEMBERS)
    lines = re.findall(rf"(?m)^#?(\S+) ({names}) · ([\d.]+)", text)
    return [(name, MEDALS.get(rank) or int(rank), float(figure)) for rank, name, figure in lines]
