import asyncio

import pytest

from bot.demo.offline.conditions import Limit
from bot.demo.offline.world import Person
from game.cup import LAPSES_AFTER_S
from tests.support import screen
from tests.support.cups import (
    check_in,
    play_final,
    play_round,
    play_run,
    press_play,
    private_answer,
    public_messages,
    shows,
    start_cup,
    start_final,
    use_short_caves,
)
from tests.support.wire import ANN, BOB, CAT

MOD = Person(9, "Mod", permissions=1 << 13)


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
    await wire.press(ANN, anns, "Refresh")
    assert "#1 of 2" in screen.text(anns.body)
    assert "(perfect)" in screen.text((await play_run(wire, ANN, anns)).body)


async def test_a_cup_outlasts_its_tokens_and_pauses_when_nobody_plays(wire):
    board = await wire.slash(ANN, "cup")
    await asyncio.sleep(1000)
    await wire.press(BOB, board, "Join")
    await wire.press(ANN, board, "Start")
    await shows(board, "Paused", within=200)
    await asyncio.sleep(1000)
    await play_run(wire, BOB, board)
    await shows(board, "1 of 2 done")
    first, call = public_messages(wire)
    assert (first, call.body["allowed_mentions"]) == (board, {"parse": [], "users": [str(BOB.id)]})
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


async def test_joining_is_confirmed_even_when_no_edit_gets_through(wire):
    board = await wire.slash(ANN, "cup")
    wire.conditions.hidden_limit = Limit(0, 600)
    cards = await asyncio.gather(*(private_answer(wire, who, board, "Join") for who in (BOB, CAT)))
    assert all("You are in!" in screen.text(card.body) for card in cards)
    await wire.press(ANN, board, "Start")
    assert "Round 1 of 3" in screen.text(board.body)
    await wire.press(BOB, cards[0], "Refresh")
    assert screen.is_racing((await press_play(wire, BOB, cards[0])).body)


async def test_a_full_cup_turns_people_away_until_someone_leaves(wire, monkeypatch):
    for module in "storage.cups", "features.cup.card_state":
        monkeypatch.setattr(f"bot.{module}.MAX_ENTRANTS", 2)
    board = await wire.slash(ANN, "cup")
    await wire.press(BOB, board, "Join")
    assert "is full" in screen.text((await private_answer(wire, CAT, board, "Join")).body)
    await wire.press(ANN, board, "Leave")
    await asyncio.sleep(1)
    assert "You are in!" in screen.text((await private_answer(wire, CAT, board, "Join")).body)
    await wire.press(ANN, board, "Start")
    await shows(board, "Round 1")
    assert "is full" in screen.text((await private_answer(wire, ANN, board, "Play")).body)


async def test_a_lobby_lapses_after_a_day(wire):
    board = await wire.slash(ANN, "cup")
    card = await private_answer(wire, BOB, board, "Join")
    wire.discord.world.clock_shift += LAPSES_AFTER_S
    await wire.press(BOB, board, "Leave")
    await asyncio.sleep(5)
    for message, button in (board, "Join"), (card, "Refresh"):
        await wire.press(BOB, message, button)
        await shows(message, "has lapsed", within=3)
    assert "Cat or a moderator starts it" in screen.text((await wire.slash(CAT, "cup")).body)


async def test_two_commands_at_once_make_one_cup(wire):
    await asyncio.gather(wire.slash(ANN, "cup"), wire.slash(BOB, "cup"))
    await asyncio.sleep(2)
    [board] = [message for message in public_messages(wire) if screen.button(message.body, "Join")]
    await wire.press(CAT, board, "Join")
    await shows(board, "Entered · 2 of", within=4)
    assert len(await wire.database.fetch("SELECT id FROM cups")) == 1


async def test_the_rules_invite_latecomers_to_a_race_but_not_to_a_final(wire):
    final, race = await start_final(wire, ANN, BOB), await wire.slash(CAT, channel=1)
    for board, button, invites in (final, "Rules", False), (race, "More", True):
        rules = await private_answer(wire, CAT, board, button)
        assert ("Late? Tap an arrow to join." in screen.text(rules.body)) is invites


