"""Play on a private card turns that card into the board, as a new message might be off the screen."""

import asyncio
import math

from bot.demo.offline.conditions import Fault
from bot.repeats import REPEAT_WITHIN_S
from tests.support import screen
from tests.support.cups import play_round, play_run, press_play, private_answer, shows, start_cup
from tests.support.people import delete_data
from tests.support.wire import ANN, BOB, CAT


async def bobs_card_in_round_one(wire, rounds=2):
    public = await wire.slash(ANN, "cup", rounds=rounds)
    card = await private_answer(wire, BOB, public, "Join")
    await wire.press(CAT, public, "Join")
    await wire.press(ANN, public, "Start")
    await shows(card, "Round 1 of")
    return public, card


async def test_one_card_carries_a_person_through_every_round_and_the_final(wire):
    public, card = await bobs_card_in_round_one(wire)
    for round in 1, 2:
        await shows(card, f"**Round {round} of 2** · ")
        await play_run(wire, BOB, card)
        await play_round(wire, public, ANN, CAT)
    await wire.press(BOB, card, "Check in")
    await shows(card, "You are in the final!")
    await press_play(wire, BOB, card)
    await shows(card, "Ends")
    await wire.solve(BOB, card)
    await shows(card, "Bob wins the cup!")
    messages = wire.discord.world.messages.values()
    assert [one for one in messages if one.private and one.origin.person == BOB] == [card]


async def test_no_news_of_the_cup_overwrites_the_board(wire):
    public, card = await bobs_card_in_round_one(wire)
    await press_play(wire, BOB, card)
    shown = len(wire.frames[card])
    await play_run(wire, ANN, public)
    await delete_data(wire, CAT)  # which reaches every idle message
    await asyncio.sleep(10)
    assert all(screen.is_racing(frame.body) for frame in wire.frames[card][shown - 1 :])


async def test_a_double_tap_and_a_late_second_tap_leave_the_board_where_it_is(wire):
    _, card = await bobs_card_in_round_one(wire)
    await wire.read(card)
    seen = card.body
    await asyncio.gather(wire.press(BOB, card, "Play", seen), wire.press(BOB, card, "Play", seen))
    await asyncio.sleep(REPEAT_WITHIN_S + 1)
    await wire.press(BOB, card, "Play", seen)
    await asyncio.sleep(2)
    await wire.solve(BOB, card)
    await shows(card, "counted when the round closes", within=2)


async def test_play_on_an_older_card_fetches_the_board_of_a_run_that_is_under_way(wire):
    public, card = await bobs_card_in_round_one(wire)
    first = await press_play(wire, BOB, public)
    seen = first.body
    await asyncio.sleep(REPEAT_WITHIN_S + 1)
    await press_play(wire, BOB, card)
    await wire.press(BOB, first, "up", seen)
    await shows(first, "moved to the message that you tapped", within=2)
    await wire.solve(BOB, card)
    await shows(card, "counted when the round closes", within=2)


async def test_a_slow_edit_of_the_card_does_not_land_on_the_board(wire):
    public = await wire.slash(ANN, "cup")
    card = await private_answer(wire, BOB, public, "Join")
    await asyncio.sleep(10)
    wire.conditions.faults.append(Fault("edit", times=3, stall=3))
    await wire.press(ANN, public, "Start")
    await asyncio.sleep(1)
    await wire.press(BOB, card, "Refresh")
    await press_play(wire, BOB, card)
    await asyncio.sleep(8)
    assert screen.is_racing(card.body)


async def test_the_last_frame_of_a_run_does_not_land_on_the_next_runs_board(wire):
    public = await start_cup(wire, ANN, BOB, rounds=2)
    await play_run(wire, ANN, public)
    card = await press_play(wire, BOB, public)
    wire.conditions.faults.append(Fault("edit", times=math.inf, status=502))
    await asyncio.sleep(1)
    *moves, last = screen.solution(card.body)
    for arrow in moves:
        await wire.press(BOB, card, arrow)
        await asyncio.sleep(0.3)
    wire.conditions.faults.append(Fault("answer", status=503))  # so its last frame must go as an edit
    await wire.press(BOB, card, last)
    await asyncio.sleep(10)
    await wire.discord.click(BOB, card, f"cup:{public.origin.id}:play")
    await shows(card, "2/2", within=2)
    wire.conditions.faults.clear()
    await asyncio.sleep(45)
    assert "2/2" in screen.text(card.body)
