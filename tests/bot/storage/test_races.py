from dataclasses import replace

import pytest

from bot.models.results import Best
from bot.storage.leaderboards import Rankings
from bot.storage.races import load_race, save_race
from game.modes import RaceSettings
from tests.support.records import GUILD, record

pytestmark = pytest.mark.both_databases


async def test_a_race_saved_piece_by_piece_and_twice_is_stored_once(database):
    for saved in record(1, 11, outcome=None), record(1, 11, 12), record(1, 11, 12):
        await save_race(database, saved)
        assert await load_race(database, GUILD, 1) == saved
    wins = await Rankings(database, GUILD, 11).wins(RaceSettings())
    assert [(entry.name, entry.score) for entry in wins.page] == [("user 11", 1)]


async def test_another_server_cannot_load_it(database):
    await save_race(database, record(1, 11))
    assert await load_race(database, GUILD + 1, 1) is None


async def test_records_leave_out_the_race_itself_and_other_servers(database):
    await save_race(database, record(1, 11, guild_id=GUILD + 1, first_ms=100))
    await save_race(database, record(2, 12, 11))
    aftermath = await save_race(database, record(3, 11, 13, first_ms=2000))
    assert aftermath.earlier_best_ms == {11: 6000}
    assert aftermath.server_best == Best("user 12", 5000)


async def test_a_name_is_only_text(database):
    saved = record(1, 11)
    racer = replace(saved.racers[0], name="$1'); DROP TABLE races; --\0🦊")
    await save_race(database, replace(saved, racers=(racer,)))
    [stored] = (await load_race(database, GUILD, 1)).racers
    assert stored.name.replace("\0", "") == "$1'); DROP TABLE races; --🦊"
