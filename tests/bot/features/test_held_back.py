"""Discord may make anyone's answers private, as in slowmode, and says so only in its response."""

import asyncio

import pytest

from bot.demo.offline.conditions import Fault
from bot.features.cup.message import WRITABLE_FOR_S
from bot.transport.interaction_requests import TOKEN_LIFE_S
from tests.support import screen
from tests.support.cups import private_answer, public_messages, shows
from tests.support.people import told
from tests.support.wire import ANN, BOB, count_backward, until

UNSEEN = "Friends cannot see this"


@pytest.fixture
def held_back(wire):
    wire.discord.world.held_back.add(ANN.id)
    return wire.discord.world.held_back


def seen_by(wire, who):
    return [one for one in wire.discord.world.messages.values() if one.is_visible_to(who) and not one.deleted]


@pytest.mark.parametrize(
    "faults",
    [[], [Fault("answer", drop="after")], [Fault("answer", status=503, uses_up=True)]],
    ids=["answer", "lost receipt", "follow-up"],
)
async def test_a_hidden_lobby_says_why_leaves_the_channel_free_and_has_one_writer(wire, held_back, faults):
    wire.conditions.faults += faults
    await wire.slash(ANN, difficulty="easy")
    await asyncio.sleep(2)
    [board] = seen_by(wire, ANN)
    assert UNSEEN in screen.text(board.body)
    assert not (await wire.slash(BOB)).private
    await wire.press(ANN, board, "Start")
    await shows(board, "Ends")
    await wire.solve(ANN, board)
    assert "Ann wins" in await wire.until_saved(board)
    assert count_backward(wire.frames[board]) == 0


async def test_a_hidden_race_comes_back_when_it_is_asked_for_again(wire, held_back):
    dismissed = await wire.start_race(ANN, difficulty="easy")
    await asyncio.sleep(5)
    assert count_backward(wire.frames[dismissed][-6:]) == 0
    assert screen.is_racing((await wire.slash(ANN)).body)
    await asyncio.sleep(3)
    assert "has moved" in screen.text(dismissed.body)


async def test_a_hidden_rematch_waits_for_nobody_and_opens_no_second_board(wire):
    board = await wire.start_race(ANN, BOB)
    own = await private_answer(wire, ANN, board, "board")
    await wire.until_saved(own)
    wire.discord.world.held_back.add(ANN.id)
    rematch = await wire.press(ANN, own, "Rematch")
    await shows(rematch.message, UNSEEN, within=1)
    await asyncio.sleep(1)
    assert "Waiting for" not in screen.text(rematch.message.body)
    assert rematch.follow_ups == []


async def test_a_hidden_cup_is_not_opened(wire, held_back):
    answer = await wire.slash(ANN, "cup")
    await shows(answer, UNSEEN, within=1)
    await asyncio.sleep(5)
    assert not screen.components(answer.body)
    assert await wire.database.fetch("SELECT id FROM cups") == []
    assert "Bob or a moderator starts it" in await told(wire, BOB, "cup")


async def test_a_cup_stays_public_whatever_someone_who_is_held_back_does(wire, held_back):
    board = await wire.slash(BOB, "cup")
    await asyncio.sleep(TOKEN_LIFE_S - WRITABLE_FOR_S + 1)
    card = await wire.slash(ANN, "cup")
    await shows(card, "You have not joined", within=1)
    await wire.press(ANN, card, "Join")
    await shows(board, "Entered · 2 of", within=5)
    await asyncio.sleep(2)
    assert seen_by(wire, ANN) == [board, card]
    assert public_messages(wire) == [board]
    await wire.press(BOB, board, "Start")
    await shows(board, "Round 1 of", within=1)


async def test_a_hidden_replay_says_why_and_can_be_shared_later(wire, held_back):
    board = await wire.start_race(ANN)
    await shows(board, "Ends")
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    replay = (await wire.press(ANN, board, "Replay")).message
    await until(lambda: replay.files)
    await shows(hidden := (await wire.press(ANN, replay, "Share")).message, UNSEEN, within=5)
    assert not hidden.files
    await asyncio.sleep(3)
    held_back.clear()
    assert not (await wire.press(ANN, replay, "Share")).message.private


async def test_a_hidden_share_says_why_and_can_be_tried_again(wire, held_back):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await shows(board, "Your attempt ·")
    await wire.solve(ANN, board)
    await until(lambda: screen.button(board.body, "Share"))
    await shows((await wire.press(ANN, board, "Share")).message, UNSEEN, within=1)
    await asyncio.sleep(3)
    held_back.clear()
    assert not (await wire.press(ANN, board, "Share")).message.private
