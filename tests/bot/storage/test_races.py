from dataclasses import replace

import pytest

from bot.models.rankings import Leaderboard
from bot.models.results import Best, SaveResult
from bot.storage.leaderboards import Rankings, latest_leaderboards
from bot.storage.moderation import latest_race, set_counted
from bot.storage.races import load_event, load_race, save_race
from bot.storage.stats import member_stats
from game.modes import Kind, RaceSettings
from tests.support.records import GUILD, NOON, record, with_header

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
    save_result = await save_race(database, record(3, 11, 13, first_ms=2000))
    assert save_result.earlier_best_ms == {11: 6000}
    assert save_result.server_best == Best("user 12", 5000)


async def test_a_name_is_only_text(database):
    saved = record(1, 11)
    racer = replace(saved.racers[0], name="$1'); DROP TABLE races; --\0🦊")
    await save_race(database, replace(saved, racers=(racer,)))
    [stored] = (await load_race(database, GUILD, 1)).racers
    assert stored.name.replace("\0", "") == "$1'); DROP TABLE races; --🦊"


async def test_the_kind_and_not_the_difficulty_keeps_a_race_off_boards_records_and_ratings(database):
    await save_race(database, record(1, 11))
    other_kind = with_header(record(2, 12, 11, first_ms=100), settings=RaceSettings(kind=Kind.DAILY))
    assert await save_race(database, other_kind) == SaveResult()
    assert await load_race(database, GUILD, 2) == other_kind
    await save_race(database, with_header(record(3, 11), settings=RaceSettings("cave", kind=Kind.DAILY)))

    rankings = Rankings(database, GUILD, 11)
    assert [(one.name, one.score) for one in (await rankings.wins(RaceSettings())).page] == [("user 11", 1)]
    assert [one.score for one in (await rankings.times(RaceSettings())).page] == [5000]
    assert not (await rankings.ratings()).page
    assert (await member_stats(database, GUILD, 11, today=0, now=0)).recent_places == [1]
    assert await latest_leaderboards(database, GUILD, since=0) == [Leaderboard.DAILY, RaceSettings()]
    assert await latest_race(database, GUILD, counted=True) == 1
    save_result = await save_race(database, record(4, 11, 12))
    assert (save_result.earlier_best_ms, save_result.server_best) == ({11: 5000}, Best("user 11", 5000))


async def test_an_event_is_its_first_race_and_the_later_ones_that_are_not_void(database):
    first = record(5, 11, 12)
    second = with_header(record(9, 12, 11, started_at=NOON + 1), event_id=5)
    void = with_header(record(8, 11, started_at=NOON + 2), event_id=5)
    without_results = with_header(record(7, started_at=NOON + 3), event_id=5)
    elsewhere = with_header(record(10, 11, guild_id=GUILD + 1), event_id=5)
    for saved in without_results, void, second, first, elsewhere, record(6, 11):
        await save_race(database, saved)
    await set_counted(database, GUILD, 8, False)
    assert await load_event(database, GUILD, 5) == [first, second, without_results]
    await set_counted(database, GUILD, 5, False)
    assert await load_event(database, GUILD, 5) == [second, without_results]
    assert await load_event(database, GUILD, 404) == []
