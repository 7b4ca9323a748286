import asyncio
import time

import pytest

from bot.core.housekeeping import SWEEP_EVERY_S
from bot.demo.offline.world import Channel, Person
from bot.storage.erasures import alias_of
from bot.storage.privacy import delete_person, note_presence, servers_with_data
from bot.storage.races import save_race
from tests.support import screen
from tests.support.people import delete_data
from tests.support.records import contents, record
from tests.support.wire import ANN, BOB

DAY = 86_400
RENAMED = Person(ANN.id, "Annabel")


async def race(wire, who, channel=0):
    board = await wire.start_race(who, channel=channel)
    await wire.solve(who, board)
    await wire.until_saved(board)
    return board


async def test_a_server_with_only_the_commands_keeps_its_data_while_it_is_used(wire, monkeypatch):
    async def sweep_on(day):
        monkeypatch.setattr("bot.core.housekeeping.unix_now", lambda: time.time() + day * DAY)
        await asyncio.sleep(2 * SWEEP_EVERY_S)

    wire.channels.append(Channel(900, guild_id := 9 << 22))
    await race(wire, ANN, channel=-1)
    assert wire.bot.get_guild(guild_id) is None
    for day in 0, 20, 40, 60:
        await sweep_on(day)
        assert "Ann" in screen.text((await wire.slash(BOB, "leaderboard", channel=-1)).body)
    await sweep_on(60)
    await sweep_on(89)
    assert await servers_with_data(wire.database) == {guild_id}
    await sweep_on(91)
    assert await servers_with_data(wire.database) == set()


@pytest.mark.both_databases
async def test_an_old_departure_does_not_count_against_a_server_that_has_raced_since(sim):
    today = int(sim.env.now().timestamp())
    await save_race(sim.database, record(1, 11, guild_id=5, started_at=today - DAY))
    await save_race(sim.database, record(2, 11, guild_id=6, started_at=today - 40 * DAY))
    await note_presence(sim.database, [], [5, 6], today - 29 * DAY)
    await sim.restart()
    assert await servers_with_data(sim.database) == {5, 6}
    await sim.wait(DAY + SWEEP_EVERY_S)
    assert await servers_with_data(sim.database) == {5}


async def test_taps_do_not_reach_the_database(wire, monkeypatch):
    wire.channels.append(Channel(900, 9 << 22))
    board = await wire.start_race(ANN, channel=-1)
    with monkeypatch.context() as patched:
        uses = []
        patched.setattr(wire.database, "fetch", lambda *query: uses.append(query))
        patched.setattr(wire.database, "transaction", lambda: uses.append("write"))
        for arrow in screen.solution(board.body)[:-1]:
            assert await wire.press(ANN, board, arrow)
    assert uses == []


async def test_a_new_name_is_on_the_very_leaderboard_that_its_owner_asks_for(wire):
    await race(wire, ANN)
    assert "Annabel" in screen.text((await wire.slash(RENAMED, "leaderboard")).body)
    assert "Annabel" not in screen.text((await wire.slash(ANN, "leaderboard")).body)


async def test_a_tap_renames_too_and_only_in_its_own_server(wire):
    board = await race(wire, ANN)
    await race(wire, ANN, channel=2)
    await wire.press(RENAMED, board, "Rematch")
    assert "Annabel" in screen.text((await wire.slash(BOB, "leaderboard")).body)
    assert "Annabel" not in screen.text((await wire.slash(BOB, "leaderboard", channel=2)).body)


async def test_being_seen_stores_nobody(wire):
    await race(wire, ANN)
    await delete_person(wire.database, ANN.id, 0, as_of=0)
    before = await contents(wire.database)
    for who in RENAMED, BOB:
        await wire.slash(who, "help")
    assert await contents(wire.database) == before


@pytest.mark.both_databases
async def test_long_names_that_start_alike_read_differently_on_a_board(sim):
    anderson, andrews = sim.member("Christopher Anderson"), sim.member("Christopher Andrews")
    await save_race(sim.database, record(1, anderson.id, andrews.id, guild_id=sim.guild.id))
    await sim.slash(anderson, "help")
    text = (await sim.slash(andrews, "leaderboard")).text
    assert "Christo…rson" in text
    assert "Christo…rews" in text


@pytest.mark.both_databases
async def test_within_two_hours_nothing_links_a_deleted_person_to_their_seats(wire):
    async def is_linked():
        alias = await alias_of(wire.database, ANN.id, guild_id)
        return bool(await wire.database.fetch("SELECT 1 FROM results WHERE user_id = $1", alias))

    guild_id = wire.channels[0].guild_id
    await save_race(wire.database, record(1, ANN.id, BOB.id, guild_id=guild_id))
    await asyncio.sleep(SWEEP_EVERY_S - 60)
    await delete_data(wire, ANN)
    await asyncio.sleep(600)
    assert await is_linked()
    await asyncio.sleep(SWEEP_EVERY_S)
    assert not await is_linked()
