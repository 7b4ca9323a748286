"""Private chats are stored beside servers."""

import pytest

from bot.core.housekeeping import KEEP_FOR_S, SWEEP_EVERY_S
from bot.models.locations import Location
from bot.storage.daily import claim_attempt
from bot.storage.leaderboards import Rankings
from bot.storage.races import load_race, save_race
from game.modes import RaceSettings
from tests.support.records import CHAT, GUILD, record, with_header


@pytest.mark.both_databases
async def test_two_chats_and_a_server_stay_apart(database):
    winners = {Location.of(None, CHAT): 11, Location.of(None, CHAT + 1): 12, Location.of(GUILD, 7): 13}
    for location, winner in winners.items():
        saved = with_header(record(winner, winner, 20, guild_id=location.id), in_chat=not location.is_server)
        assert (await save_race(database, saved)).server_best is None
        assert await load_race(database, location.id, winner) == saved
    for location, winner in winners.items():
        rankings = Rankings(database, location.id, winner)
        for board in await rankings.times(RaceSettings()), await rankings.ratings():
            assert [entry.name for entry in board.page] == [f"user {winner}", "user 20"]
    assert await load_race(database, CHAT + 1, 11) is None


@pytest.mark.both_databases
async def test_the_sweep_deletes_a_departed_server_and_leaves_chats_alone(sim, monkeypatch):
    now = int(sim.env.now().timestamp())
    await save_race(sim.database, record(1, 11, guild_id=5, started_at=now))
    await save_race(sim.database, with_header(record(2, 11, guild_id=CHAT, started_at=now), in_chat=True))
    await claim_attempt(sim.database, CHAT + 1, 11, 3, now, in_chat=True)
    await sim.restart()
    await sim.wait(SWEEP_EVERY_S)
    assert await sim.database.fetch("SELECT guild_id FROM departures") == [(5,)]
    monkeypatch.setattr("bot.core.housekeeping.unix_now", lambda: now + 2 * KEEP_FOR_S)
    await sim.wait(2 * SWEEP_EVERY_S)
    assert await sim.database.fetch("SELECT guild_id FROM races") == [(CHAT,)]
    assert await sim.database.fetch("SELECT guild_id FROM daily_attempts") == [(CHAT + 1,)]


def test_a_chat_is_on_shard_0_whatever_its_id():
    assert Location(7 << 22).shard(4) == 3
    assert Location(7 << 22, is_server=False).shard(4) == 0