async def test_a_double_tap_does_nothing_twice(wire):
    async def twice(who, message, name):
        """Returns the new messages."""
        await wire.read(message)
        seen, before = message.body, set(wire.discord.world.messages)
        for _ in range(2):
            await wire.press(who, message, name, seen)
        await asyncio.sleep(1)
        return [one for key, one in wire.discord.world.messages.items() if key not in before]

    board = await wire.slash(ANN, "cup", rounds=1)
    await asyncio.sleep(1)
    [card] = await twice(BOB, board, "Join")
    assert await twice(ANN, board, "Start") == []
    [question] = await twice(ANN, board, "Cancel")
    assert await twice(ANN, question, "Keep it going") == []
    for who, message in (ANN, board), (BOB, card):
        posted = await twice(who, message, "Play")
        [own] = [card, *posted] if message is card else posted  # a card turns into the board
        running = own.body
        await wire.solve(who, own)
        await wire.press(who, own, "down", running)
        assert await twice(who, own, "Check in") == []
        assert "in the final" in screen.text(own.body) or "checked in" in screen.text(own.body)
    await play_final(wire, board, ANN, BOB)
    assert await wire.database.fetch("SELECT attempt FROM cup_runs") == [(0,), (0,)]
    assert len(await wire.database.fetch("SELECT id FROM races")) == 3
    assert wire.counts["unanswered"] == 0


@pytest.mark.parametrize("someone_is_home", [False, True])
async def test_a_final_can_be_cancelled_until_it_has_a_champion(wire, someone_is_home):
    board = await start_final(wire, ANN, BOB)
    assert not screen.button((await wire.slash(BOB, "cup")).body, "cancel")
    question = await private_answer(wire, MOD, await wire.slash(MOD, "cup"), "Cancel the cup")
    if someone_is_home:
        await wire.solve(ANN, board)
    await wire.press(MOD, question, "Cancel the cup")
    await asyncio.sleep(2)
    assert screen.is_racing(board.body) is someone_is_home
    for message in board, question:
        await shows(message, "Ann wins the cup" if someone_is_home else "cancelled", within=30)


async def test_a_final_that_nobody_finishes_goes_to_the_closest_who_set_off(wire):
    board = await start_final(wire, ANN, BOB, difficulty="hard")
    await shows(board, "raced again")
    await check_in(wire, board, ANN, BOB)
    await wire.press(BOB, board, screen.solution(board.body)[0])
    await shows(board, "Bob wins the cup")
    assert "Bob · came closest" in screen.text(board.body)


async def test_a_cave_cup_has_its_final_on_private_boards(wire, monkeypatch):
    async def escape(who, own):
        for _ in range(11):
            await wire.press(who, own, "right")

    use_short_caves(monkeypatch)
    board = await start_cup(wire, ANN, BOB, rounds=1, mode="cave")
    for who in ANN, BOB:
        own = await private_answer(wire, who, board, "Play")
        await escape(who, own)
        await shows(own, "🏁 **", within=2)
        await wire.press(who, own, "Check in")
    await shows(board, "Finalists")
    boards = {who: await private_answer(wire, who, board, "Open my board") for who in (BOB, ANN)}
    await shows(board, "Ends")
    assert "not in this race" in screen.text((await private_answer(wire, CAT, board, "Open my board")).body)
    for who, own in boards.items():
        await escape(who, own)
    for message in board, *boards.values():
        await shows(message, "Bob wins the cup", within=5)


async def test_a_crowds_boards_leave_a_limited_channels_edits_to_the_public_message(wire):
    people = [Person(10 + number, f"Racer {number}") for number in range(12)]
    board = await start_cup(wire, *people)
    wire.conditions.hidden_limit = Limit(0, 5)
    boards = await asyncio.gather(*(private_answer(wire, who, board, "Play") for who in people))
    await asyncio.sleep(5)
    wire.conditions.hidden_limit = Limit(10, 60)
    await shows(board, "Round 2 of 3")  # all twelve runs time out at once
    assert all(len(wire.frames[own]) == 1 for own in boards)
    await wire.press(people[0], boards[0], "up")
    assert "After round 1: **➖** · 0 points" in screen.text(boards[0].body)
