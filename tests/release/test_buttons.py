"""Every kind of button that a release put on a message still does its job."""

import asyncio
import itertools

import pytest

from bot.demo.offline.world import Channel, Person
from tests.support import screen
from tests.support.people import MODERATOR
from tests.support.releases import (
    CHAT,
    CUP_CHANNEL,
    FORMAT_2,
    FORMAT_10,
    FORMAT_10_NEXT_DAY,
    SERVER,
    answer_to,
    made_by,
    says,
    shown_after,
    shown_by,
    text_of,
)
from tests.support.setups import MOD, furnish, posts
from tests.support.wire import BOB, until

pytestmark = [pytest.mark.both_databases, pytest.mark.virtual_time]

ANN = Person(1, "Ann", permissions=1 << 5)
FAY = Person(6, "Fay")
MAZE, CAVE = "race:1482347572835123200:maze:hard:run", "race:1482348313104613376:cave:medium:run"

RACE_BUTTONS = {
    **{f"{MAZE}:{action}": r"Maze · Hard.*Ann.*Bob" for action in ["join", "leave", "start", "stop"]},
    **{f"{MAZE}:{action}": r"Maze · Hard.*Ann.*Bob" for action in ["left", "up", "down", "right"]},
    **{f"{CAVE}:{action}": r"Boulder Chase.*28\.61" for action in ["board", "dig up", "wait", "restart"]},
    "race:1482348491920375809:big maze:daily:run:left": "Daily puzzle",
    "race:1482348491920375809:big maze:daily:run:leave": "Daily puzzle",
    "race:1482347855216640000:big maze:easy:step:rematch": r"Big maze · Easy.*one cell.*Ann",
    "replay:1482347572835123200": r"Maze · Hard.*Ann.*Bob.*Cat",
}
OTHER_BUTTONS = {
    "daily:share:20526": r"14 Mar 2026.*Ann.*Gold",
    "daily:20526:play": "first attempt",
    "daily:play": "Daily puzzle",
    "leaderboard:maze/hard:all time:1:previous": r"Maze · Hard.*5\.02",
    "leaderboard:rating:all time:0:next": "1306",
    "admin:cancel": "Nothing was reset",
    "admin:reset": "empty again",
    "privacy:export": "everything that this bot stores",
    "privacy:delete": "Delete your data",
    "privacy:cancel": "Nothing was deleted",
}

RACES = {
    "series": (r"Maze.*Hard", r"Ann.*11 points.*Bob.*9 points.*Cat.*7 points", r"Ann.*3\.85.*Bob.*Cat"),
    "interrupted series": (r"Maze.*Easy", r"interrupted.*Cat.*3 points.*Bob.*2 points", None),
    "called-off rival series": (r"Maze.*Level 5", "", None),
    "called-off handicap series": (r"Boulder Chase.*Easy.*Handicap", "", None),
    "called-off race": (r"Maze.*Medium", "", None),
    "interrupted race": (r"Big maze.*Easy", r"interrupted.*Bob.*6\.99", None),
    "rematch": (r"Maze.*Medium", r"Ann.*3\.42.*Bob.*5\.05", r"Ann.*1271.*1371.*Bob.*1128.*1086"),
    "void race": (r"Maze.*Hard", r"Cat.*3\.55.*Ann.*4\.96", r"Cat.*3\.55.*Ann.*4\.96"),
    "rival race": (r"Maze.*Level", r"Ann.*4\.60", r"Ann.*4\.60"),
    "handicap race": (r"Maze.*Hard.*Handicap", r"Cat.*7\.43.*Ann.*8\.88", r"Cat.*Ann.*8\.88.*2\.5 s"),
    "stepped race": (r"Big maze.*Easy", r"Bob.*11\.72", r"Bob.*28 taps"),
    "ice race": (r"Ice.*Medium", r"Cat.*3\.56.*Bob.*4\.86", r"Cat.*3\.56.*Bob.*4\.86"),
    "cave race": (r"Boulder Chase.*Easy", r"Ann.*14\.84", r"Ann.*41 turns"),
    "chat race": (r"Maze.*Easy", r"Cat.*3\.39.*Ann.*4\.91", r"Cat.*1138.*Ann.*927"),
}
"""By scene of format 10: its settings, what its old board turns into, and its details."""
RULES = {"maze": "next wall", "big maze": "Big maze", "ice": "slides", "cave": "boulder"}
ENDED = {
    "won cup": r"Bob.*wins the cup|Bob.*3\.23.*Cat.*Ann",
    "cancelled cup": "cancelled",
    "daily practice": "over",
}
PICTURES = {
    "handicap race": r"Cat.*7\.43.*Ann",
    "won cup": r"Bob.*3\.23.*Cat.*Ann",
    "daily": r"Ann.*6\.(90|06)",
}
BOARDS = {
    "maze/easy": r"Cat.*4\.52",
    "maze/medium": r"Ann.*3\.42",
    "maze/hard": r"Ann.*3\.81",
    "maze/rival": r"Ann.*Level 10",
    "ice/medium": r"Cat.*3\.56",
    "cave/easy": r"Ann.*14\.84",
    "rating": r"Ann.*1371",
    "daily": r"Ann.*6\.06",
    "cups": r"Bob.*1 cup",
}


