"""`/race medium` on a phone: few buttons, none that slides under a thumb, and nobody else's business."""

import asyncio

import pytest

from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.people import answer
from tests.support.setups import CHAMPION, MOD, furnish, set_up
from tests.support.tour import EIGHT
from tests.support.wire import ANN, BOB, CAT, READING_S, until


def labels(message):
    return [
        [part.get("label") or part["emoji"]["name"] for part in row["components"]]
        for row in message.body["components"]
    ]


async def test_the_lobby_the_board_and_the_result_have_few_buttons(wire):
    board = await wire.slash(ANN)
    assert labels(board) == [["Start", "Join", "Leave", "More"]]
    assert labels(await wire.menu(ANN, board)) == [["My board", "Handicap"], ["Leave", "Stop"]]
    await wire.press(ANN, board, "Start")
    await shows(board, "Ends")
    assert labels(board) == [["⬅️", "⬆️", "⬇️", "➡️"], ["My board", "Leave", "Stop"]]
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    assert labels(board) == [["Rematch", "Details", "Replay"]]
    assert labels(await private_answer(wire, ANN, board, "Details")) == [["Challenge", "Why?"]]


async def test_the_menu_asks_before_stopping_and_says_when_its_race_is_gone(wire):
    board = await wire.slash(ANN)
    menu, other = await wire.menu(ANN, board), await wire.menu(BOB, board)
    await wire.press(ANN, menu, "Stop")
    assert "Tap **Stop** again" in screen.text(menu.body)
    await asyncio.sleep(1)
    await wire.press(ANN, menu, "Stop")
    await shows(board, "called off", within=1)
    await asyncio.sleep(10)
    assert await answer(wire, BOB, other, "Stop") == "This race is over."


async def test_a_late_arrow_does_not_start_the_next_race(wire):
    board = await wire.start_race(ANN, difficulty="rival")
    await wire.solve(ANN, board, lambda: 0)
    await until(lambda: screen.button(board.body, "Next race"))
    await wire.press(ANN, board, "Next race", seen=board.body)
    assert list(wire.frames) == [board]
    await asyncio.sleep(READING_S)
    await wire.press(ANN, board, "Next race", seen=board.body)
    assert len(wire.frames) == 2
    assert wire.counts["unanswered"] == 0


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_double_tap_on_post_off_leaves_the_role_on(wire, crash, restarted):
    await furnish(wire)
    setup = await set_up(wire, channel=wire.channels[0], champion_role=CHAMPION)
    if restarted:
        await crash()
    await wire.press(MOD, setup, "Post off")
    await wire.press(MOD, setup, "Role off", seen=setup.body)
    assert "passes to each cup's winner" in screen.text(setup.body)


async def test_a_new_message_holds_back_only_the_thumb_that_brought_it(wire):
    old = await wire.slash(ANN)
    await wire.confirm(ANN, old, "Leave")
    lobby = (await wire.press(ANN, old, "Rematch")).message
    await asyncio.sleep(0.2)
    await asyncio.gather(
        *(wire.press(*tap, seen=lobby.body) for tap in [(ANN, lobby, "Start"), (BOB, lobby, "Join")])
    )
    await asyncio.sleep(1)
    assert "Racers · 2 of 8" in screen.text(lobby.body)


async def test_a_button_that_stays_put_and_a_move_are_never_held_back(wire):
    board = await wire.start_race(ANN, BOB)
    await wire.press(BOB, board, "Leave", seen=board.body)
    await shows(board, "tap **Leave** again", within=0.6)
    own = (await wire.press(ANN, board, "My board")).message
    await wire.press(ANN, own, screen.solution(board.body)[0])
    await asyncio.sleep(0.5)
    assert "Ann · 0%" not in screen.text(own.body)


async def test_the_rules_and_my_board_seat_no_spectator(wire):
    board = await wire.slash(ANN)
    assert labels(await wire.menu(CAT, board)) == [["Stop"]]
    await wire.press(ANN, board, "Start")
    await shows(board, "Ends")
    assert "Tap an arrow to join" in await answer(wire, CAT, board, "My board")
    await asyncio.sleep(1)
    assert "Cat" not in screen.text(board.body)


@pytest.mark.parametrize("started", [False, True])
async def test_a_private_board_shows_only_its_owners_question(wire, started):
    board = await (wire.start_race(ANN, BOB) if started else wire.slash(ANN))
    await wire.press(BOB, board, "Join")
    own = (await wire.press(ANN, board, "board")).message
    await wire.press(BOB, board, "Leave")
    await asyncio.sleep(1)
    assert "❓" not in screen.text(own.body)
    await wire.press(ANN, own, "Leave")
    await wire.press(BOB, board, "Leave", seen=board.body)
    await wire.press(BOB, board, "up")
    await asyncio.sleep(1)
    assert "❓ Tap **Leave** again" in screen.text(own.body)


async def test_eight_racers_take_no_more_lines_than_four(wire):
    heights = []
    for channel, people in enumerate([EIGHT[:4], EIGHT]):
        board = await wire.start_race(*people, channel=channel)
        heights += {screen.text(one.body).count("\n") for one in wire.frames[board][-2:]}
    assert heights[0] == heights[1] == heights[-1]
