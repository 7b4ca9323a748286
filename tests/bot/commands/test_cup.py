import asyncio

from bot.demo.offline.conditions import Limit
from bot.demo.offline.world import Person
from tests.support import screen
from tests.support.cups import play_final, play_round, play_run, private_answer, shows, start_cup
from tests.support.wire import ANN, BOB, CAT

MOD = Person(9, "Mod", permissions=1 << 13)


def public_messages(wire):
    return [message for message in wire.discord.world.messages.values() if not message.private]


async def test_a_whole_cup(wire):
    board = await start_cup(wire, ANN, BOB, rounds=2)
    assert not (await wire.slash(CAT)).private
    anns, bobs = await play_round(wire, board, ANN, BOB)
    assert screen.maze(wire.frames[anns][0].body) == screen.maze(wire.frames[bobs][0].body)
    await shows(board, "Round 1 is over")
    assert "🥇 Ann · **2 points**\n🥈 Bob · **1 point**" in screen.text(board.body)
    await shows(board, "Round 2 of 2")
    await play_round(wire, board, CAT, BOB, ANN)
    await shows(board, "Check in")
    assert "🥇 Ann · **3 points**\n🥈 Cat · **3 points**\n🥉 Bob · **3 points**" in screen.text(board.body)
    assert "#3 of 3" in screen.text((await private_answer(wire, BOB, board, "My rank")).body)
    for who in ANN, BOB, CAT:
        await wire.press(who, board, "Check in")
    await shows(board, "Ends")
    assert "not in this race" in screen.text((await wire.press(MOD, board, "up")).message.body)
    await play_final(wire, board, BOB, ANN, CAT)
    assert "Bob wins the cup!" in screen.text(board.body)
    assert screen.button(board.body, "Replay")
    assert await wire.database.fetch("SELECT user_id FROM cup_wins") == [(BOB.id,)]
    assert "Entered · 1 of" in screen.text((await wire.slash(CAT, "cup")).body)
    assert wire.counts["unanswered"] == 0


async def test_only_the_host_or_a_moderator_starts_or_cancels(wire):
    board = await wire.slash(ANN, "cup")
    assert "at least two" in screen.text((await private_answer(wire, ANN, board, "Start")).body)
    await wire.press(BOB, board, "Join")
    for button in "Start", "Cancel":
        await asyncio.sleep(3)
        assert "Only the cup's host" in screen.text((await private_answer(wire, BOB, board, button)).body)
    await wire.press(MOD, board, "Start")
    own = await private_answer(wire, BOB, board, "Play")
    await wire.press(MOD, await private_answer(wire, MOD, board, "Cancel"), "Cancel the cup")
    for message in board, own:
        await shows(message, "cancelled", within=3)


async def test_an_absent_person_holds_up_one_round_for_a_minute_and_a_reserve_takes_a_place(wire):
    people = [Person(10 + number, f"Racer {number}") for number in range(9)]
    board = await start_cup(wire, ANN, *people, rounds=2)
    await play_round(wire, board, *people)
    await shows(board, "Waiting for Ann")
    await shows(board, "Round 2 of 2", within=70)
    await play_round(wire, board, *people)
    await shows(board, "Check in", within=3)
    for who in people[1:]:
        await wire.press(who, board, "Check in")
    await shows(board, "Finalists", within=46)
    assert "Racer 8" in screen.text(board.body)
    assert "Racer 0" not in screen.text(board.body)


async def test_there_is_one_attempt_and_asking_again_shows_the_same_run(wire):
    board = await start_cup(wire, ANN, BOB)
    first = await private_answer(wire, ANN, board, "Play")
    await asyncio.sleep(10)
    again = await private_answer(wire, ANN, board, "Play")
    await wire.solve(ANN, again)
    [(time_ms,)] = await wire.database.fetch("SELECT time_ms FROM results")
    assert time_ms > 10_000
    assert "has moved" in screen.text(first.body)
    assert "waiting for the others" in screen.text((await private_answer(wire, ANN, board, "Play")).body)


async def test_a_round_needs_no_edit(wire):
    board = await start_cup(wire, ANN, BOB)
    wire.conditions.hidden_limit = Limit(0, 600)
    anns, _ = await play_round(wire, board, ANN, BOB)
    await asyncio.sleep(10)
    await wire.press(ANN, anns, "My rank")
    assert "#1 of 2" in screen.text(anns.body)
    assert "(perfect)" in screen.text((await play_run(wire, ANN, anns)).body)


async def test_a_cup_outlasts_its_tokens_and_pauses_when_nobody_plays(wire):
    board = await wire.slash(ANN, "cup")
    await asyncio.sleep(1000)
    await wire.press(BOB, board, "Join")
    await wire.press(ANN, board, "Start")
    await shows(board, "Paused")
    await asyncio.sleep(1000)
    await play_run(wire, BOB, board)
    await shows(board, "1 of 2 done")
    assert public_messages(wire) == [board]
    assert wire.counts["status 401"] == 0


async def test_a_deleted_message_comes_back(wire):
    board = await start_cup(wire, ANN, BOB)
    own = await private_answer(wire, ANN, board, "Play")
    board.deleted = True
    await wire.solve(ANN, own)
    await asyncio.sleep(1)
    assert "Round 1 of 3" in screen.text(public_messages(wire)[-1].body)
    assert len(public_messages(wire)) == 2
    assert "1 of 2 done" in screen.text((await wire.slash(BOB, "cup")).body)
