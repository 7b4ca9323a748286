"""A person's private card is enough to play a whole cup."""

import asyncio
import re

import pytest

from bot.demo.offline.conditions import Limit
from bot.demo.offline.world import Person
from bot.features.cup.cards import EDITS
from bot.tasks import now
from game.cup import HOST_PLAYS_WITHIN_S, PLAY_WITHIN_S
from tests.support import screen
from tests.support.card_player import CardPlayer
from tests.support.cups import (
    play_round,
    play_run,
    press_play,
    private_answer,
    shows,
    start_cup,
    use_short_caves,
)
from tests.support.people import MANAGER
from tests.support.wire import ANN, BOB, CAT, until


def racers(count):
    return [Person(10 + number, f"Racer {number}") for number in range(count)]


def labels(message):
    return [label for label, _ in screen.faces(message.body)]


def seconds_to_last_call(wire, message):
    return int(re.search(r"Last call: <t:(\d+)", screen.text(message.body))[1]) - wire.discord.world.time()


@pytest.mark.parametrize(("limit", "guests"), [(Limit(30, 60), 9), (Limit(0, 3600), 2)], ids=["30", "none"])
async def test_simulated_entrants_play_a_whole_cup_from_their_cards_under_a_limit_on_edits(
    wire, limit, guests
):
    wire.conditions.hidden_limit = limit
    players = [CardPlayer(wire, who, 0.3 + 0.1 * n) for n, who in enumerate([ANN, *racers(guests)])]
    board = await wire.slash(ANN, "cup", rounds=2)
    for player in players[1:]:
        await wire.press(player.who, board, "Join")
    await wire.press(ANN, players[0].card, "Start")
    async with asyncio.timeout(400):
        endings = await asyncio.gather(*(player.play() for player in players))
    [(champion,)] = await wire.database.fetch("SELECT name FROM cup_wins JOIN cup_entrants USING (user_id)")
    assert all(f"{champion} wins the cup!" in text and "Qualifying: **#" in text for text in endings)
    assert labels(players[0].card) == ["Replay", "Details"]
    finishes = await wire.database.fetch("SELECT COUNT(*) FROM results WHERE place > 0 AND user_id > 0")
    assert finishes == [(3 * len(players),)]
    assert wire.counts["unanswered"] == 0


async def test_a_card_follows_the_cup_with_no_tap_and_is_green_only_when_there_is_something_to_press(wire):
    board = await wire.slash(ANN, "cup", rounds=2)
    card = await private_answer(wire, BOB, board, "Join")
    assert labels(card) == ["Refresh"]
    await wire.press(ANN, board, "Start")
    await shows(card, "Round 1 of 2", within=1)
    assert labels(card) == ["Play"]
    own = await play_run(wire, BOB, card)
    assert labels(own) == ["Refresh"]
    assert "counted when the round closes" in screen.text(own.body)
    assert not re.search(r"#\d|\d point", screen.text(own.body))
    await play_run(wire, ANN, board, gap=0.6)
    await shows(own, "After round 1: **#1 of 2** · 2 points\nStart of round 2: <t:", within=1)
    assert labels(own) == ["Refresh"]
    assert "Start of round 2: <t:" in screen.text(board.body)
    assert screen.button(board.body, "Play")["style"] == screen.button(board.body, "Cancel")["style"]
    await shows(own, "Round 2 of 2", within=9)
    assert labels(own) == ["Play"]
    await wire.press(MANAGER, await private_answer(wire, MANAGER, board, "Cancel"), "Cancel the cup")
    await shows(own, "cancelled", within=2)


async def test_the_final_calls_its_finalists_and_sends_the_others_to_their_division(wire):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=1)
    anns, bobs, cats = await play_round(wire, board, ANN, BOB, CAT)
    for who, own in (ANN, anns), (BOB, bobs):
        await wire.press(who, own, "Check in")
    await shows(cats, "**Division 2**", within=47)
    assert "has begun without you" in screen.text(
        (await private_answer(wire, racers(1)[0], board, "play")).body
    )
    await shows(bobs, "You are in the final!", within=1)
    await wire.read(bobs)
    await wire.press(BOB, bobs, "Play")
    final = await press_play(wire, ANN, anns)
    await shows(final, "Ends", within=15)
    await wire.solve(ANN, final)
    await shows(final, "Ann wins the cup!")
    await until(lambda: screen.button(cats.body, "Replay"))