def is_picture(custom_id):
    return custom_id.startswith(("replay:", "why:"))


@made_by(FORMAT_2)
@pytest.mark.parametrize("buttons", [RACE_BUTTONS, OTHER_BUTTONS], ids=["races", "others"])
async def test_buttons(upgraded, buttons):
    for custom_id, expected in buttons.items():
        assert says(await shown_after(upgraded, ANN, custom_id), expected), custom_id


@made_by(FORMAT_2)
async def test_menus_and_a_confirmed_deletion(upgraded):
    async def shown(custom_id, choice=None):
        return await shown_after(upgraded, ANN, custom_id, choice)

    assert "28.61" in await shown("leaderboard:rating:all time:0:board", "cave/medium")
    assert "1306" in await shown("leaderboard:daily:all time:0:board", "rating")
    assert "Nobody" in await shown("leaderboard:maze/hard:all time:0:period", "this month")
    assert "is deleted" in await shown("privacy:confirm")
    assert "1306" not in await shown("leaderboard:rating:all time:0:next")


@made_by(FORMAT_10)
async def test_a_races_buttons_show_what_became_of_it_or_open_another_like_it(upgraded, release):
    newcomers = itertools.count(1000)  # each in a channel of their own, so that no limit applies
    for scene, (settings, board, details) in RACES.items():
        chat = CHAT if scene == "chat race" else None
        for custom_id in itertools.filterfalse(is_picture, release.buttons(scene)):
            who, channel, facts = ANN, chat, [settings, board]
            match custom_id.split(":"):
                case ["details", _]:
                    facts = [settings, details]
                case [_, _, mode, *_, "rules"]:
                    facts = [RULES[mode]]
                case [*_, "rematch"]:
                    who = Person(next(newcomers), "Newcomer")
                    channel, facts = chat or Channel(who.id, SERVER), [settings, "Newcomer"]
                    facts += ["[23] rounds"] * ("series" in scene) + ["one cell"] * (":step" in custom_id)
            text = await shown_after(upgraded, who, custom_id, channel=channel)
            assert all(says(text, fact) for fact in facts), (custom_id, text)


@made_by(FORMAT_10)
async def test_the_buttons_of_what_has_ended_say_so_and_draw_its_pictures(upgraded, release):
    for scene, facts in ENDED.items():
        for custom_id in itertools.filterfalse(is_picture, release.buttons(scene)):
            assert says(await shown_after(upgraded, ANN, custom_id), facts), custom_id
    # Pictures are slow to draw, and their ids have one form for every kind of race.
    for scene, facts in PICTURES.items():
        for custom_id in filter(is_picture, release.buttons(scene)):
            picture = await answer_to(upgraded, ANN, custom_id)
            assert picture.files, custom_id
            assert says(await text_of(picture), facts if custom_id.startswith("replay") else "agent")


@made_by(FORMAT_10)
async def test_the_open_cups_buttons_carry_it_on_and_can_cancel_it(upgraded, release):
    async def press(who, end):
        """What the press brings, once the cup's message has had time to follow."""
        tap = await upgraded.discord.click(who, board, release.button("open cup", end))
        await asyncio.sleep(5)
        return await text_of([tap.message, *tap.follow_ups][-1])

    board = await answer_to(upgraded, ANN, release.button("open cup", "start"), channel=CUP_CHANNEL)
    assert says(await text_of(board), r"Round 2 of 2.*1 of 3")
    for custom_id in release.buttons("open cup"):
        if custom_id.startswith("race:"):  # Bob's run, which was cut off
            card = await shown_after(upgraded, BOB, custom_id, channel=CUP_CHANNEL, private=True)
            assert says(card, r"1 point\b"), custom_id
    assert says(await press(ANN, "card"), r"3\.34 s.*After round 1.*2 points")
    assert says(await press(FAY, "join"), r"Round 2 of 2.*Play")
    assert "Round 2 of 2" in await press(BOB, "leave")  # too late, so it only redraws the cup
    assert "You have played in this cup" in await press(ANN, "cancel")
    assert "Cancel this cup" in await press(MODERATOR, "cancel")
    await press(MODERATOR, "confirm-cancel")
    assert "cancelled" in await text_of(board)


