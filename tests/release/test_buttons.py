"""Every kind of button that the release put on a message still does its job."""

import re

import pytest

from bot.demo.offline.world import Message, Person
from tests.support import screen
from tests.support.wire import until

pytestmark = pytest.mark.both_databases

ANN = Person(1, "Ann", permissions=1 << 5)
MAZE, CAVE = "race:1482347572835123200:maze:hard:run", "race:1482348313104613376:cave:medium:run"

RACE_BUTTONS = {
    **{f"{MAZE}:{action}": r"Maze · Hard.*Ann.*Bob" for action in ["join", "leave", "start", "stop"]},
    **{f"{MAZE}:{action}": r"Maze · Hard.*Ann.*Bob" for action in ["left", "up", "down", "right"]},
    **{f"{CAVE}:{action}": r"Boulder Chase.*28\.61" for action in ["board", "dig up", "wait", "restart"]},
    "race:1482348491920375809:big maze:daily:run:left": "Daily maze",
    "race:1482348491920375809:big maze:daily:run:leave": "Daily maze",
    "race:1482347855216640000:big maze:easy:step:rematch": r"Big maze · Easy.*one cell.*Ann",
    "replay:1482347572835123200": r"Maze · Hard.*Ann.*Bob.*Cat",
}
OTHER_BUTTONS = {
    "daily:share:20526": r"14 Mar 2026.*Ann.*Gold",
    "daily:20526:play": "first attempt",
    "daily:play": "Daily maze",
    "leaderboard:maze/hard:all time:1:previous": r"Maze · Hard.*5\.02",
    "leaderboard:rating:all time:0:next": "1306",
    "admin:cancel": "Nothing was reset",
    "admin:reset": "empty again",
    "privacy:export": "everything that this bot stores",
    "privacy:delete": "Delete your data",
    "privacy:cancel": "Nothing was deleted",
}


async def shown_after(wire, custom_id, choice=None):
    """Presses a button on a message that the running bot has never seen."""
    origin = (await wire.slash(ANN, "help")).origin
    body = {"components": [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": custom_id}]}]}
    old = Message(wire.discord.world.new_id(), origin, private=False, body=body)
    answer = (await wire.discord.click(ANN, old, custom_id, choice)).message
    await until(lambda: screen.text(answer.body), within=20)
    return screen.text(answer.body)


@pytest.mark.parametrize("buttons", [RACE_BUTTONS, OTHER_BUTTONS], ids=["races", "others"])
async def test_buttons(upgraded, buttons):
    for custom_id, expected in buttons.items():
        assert re.search(expected, await shown_after(upgraded, custom_id), re.DOTALL), custom_id


async def test_menus_and_a_confirmed_deletion(upgraded):
    assert "28.61" in await shown_after(upgraded, "leaderboard:rating:all time:0:board", "cave/medium")
    assert "1306" in await shown_after(upgraded, "leaderboard:daily:all time:0:board", "rating")
    assert "Nobody" in await shown_after(upgraded, "leaderboard:maze/hard:all time:0:period", "this month")
    assert "is deleted" in await shown_after(upgraded, "privacy:confirm")
    assert "1306" not in await shown_after(upgraded, "leaderboard:rating:all time:0:next")
