"""Every kind of button that the release of format 18 put on a message still does its job."""

import asyncio
import itertools

import pytest

from bot.demo.offline.world import Channel, Person
from tests.support import screen
from tests.support.cups import shows
from tests.support.releases import (
    CHAT,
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
from tests.support.setups import MOD, furnish, utc
from tests.support.wire import ANN, BOB, CAT

pytestmark = [pytest.mark.both_databases, pytest.mark.virtual_time, made_by(FORMAT_18)]

HAL = Person(8, "Hal")
RACES = {
    "race": (r"Maze.*Hard", r"Ann.*2\.76.*Bob"),
    "held run": (r"Maze.*Hard", r"Bob.*Ann"),
    "void race": (r"Maze.*Hard", r"Cat.*Ann"),
    "rival race": (r"Maze.*Level", r"Ann"),
    "handicap race": (r"Maze.*Hard.*Handicap", r"Bob.*Cat"),
    "ice race": (r"Ice.*Medium", r"Cat.*3\.20.*Bob"),
    "series": (r"Maze.*Hard", r"Ann.*Bob"),
    "stopped race": (r"Maze.*Hard", ""),
    "text board": (r"Boulder Chase.*Easy", r"Agent.*205\.40"),
    "cave race": (r"Boulder Chase.*Easy", r"Agent.*181\.10"),
    "chat race": (r"Maze.*Easy", r"Cat.*Ann"),
    "interrupted series": (r"Maze.*Medium", r"interrupted.*Hal"),
}
"""By scene: its settings, and what its old board and its details say of the race."""
RULES = {"maze": "next wall", "ice": "slides", "cave": "sand"}
ENDED_CUPS = {
    "season's last cup": r"Bob.*wins the cup|Bob.*Ann",
    "scheduled cup": r"Bob.*wins the cup|Bob.*Cat.*Ann",
    "cancelled cup": "cancelled",
}
CHALLENGES = {
    "challenge": r"Bob.*2\.90",
    "challenge from a race": r"Ann.*2\.7\d",
    "uploaded challenge": r"Ann.*2\.2\d",
}
"""By scene: the best time."""


def routed(scene, *routes):
    """The scene's ids that begin with one of these routes. There is at least one."""
    found = [one for one in FORMAT_18.buttons(scene) if one.split(":")[0] in routes]
    assert found, scene
    return found


async def test_a_races_buttons_show_what_became_of_it_or_open_another_like_it(upgraded):
    newcomers = itertools.count(1000)  # each in a channel of their own, so that no limit applies
    for scene, (settings, outcome) in RACES.items():
        chat = CHAT if scene == "chat race" else None
        for custom_id in routed(scene, "race", "details"):
            who, channel, facts = ANN, chat, [settings, outcome]
            if custom_id.endswith((":rules", ":more")):
                facts = [RULES[custom_id.split(":")[2]]]
            elif ":menu-" in custom_id:
                facts = ["This race is over"]
            elif custom_id.endswith(":rematch"):
                who = Person(next(newcomers), "Newcomer")
                channel = chat or Channel(who.id, SERVER)
                facts = [settings, "Newcomer"]
            text = await shown_after(upgraded, who, custom_id, channel=channel)
            assert all(says(text, fact) for fact in facts), (custom_id, text)


async def test_pictures_are_drawn_and_shared(upgraded):
    for scene, route, facts in [
        ("race", "replay", r"Ann.*2\.76"),
        ("race", "share", r"Ann.*2\.76"),
        ("race", "why", "agent"),
        ("season's last cup", "replay", r"Bob.*Ann"),
        ("challenge", "replay", "Bob"),
        ("daily", "replay", "Ann"),
    ]:
        picture = await answer_to(upgraded, ANN, routed(scene, route)[0])
        assert picture.files, (scene, route)
        assert says(await text_of(picture), facts), (scene, route)


async def test_the_buttons_of_a_cup_that_has_ended_say_how(upgraded):
    for scene, facts in ENDED_CUPS.items():
        for custom_id in routed(scene, "cup", "race", "details"):
            text = await shown_after(upgraded, ANN, custom_id)
            assert says(text, facts), (custom_id, text)


async def test_the_scheduled_lobbys_buttons(upgraded, release):
    async def press(who, end):
        tap = await upgraded.discord.click(who, lobby, release.button("scheduled lobby", end))
        await asyncio.sleep(5)
        return await text_of([tap.message, *tap.follow_ups][-1])

    await furnish(upgraded)
    lobby = await answer_to(upgraded, ANN, release.button("scheduled lobby", "show"), channel=CUP_CHANNEL)
    await asyncio.sleep(1)  # its buttons have just appeared
    await press(BOB, "join")
    assert says(await text_of(lobby), "3 of 200")
    await press(BOB, "leave")
    assert says(await text_of(lobby), r"2 of 200\nAnn, Cat")
    assert "Cancel this cup" in await press(MOD, "cancel")
    await press(MOD, "start")
    await shows(lobby, "Round 1 of 1")


async def test_the_schedules_buttons(upgraded):
    async def press(starts_at, action):
        custom_id = f"schedule:{starts_at}:{action}"
        assert custom_id in FORMAT_18.buttons("schedule")
        return await shown_after(upgraded, MOD, custom_id)

    yesterday, today, tomorrow = (int(utc(f"2026-12-{day} 19:00")) for day in (17, 18, 19))
    await furnish(upgraded)
    for starts_at, action in (today, "check"), (yesterday, "skip"), (yesterday, "now"), (today, "now"):
        assert f"<t:{today}:" in await press(starts_at, action), action
    assert f"<t:{tomorrow}:" in await press(today, "skip")
    assert "Off" in await press(today, "stop")


@pytest.mark.parametrize("scene", CHALLENGES)
async def test_a_challenge_is_played_and_removed(upgraded, release, scene):
    for custom_id in routed(scene, "race"):
        text = await shown_after(upgraded, CAT, custom_id, private=True)
        assert says(text, "next wall" if custom_id.endswith(":rules") else "Challenge"), (custom_id, text)

    card = await answer_to(upgraded, HAL, release.button(scene, "play"))
    assert says(await text_of(card), CHALLENGES[scene])
    await asyncio.sleep(400)  # that run is never made
    board = await answer_to(upgraded, HAL, release.button(scene, "again"), private=True)
    await shows(board, "Ends")
    await upgraded.solve(HAL, board, lambda: 0.1)
    await shows(board, "Best times")
    assert says(await text_of(board), "🥇 Hal.*" + CHALLENGES[scene])

    play = release.button(scene, "play")
    confirmation = play.replace("play", "confirm-removal")
    assert confirmation in release.buttons("leaderboard")
    assert "is removed" in await shown_after(upgraded, MOD, confirmation)
    assert "was removed" in await shown_after(upgraded, HAL, play)


async def test_an_old_race_becomes_a_challenge(upgraded, release):
    card = await answer_to(upgraded, CAT, release.button("race", "set"))
    assert screen.button(card.body, "play")
    assert says(await text_of(card), CHALLENGES["challenge from a race"])


async def test_the_leaderboards_controls_and_the_seasons_files(upgraded, release):
    for custom_id in routed("leaderboard", "leaderboard"):
        _, board, _, _, control = custom_id.split(":")
        choice = {"board": "cups", "period": "1" if board == "season" else "month"}.get(control)
        facts = {"board": r"Ann.*5 cups", "next": "page 2 of 3", "previous": "page 1 of 3"}.get(control, "🥇")
        assert says(await shown_after(upgraded, ANN, custom_id, choice), facts), custom_id
    for choice in release.json("interface.json")["leaderboard menus"]["board"]:
        assert "🏆" in await shown_after(upgraded, ANN, "leaderboard:rating:all:0:board", choice), choice
    table = await answer_to(upgraded, MOD, release.button("leaderboard", "1"))
    assert b"1,Bob,<@2>,24," in table.files["season-1.csv"]


async def test_the_buttons_of_the_daily_and_help(upgraded, release):
    for custom_id in routed("daily", "race"):
        assert says(await shown_after(upgraded, ANN, custom_id), "Daily puzzle"), custom_id
    assert says(await shown_after(upgraded, BOB, release.button("daily", "20805")), r"Bob.*Gold.*7\.3\d")
    assert "first attempt" in await shown_after(upgraded, CAT, release.button("morning post", "today"))
    await shows(await answer_to(upgraded, CAT, release.button("daily", "play")), screen.WALL)
    for end, label in ("text-on", "Text board: on"), ("text-off", "Text board: off"):
        await answer_to(upgraded, BOB, release.button("help", end))
        assert screen.button((await upgraded.slash(BOB, "help")).body, label)


async def test_the_buttons_of_setup_privacy_and_reset(upgraded, release):
    async def press(scene, end, who=MOD):
        return await shown_after(upgraded, who, release.button(scene, end))

    await furnish(upgraded)
    assert says(await press("setup", "preview"), "Daily puzzle")
    assert "<#100>" in await press("setup", "post-now")
    assert "<#100>" not in await press("setup", "stop-post")
    assert "<@&31>" not in await press("setup", "stop-role")
    assert "Medium" in await press("setup", "reset-defaults")

    assert (await answer_to(upgraded, ANN, release.button("privacy", "export"))).files
    assert "Delete your data" in await press("privacy", "delete", ANN)
    assert "Nothing was deleted" in await press("privacy", "cancel", ANN)
    assert "Nothing was reset" in await press("admin", "cancel")
    assert "is deleted" in await press("privacy", "confirm", ANN)
    ratings = await shown_by(upgraded, MOD, "leaderboard", board="rating")
    assert ("Ann" in ratings, "Bob" in ratings) == (False, True)
    assert "empty again" in await press("admin", "reset")
    assert "Bob" not in await shown_by(upgraded, MOD, "leaderboard", board="rating")
