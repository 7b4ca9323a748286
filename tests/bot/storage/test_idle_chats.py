import pytest

from bot.models.cups import CupHeader
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.storage.chats import chats_idle_since, note_chat
from bot.storage.cups import open_cup
from bot.storage.daily import claim_attempt
from bot.storage.races import save_race
from game.cup import Cup
from game.modes import RaceSettings
from tests.support.records import record

PLAYED_AT = 1_800_000_000


@pytest.mark.both_databases
async def test_a_race_a_daily_attempt_or_a_cup_keeps_a_chat_in_use_and_no_server_is_listed(database):
    raced, tried_the_daily, held_a_cup, server = 21, 22, 23, 24
    await save_race(database, record(1, 11, guild_id=raced, started_at=PLAYED_AT))
    await save_race(database, record(2, 11, guild_id=server, started_at=PLAYED_AT))
    async with database.transaction() as transaction:
        await note_chat(transaction, raced)
    await claim_attempt(database, tried_the_daily, 11, 3, PLAYED_AT, in_chat=True)
    header = CupHeader(4, Location(held_a_cup, is_server=False), held_a_cup, RaceSettings("maze", "easy"), 0)
    await open_cup(database, header, Cup(1, deadline=PLAYED_AT), Entrant(11, "Ann"))
    assert await chats_idle_since(database, PLAYED_AT - 1) == []
    assert sorted(await chats_idle_since(database, PLAYED_AT)) == [raced, tried_the_daily, held_a_cup]