async def test_a_round_promises_its_minute_only_to_those_whom_it_waits_for(wire):
    sooner, invitation = "or once everyone has played", "Late? Play a round to enter."
    board = await start_cup(wire, ANN, BOB)
    bobs, cats = [await private_answer(wire, who, board, "My rank") for who in (BOB, CAT)]
    for message in board, cats:
        assert sooner in screen.text(message.body)
        assert invitation in screen.text(message.body)
    assert screen.text(bobs.body).endswith(":R>")
    assert invitation not in screen.text(bobs.body)
    await play_run(wire, ANN, board)
    await asyncio.sleep(seconds_to_last_call(wire, bobs) - 1)
    assert "Round 1 of 3" in screen.text(board.body)
    await shows(bobs, "you did not play it", within=3)
    await shows(board, "Round 1 is over", within=1)
    assert invitation in screen.text(board.body)


async def test_a_host_who_only_organises_holds_up_nobody(wire):
    board = await start_cup(wire, ANN, BOB, CAT)
    started, card = now(), CardPlayer(wire, ANN).card
    await shows(card, "Last call", within=1)
    assert seconds_to_last_call(wire, card) == pytest.approx(HOST_PLAYS_WITHIN_S, abs=2)
    await play_round(wire, board, BOB, CAT)
    await shows(board, "Round 1 is over")
    assert now() - started == pytest.approx(HOST_PLAYS_WITHIN_S, abs=2)


async def test_someone_who_asks_for_another_cup_is_told_why_they_got_this_one(wire):
    await wire.slash(ANN, "cup", mode="ice", rounds=2)
    for who, mode in (BOB, "maze"), (CAT, "ice"):
        assert not (await wire.slash(who, "cup", mode=mode)).private
    await asyncio.sleep(1)
    told = screen.text(CardPlayer(wire, BOB).card.body)
    assert "already has a cup, so your options were not used: Ice · Medium · rounds: 2" in told
    assert CardPlayer(wire, CAT).messages == []


async def test_a_cave_run_can_be_given_up(wire, monkeypatch):
    use_short_caves(monkeypatch)
    board = await start_cup(wire, ANN, BOB, mode="cave")
    own = await private_answer(wire, BOB, board, "Play")
    await wire.confirm(BOB, own, "Leave")
    await shows(own, "You did not finish.\nRound 1 of 3 is waiting for the others.", within=2)


async def test_a_crowds_cards_leave_room_for_the_public_message_and_stop_once_edits_are_refused(wire):
    people = racers(3 * EDITS)
    board = await wire.slash(ANN, "cup")
    cards = await asyncio.gather(*(private_answer(wire, who, board, "Join") for who in people))
    await asyncio.sleep(5)
    wire.conditions.hidden_limit = Limit(30, 60)
    await wire.press(ANN, board, "Start")
    await asyncio.sleep(1)
    await play_run(wire, ANN, board)
    await shows(board, "1 of 46 done", within=5)
    assert sum(labels(card) == ["Play"] for card in cards) == EDITS - 1  # the host's came first
    assert wire.counts["status 429"] == 0

    await asyncio.sleep(PLAY_WITHIN_S - 20)
    wire.conditions.hidden_limit = Limit(0, 1)
    await private_answer(wire, people[0], board, "Play")
    await until(lambda: wire.counts["status 429"], within=5)
    wire.conditions.hidden_limit = None
    written = [len(wire.frames[card]) for card in cards]
    await shows(board, "Round 2 of 3")
    assert [len(wire.frames[card]) for card in cards] == written


async def test_whoever_would_have_been_in_the_final_is_told_that_they_missed_the_check_in(wire):
    missed = "You missed the check-in for the final."
    people = [ANN, *racers(10)]
    board = await start_cup(wire, *people, rounds=1)
    cards = await play_round(wire, board, *people)
    absent, *finalists, reserve, _ = people  # the last two are outranked by eight who check in
    for who in *finalists, reserve:
        await wire.press(who, board, "Check in")
    assert missed not in screen.text(cards[0].body)
    await shows(cards[0], missed)

    async def told_so():
        texts = [screen.text((await private_answer(wire, who, board, "My rank")).body) for who in people]
        return [who for who, text in zip(people, texts, strict=True) if missed in text]

    await shows(board, "Ends")
    await wire.solve(finalists[0], board)
    await shows(board, "wins the cup", within=300)
    assert await told_so() == [absent]