@made_by(FORMAT_10)
async def test_ids_of_the_released_form_join_and_leave_a_cup_that_has_not_started(upgraded):
    """The release's database has no cup in its lobby, where alone Leave does anything."""
    lobby = await upgraded.slash(BOB, "cup")
    for end, is_listed in ("join", True), ("leave", False):
        await upgraded.discord.click(FAY, lobby, f"cup:{lobby.origin.id}:{end}")
        await asyncio.sleep(5)
        assert ("Fay" in await text_of(lobby)) == is_listed


@made_by(FORMAT_10)
async def test_the_dailys_buttons(upgraded, release):
    for custom_id in release.buttons("daily"):
        if custom_id.startswith("race:"):
            assert says(await shown_after(upgraded, ANN, custom_id), r"Daily puzzle.*Ann.*6\.06"), custom_id
    for who, custom_id, facts in [
        (ANN, "daily:share:20710", r"14 Sep 2026.*Ann.*Gold.*6\.90"),
        (ANN, "daily:share:20711", r"15 Sep 2026.*Ann.*Gold.*6\.06.*2-day streak"),
        (BOB, release.button("morning post", "today"), r"15 Sep 2026.*first attempt"),
    ]:
        assert says(await shown_after(upgraded, who, custom_id), facts), custom_id
    for who, custom_id, is_practice in (ANN, "daily:20711:play", True), (BOB, "daily:play", False):
        board = await answer_to(upgraded, who, custom_id)
        await until(lambda board=board: screen.WALL in screen.text(board.body))
        await upgraded.solve(who, board, lambda: 0.1)
        await asyncio.sleep(2)
        today = await shown_by(upgraded, who, "daily")
        assert says(today, r"6\.06" if is_practice else "Gold.*2-day streak"), today


@made_by(FORMAT_10)
async def test_the_leaderboards_controls(upgraded, release):
    for custom_id in release.buttons("leaderboard"):
        _, board, _, _, control = custom_id.split(":")
        choice = {"board": "cups", "period": "month"}.get(control)
        facts = BOARDS["cups" if control == "board" else board]
        assert says(await shown_after(upgraded, ANN, custom_id, choice), facts), custom_id
    for control, choices in release.json("interface.json")["leaderboard menus"].items():
        for choice in choices:
            text = await shown_after(upgraded, ANN, f"leaderboard:rating:all:0:{control}", choice)
            assert "no longer works" not in text, choice
            assert says(text, BOARDS.get(choice, "")), choice


@made_by(FORMAT_10_NEXT_DAY)
async def test_the_buttons_of_setup_privacy_and_reset(upgraded, release):
    async def press(scene, end, who=MOD):
        return await shown_after(upgraded, who, release.button(scene, end))

    await furnish(upgraded)
    assert says(await press("setup", "check"), r"<#100>.*<@&31>.*Easy")
    assert says(await press("setup", "preview"), r"15 Sep 2026.*Ann.*6\.06")
    assert not posts(upgraded)
    await press("setup", "post-now")
    assert posts(upgraded)
    assert "<#100>" not in await press("setup", "stop-post")
    assert "<@&31>" not in await press("setup", "stop-role")
    assert "Medium" in await press("setup", "reset-defaults")

    for end in "export", "5":
        assert (await answer_to(upgraded, ANN, release.button("privacy", end))).files
    assert "Delete your data" in await press("privacy", "delete", ANN)
    assert "Nothing was deleted" in await press("privacy", "cancel", ANN)
    assert "Nothing was reset" in await press("admin", "cancel")
    assert "1371" in await shown_by(upgraded, MOD, "leaderboard", board="rating")
    assert "is deleted" in await press("privacy", "confirm", ANN)
    ratings = await shown_by(upgraded, MOD, "leaderboard", board="rating")
    assert ("Ann" in ratings, "Bob" in ratings) == (False, True)
    assert "empty again" in await press("admin", "reset")
    assert "Bob" not in await shown_by(upgraded, MOD, "leaderboard", board="rating")
