"""A change that comes while a cup's message or card is on its way to Discord still reaches it."""

import asyncio

from bot.demo.offline.conditions import Fault
from tests.support import screen
from tests.support.cups import play_final, private_answer, shows, start_final
from tests.support.league import lobbies, schedule, schedule_at
from tests.support.people import admin
from tests.support.setups import MOD, furnish
from tests.support.wire import ANN, BOB, CAT, until


async def test_someone_who_is_banned_while_the_message_moves_is_taken_off_the_new_one(wire):
    board = await wire.slash(ANN, "cup")
    await wire.press(BOB, board, "Join")
    await asyncio.sleep(10)
    wire.conditions.faults.append(Fault("answer", stall=2.5))
    moving = asyncio.create_task(wire.slash(CAT, "cup"))
    await asyncio.sleep(0.3)
    await admin(wire, "ban", member=BOB)
    moved = await moving
    assert "2 of 200" in screen.text(wire.frames[moved][0].body)
    await shows(moved, "1 of 200", within=10)


async def test_a_scheduled_lobby_that_is_skipped_while_it_is_posted_says_so(wire):
    await furnish(wire)
    page = await schedule_at(wire, day="Friday")
    wire.conditions.faults.append(Fault("post", stall=4))
    await wire.press(MOD, page, "Hold it now")
    page = await schedule(wire)
    assert "Its lobby is open" in screen.text(page.body)
    await wire.press(MOD, page, "Skip it")
    assert not lobbies(wire)
    await until(lambda: lobbies(wire))
    await shows(lobbies(wire)[0], "cancelled", within=10)


async def test_a_card_follows_a_void_that_came_while_it_was_posted(wire):
    board = await start_final(wire, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
    await asyncio.sleep(10)
    wire.conditions.faults.append(Fault("answer", stall=2))
    asking = asyncio.create_task(private_answer(wire, ANN, board, "My rank"))
    await asyncio.sleep(0.3)
    await admin(wire, "void")
    card = await asking
    assert "Bob wins the cup" in screen.text(wire.frames[card][0].body)
    await shows(card, "no champion", within=5)
