"""The lobby's More menu and the rules, which must be in reach and never in the way."""

import asyncio

import pytest

from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.wire import ANN, BOB, until


def private_messages(wire):
    return [one for one in wire.discord.world.messages.values() if one.private and not one.deleted]


async def soon(seconds, tap):
    await asyncio.sleep(seconds)
    return await tap


async def test_menus_go_at_the_countdown_and_a_board_opened_from_one_stays(wire):
    board = await wire.slash(ANN)
    await wire.menu(BOB, board)
    own = await private_answer(wire, ANN, board, "My board")
    assert len(private_messages(wire)) == 3
    await wire.press(ANN, board, "Start")
    await shows(board, "Get ready… 2")
    assert private_messages(wire) == [own]


@pytest.mark.parametrize("after_s", [0, 0.02, 0.04, 0.06, 1])
async def test_a_menu_asked_for_as_the_lobby_closes_does_not_stay_either(wire, after_s):
    board = await wire.slash(ANN)
    lobby = board.body
    await asyncio.sleep(1)
    more = soon(after_s, wire.press(BOB, board, "More", seen=lobby))
    await asyncio.gather(soon(0.06, wire.press(ANN, board, "Start")), more)
    await until(lambda: screen.is_racing(board.body))
    assert private_messages(wire) == []


async def test_a_handicap_tap_that_comes_too_late_is_told_so(wire):
    board = await wire.slash(ANN)
    menu = await wire.menu(ANN, board)
    late = soon(0.07, private_answer(wire, ANN, menu, "Handicap"))
    _, note = await asyncio.gather(wire.press(ANN, board, "Start"), late)
    assert screen.text(note.body) == "Too late to switch the handicap."
    await until(lambda: screen.is_racing(board.body))
    assert "Handicap" not in screen.text(board.body)


async def test_a_latecomer_to_a_cave_can_read_its_rules(wire):
    board = await wire.slash(ANN, mode="cave")
    await shows(board, "Ends")
    rules = await private_answer(wire, BOB, board, "Rules")
    assert "You can't step under a boulder" in screen.text(rules.body)


async def test_a_cave_challenge_has_its_rules_before_a_try(wire):
    card = await wire.slash(ANN, "challenge", mode="cave")
    await shows(card, "Best times")
    assert "under a boulder" in screen.text((await private_answer(wire, BOB, card, "Rules")).body)
    assert await wire.database.fetch("SELECT 1 FROM first_tries") == []
