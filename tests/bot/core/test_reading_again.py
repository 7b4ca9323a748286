"""A void or a deletion shows on every open event, and changes nothing else of other people's."""

import asyncio

import pytest

from bot.transport.interaction_requests import TOKEN_LIFE_S
from tests.support import screen
from tests.support.cups import play_final, shows, start_final
from tests.support.people import admin, delete_data, reset, told
from tests.support.setups import furnish
from tests.support.wire import ANN, BOB, CAT, until_quiet


async def race(wire, board, *people):
    """They finish in the order given."""
    await shows(board, "Ends")
    await asyncio.gather(*(wire.solve(who, board, lambda n=n: 0.2 + 0.1 * n) for n, who in enumerate(people)))
    await asyncio.sleep(1)


@pytest.mark.both_databases
@pytest.mark.parametrize("lobby_is_open", [False, True])
async def test_the_runner_up_gains_no_win_when_the_winner_deletes(wire, lobby_is_open):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await race(wire, board, ANN, BOB)
    if not lobby_is_open:
        await delete_data(wire, ANN)
    lobby = (await wire.press(BOB, board, "Rematch")).message
    if lobby_is_open:
        assert "Waiting for Ann" in screen.text(lobby.body)
        await delete_data(wire, ANN)
    assert "Ann" not in screen.text(lobby.body)
    assert "1 win" not in screen.text(lobby.body)
    await race(wire, lobby, BOB)
    assert "Wins so far: Deleted user 1 · 🐸 1\n" in await wire.until_saved(lobby)


async def test_a_rematchs_lobby_drops_a_void_win(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await race(wire, board, ANN, BOB)
    [(race_id,)] = await wire.database.fetch("SELECT id FROM races")
    lobby = (await wire.press(ANN, board, "Rematch")).message
    assert "Ann · host · 1 win" in screen.text(lobby.body)
    await admin(wire, "void", race=str(race_id))
    await asyncio.sleep(1)
    assert "1 win" not in screen.text(lobby.body)


@pytest.mark.both_databases
async def test_a_stopped_handicap_race_stays_in_the_others_stats(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy", handicap=True)
    await wire.solve(ANN, board, lambda: 0.2)
    await wire.confirm(ANN, board, "Stop")
    await wire.until_saved(board)
    before = await told(wire, BOB, "stats")
    assert "Handicap" in before
    await delete_data(wire, ANN)
    assert await told(wire, BOB, "stats") == before


async def test_a_series_keeps_everyones_points_and_not_the_name_of_a_deleted_racer(wire):
    board = await wire.start_race(ANN, BOB, rounds=2, difficulty="easy")
    await race(wire, board, ANN, BOB)
    await wire.confirm(ANN, board, "Leave")
    deleting = asyncio.create_task(delete_data(wire, ANN))
    await shows(board, "Deleted user won round 1", within=2)
    assert "Ann" not in screen.text(board.body)
    await deleting
    await race(wire, board, BOB)
    await until_quiet()
    table = "🥇 🐸 Bob · **4 points** · 1 win\n🥈 🦊 Deleted user · **3 points** · 1 win\n➖ 🤖 Agent"
    assert f"Bob wins the series!\n{table}" in screen.text(board.body)


async def test_a_series_leaves_out_a_void_round(wire):
    board = await wire.start_race(ANN, BOB, rounds=2, difficulty="easy")
    await race(wire, board, ANN, BOB)
    [(race_id,)] = await wire.database.fetch("SELECT id FROM races")
    await admin(wire, "void", race=str(race_id))
    await shows(board, "Round 1 does not count", within=2)
    await race(wire, board, BOB, ANN)
    await until_quiet()
    assert (
        "Bob wins the series!\n🥇 🐸 Bob · **3 points** · 1 win\n🥈 🦊 Ann · **2 points**\n"
        in screen.text(board.body)
    )


async def test_a_series_counts_only_the_rounds_after_a_reset(wire):
    board = await wire.start_race(ANN, BOB, rounds=2, difficulty="easy")
    await reset(wire)
    await wire.solve(ANN, board, lambda: 0.2)
    await wire.solve(BOB, board)
    await shows(board, "Round 1 does not count", within=2)
    await race(wire, board, BOB, ANN)
    await until_quiet()
    assert "Bob wins the series!\n🥇 🐸 Bob · **3 points**" in screen.text(board.body)
    assert len(await wire.database.fetch("SELECT id FROM races")) == 1


async def test_a_ghost_loses_its_name_when_its_runner_is_hidden(wire):
    for who in ANN, BOB:
        board = (await wire.press(who, await wire.slash(who, "daily"), "Start")).message
        await shows(board, "Your attempt ·")
        await wire.solve(who, board, lambda who=who: 0.3 * who.id)
        await shows(board, "Next puzzle")
    practice = (await wire.press(BOB, board, "Practise")).message
    await shows(practice, "👻 Ann")
    await admin(wire, "hide", member=ANN)
    await asyncio.sleep(1)
    assert "Ann" not in screen.text(practice.body)


@pytest.mark.parametrize("much_later", [False, True])
async def test_a_podium_follows_a_void_and_its_undoing(wire, much_later):
    board = await start_final(wire, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
    if much_later:
        await furnish(wire)
    await asyncio.sleep(TOKEN_LIFE_S if much_later else 5)
    await admin(wire, "void")
    await shows(board, "no champion", within=2)
    await admin(wire, "restore")
    await shows(board, "Bob wins the cup", within=2)
    assert wire.counts["bot-token requests"] == 2 * much_later


async def test_an_old_podium_is_left_alone_where_the_bot_may_not_edit(wire):
    board = await start_final(wire, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
    await asyncio.sleep(TOKEN_LIFE_S)
    assert "Race voided" in screen.text((await admin(wire, "void")).body)
    await asyncio.sleep(5)
    assert wire.counts["bot-token requests"] == wire.counts["status 401"] == 0


async def test_a_podium_keeps_its_places_without_a_deleted_finalist(wire):
    board = await start_final(wire, ANN, BOB, CAT, difficulty="easy")
    await play_final(wire, board, ANN, BOB, CAT)
    await asyncio.sleep(3)
    await delete_data(wire, BOB)
    assert "Bob" not in screen.text(board.body)
    assert "🥉 🐙 Cat" in screen.text(board.body)


async def test_an_idle_lobby_is_written_with_the_bot_token(wire):
    await furnish(wire)
    board = await wire.slash(ANN, "cup")
    await wire.press(BOB, board, "Join")
    await asyncio.sleep(TOKEN_LIFE_S + 1)
    await delete_data(wire, BOB)
    assert "Bob" not in screen.text(board.body)
    assert wire.counts["status 401"] == 0
