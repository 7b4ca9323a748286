"""Podiums and cards follow every change, long after anyone has tapped them."""

import asyncio

import pytest

from bot.demo.offline.conditions import Fault
from bot.models.challenges import LAPSES_AFTER_DAYS
from bot.transport.interaction_requests import TOKEN_LIFE_S
from tests.support import screen
from tests.support.challenges import GONE, run, times
from tests.support.cups import play_final, private_answer, shows, start_final
from tests.support.league import stored_cups
from tests.support.people import admin, delete_data, reset
from tests.support.setups import furnish
from tests.support.wire import ANN, BOB, CAT, until


async def podium(wire):
    """Bob has beaten Ann."""
    board = await start_final(wire, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
    await until(lambda: board.files, within=20)
    return board


@pytest.mark.both_databases
@pytest.mark.parametrize("later", ["at once", "after 15 minutes", "after a restart"])
async def test_a_podium_follows_every_change(wire, later):
    await furnish(wire)
    board = await podium(wire)
    if later == "after a restart":
        await wire.crash()
    elif later == "after 15 minutes":
        await asyncio.sleep(TOKEN_LIFE_S)
    await admin(wire, "ban", member=BOB)
    await shows(board, "Ann wins the cup", within=3)
    await admin(wire, "unban", member=BOB)
    await shows(board, "Bob wins the cup", within=3)
    await delete_data(wire, ANN)
    assert "Ann" not in screen.text(board.body)
    assert bool(board.files) == (later == "at once")
    await reset(wire)
    await shows(board, "This cup has been deleted", within=6)
    await asyncio.sleep(1)
    assert await wire.database.fetch("SELECT 1 FROM idle_messages") == []


async def test_the_message_of_a_cup_that_a_crash_cut_off_drops_a_deleted_name(wire, monkeypatch):
    monkeypatch.setattr("bot.features.cup.podiums.Podiums.take_over", lambda *_: None)  # a kill runs no code
    await furnish(wire)
    board = await wire.slash(ANN, "cup")
    await wire.press(BOB, board, "Join")
    await shows(board, "Bob")
    await wire.crash()
    await delete_data(wire, BOB)
    assert "Bob" not in screen.text(board.body)


async def test_a_change_that_a_podium_does_not_show_leaves_it_its_replay(wire):
    await furnish(wire)
    board = await podium(wire)
    await wire.crash()
    frames = len(wire.frames[board])
    await admin(wire, "ban", member=CAT)
    await private_answer(wire, ANN, board, "My rank")
    await asyncio.sleep(5)
    assert len(wire.frames[board]) == frames


async def test_a_seasons_last_podium_follows_a_change_to_an_earlier_cup(wire):
    await furnish(wire)
    cups = stored_cups(wire, [CAT, BOB], pace_ms=lambda user_id, _round: 600 - 100 * user_id)
    for _ in range(7):
        await cups.play(rounds=1)
    board = await podium(wire)
    assert "Champion of season 1: **Cat**" in screen.text(board.body)
    await wire.crash()
    await admin(wire, "hide", member=CAT)
    await shows(board, "Champion of season 1: **Bob**", within=3)


async def test_where_the_bot_may_not_edit_a_tap_puts_a_podium_right(wire):
    board = await podium(wire)
    await wire.crash()
    await admin(wire, "ban", member=BOB)
    await asyncio.sleep(5)
    assert "Bob wins the cup" in screen.text(board.body)
    await private_answer(wire, ANN, board, "My rank")
    assert "Ann wins the cup" in screen.text(board.body)
    await admin(wire, "unban", member=BOB)
    await shows(board, "Bob wins the cup", within=3)
    assert not wire.counts["bot-token requests"]


async def test_private_cards_follow_a_void_after_their_cup(wire):
    board = await start_final(wire, ANN, BOB)
    during = await wire.slash(CAT, "cup")
    await play_final(wire, board, BOB, ANN)
    await asyncio.sleep(10)
    after = await private_answer(wire, ANN, board, "My rank")
    await admin(wire, "void")
    for card in during, after:
        await shows(card, "no champion", within=20)


async def test_every_card_of_someone_who_leaves_a_cup_says_so(wire):
    board = await wire.slash(ANN, "cup")
    cards = []
    for _ in range(2):
        cards.append(await private_answer(wire, BOB, board, "Join"))
        await asyncio.sleep(5)
    await wire.press(BOB, board, "Leave")
    for card in cards:
        await shows(card, "You have not joined", within=2)
    await wire.press(BOB, cards[0], "Join")
    for card in cards:
        await shows(card, "You are in!", within=2)


@pytest.mark.both_databases
async def test_each_of_a_challenges_cards_names_the_leader_after_play_again_and_a_restart(wire):
    await furnish(wire)
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board, lambda: 0.9)
    await wire.until_saved(board)
    cards = []
    for who in ANN, CAT:
        details = await private_answer(wire, who, board, "Details")
        cards.append((await wire.press(who, details, "Challenge")).message)
    own = await run(wire, BOB, cards[1], gap=1.5)
    assert times(cards[0]) == times(cards[1]) == [("Ann", " ☝️"), ("Bob", " ☝️")]
    await wire.crash()
    await run(wire, BOB, own, gap=0.3, button="Play again")
    assert times(cards[0]) == times(cards[1]) == [("Bob", ""), ("Ann", " ☝️")]


async def test_a_change_that_a_stop_cut_off_is_shown_after_it(wire):
    await furnish(wire)
    card = await wire.slash(ANN, "challenge")
    await run(wire, BOB, card)
    wire.conditions.faults.append(Fault("edit", times=100, status=502))
    await admin(wire, "hide", member=BOB)
    await asyncio.sleep(1)
    await wire.stop_bot()
    assert times(card)
    wire.conditions.faults.clear()
    await wire.start_bot()
    await shows(card, "Nobody yet", within=5)


async def test_a_lapsed_challenges_card_says_so(wire):
    await furnish(wire)
    card = await wire.slash(ANN, "challenge")
    await asyncio.sleep(TOKEN_LIFE_S)
    wire.discord.world.clock_shift += (LAPSES_AFTER_DAYS + 1) * 86_400
    await until(lambda: GONE in screen.text(card.body), within=7300, poll=60)


@pytest.mark.parametrize(
    "fault",
    [{"status": 502}, {"status": 429}, {"stall": 30}, {"status": 401, "code": 50027}],
    ids=["glitch", "limit", "stall", "dead token"],
)
async def test_a_card_gets_past_a_failed_edit(wire, fault):
    await furnish(wire)
    card = await wire.slash(ANN, "challenge")
    await asyncio.sleep(1)
    wire.conditions.faults.append(Fault("edit", **fault))
    await admin(wire, "ban", member=ANN)
    await until(lambda: "Ann" not in screen.text(card.body), within=8)


async def test_a_name_that_automod_refuses_is_left_out_and_a_deleted_card_is_forgotten(wire):
    await furnish(wire)
    card = await wire.slash(ANN, "challenge")
    await run(wire, BOB, card)
    wire.conditions.blocked_word = "Ann"
    await admin(wire, "hide", member=BOB)
    await shows(card, "Nobody yet", within=3)
    wire.discord.world.delete(card, 0)
    await admin(wire, "unhide", member=BOB)
    await asyncio.sleep(3)
    assert await wire.database.fetch("SELECT 1 FROM idle_messages") == []
