"""The data of format 18 shows the figures that its release showed, and play carries on from it."""

import asyncio
import re

import pytest

from bot.demo.offline.world import Person
from tests.support.cups import check_in, play_final, play_round, shows
from tests.support.releases import (
    CUP_CHANNEL,
    FORMAT_18,
    SERVER,
    answer_to,
    made_by,
    says,
    shown_after,
    shown_by,
    text_of,
)
from tests.support.setups import CHAMPION, MOD, furnish, utc
from tests.support.wire import ANN, BOB, CAT, until

pytestmark = [pytest.mark.both_databases, pytest.mark.virtual_time, made_by(FORMAT_18)]

DAN, EVE, FAY, GUS = Person(4, "Dan"), Person(5, "Eve"), Person(6, "Fay"), Person(7, "Gus")
MEMBERS = {one.name: one for one in (ANN, BOB, CAT, DAN)}
SHOWN = FORMAT_18.json("screens.json")
"""By moment, then by screen: the lines that the release showed."""
FIGURE = re.compile(r"\d+(?:\.\d+)?|[🥇🥈🥉➖👑☝]|\b(?:Ann|Bob|Cat|Dan|Eve|Fay|Ida|Jon)\b")


def figures(lines):
    """The names, numbers and medals of each line that has any, so that the wording is free to change."""
    return [found for line in lines if (found := FIGURE.findall(line))]


async def lines_today(wire, screen):
    """What one of the screens in `SHOWN` says now."""
    if screen in MEMBERS:
        text = await shown_by(wire, MOD, "stats", member=MEMBERS[screen])
    elif "challenge" in screen:
        tap = await answer_to(wire, MOD, FORMAT_18.button(screen, "remove"))  # it only asks
        text = await text_of(tap)
    elif screen == "season 1":
        text = await shown_after(wire, MOD, "leaderboard:season:2:0:period", "1")
    else:
        text = await shown_after(wire, MOD, "leaderboard:rating:all:0:board", screen)
    return text.splitlines()


def points_by_name(lines):
    return {name: int(points) for name, points in re.findall(r"(\w+) · \*\*(\d+) point", "\n".join(lines))}


def test_the_release_left_rows_in_every_table(released_rows):
    assert [table for table, (_, rows) in released_rows.items() if not rows] == []


async def test_every_figure_is_as_the_release_showed_it(upgraded):
    """Except that the ban took points from others in season 2, which they may have back."""

    def outside_season_2(lines):
        return figures(line for line in lines if not line.startswith("Season 2:"))

    for screen, released in SHOWN["at the end"].items():
        today = await lines_today(upgraded, screen)
        if screen == "season":
            points, released_points = points_by_name(today), points_by_name(released)
            assert points.keys() == released_points.keys() == {"Ann", "Bob", "Cat"}
            assert all(points[name] >= released_points[name] for name in points), today
        else:
            assert outside_season_2(today) == outside_season_2(released), screen


async def test_the_ban_holds_and_lifting_it_brings_back_every_figure_from_before(upgraded):
    assert "banned" in await shown_by(upgraded, DAN, "race")
    await shown_by(upgraded, MOD, "race-admin unban", member=DAN)
    for screen, released in SHOWN["before the ban"].items():
        assert figures(await lines_today(upgraded, screen)) == figures(released), screen


async def test_a_deletion_changes_no_points_that_the_release_gave_to_others(upgraded, release):
    await shown_after(upgraded, CAT, release.button("privacy", "confirm"))
    today = points_by_name(await lines_today(upgraded, "season 1"))
    released = points_by_name(SHOWN["at the end"]["season 1"])
    del released["Cat"]
    assert "Cat" not in today
    assert {name: today[name] for name in released} == released


async def test_the_held_run_can_still_be_restored(upgraded, release):
    race_id = release.button("held run", "join").split(":")[1]
    assert not says("\n".join(await lines_today(upgraded, "maze/hard")), r"Cat · 1\.11 s")
    await shown_by(upgraded, MOD, "race-admin restore", race=race_id)
    assert says("\n".join(await lines_today(upgraded, "maze/hard")), r"Cat · 1 win.*🥇 Cat · 1\.11 s")


async def test_a_hiding_a_spent_attempt_and_a_text_board_carry_on(upgraded):
    assert "hidden" in await shown_by(upgraded, ANN, "stats", member=FAY)
    assert "deleted" in await shown_by(upgraded, EVE, "daily")
    page = await upgraded.slash(GUS, "help")
    assert await upgraded.press(GUS, page, "Text board: on")


async def test_the_scheduled_cup_starts_on_time_and_counts_and_the_next_is_due(upgraded, release):
    world = upgraded.discord.world
    holders = world.servers[SERVER].holders
    holders.add((CHAMPION.id, BOB.id))
    await furnish(upgraded)
    await asyncio.sleep(utc("2026-12-18 18:59") - world.time())
    board = await answer_to(upgraded, ANN, release.button("scheduled lobby", "show"), channel=CUP_CHANNEL)
    assert says(await text_of(board), "Ann, Cat")

    await shows(board, "Round 1 of 1")
    await play_round(upgraded, board, CAT, ANN)
    await check_in(upgraded, board, CAT, ANN)
    await play_final(upgraded, board, CAT, ANN)
    await shows(board, "Season 2, cup 4 of 8")
    await until(lambda: holders == {(CHAMPION.id, CAT.id)})
    tomorrow = int(utc("2026-12-19 19:00"))
    assert says(await shown_by(upgraded, MOD, "race-admin schedule"), rf"Daily · 20:00.*Berlin.*{tomorrow}")
