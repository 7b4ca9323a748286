"""Stored races, made without playing them."""

from bot.models.results import RaceHeader, RaceRecord, RacerRecord
from bot.storage.daily import claim_attempt, daily_maze
from bot.storage.privacy import delete_person, note_presence
from bot.storage.races import save_race
from bot.storage.schema import known_version, tables_at
from game.course import Input
from game.daily import day_of
from game.modes import RaceSettings
from game.race import Outcome

GUILD = 9 * 10**17
NOON = 1_800_014_400


def record(race_id, *user_ids, guild_id=GUILD, outcome=Outcome.COMPLETE, started_at=NOON, first_ms=5000):
    """A race that these people finished in this order, a second apart."""
    racers = tuple(
        RacerRecord(
            seat, user, f"user {user}", seat, first_ms + 1000 * (seat - 1), 16, True, False, (Input(9, "up"),)
        )
        for seat, user in enumerate(user_ids, 1)
    )
    return RaceRecord(RaceHeader(race_id, guild_id, RaceSettings(), 2**62, started_at), "..", outcome, racers)


async def fill_every_table(database):
    await save_race(database, record(1, 11, 12))
    await save_race(database, record(2, 12, 13, 11))
    await daily_maze(database, 1)
    await claim_attempt(database, GUILD, 11, 3, NOON)
    await claim_attempt(database, GUILD, 99, 4, NOON)
    await delete_person(database, 99, day_of(NOON))
    await note_presence(database, [], [5], NOON)


async def contents(database):
    tables = tables_at(await known_version(database))
    return {table: sorted(await database.fetch(f"SELECT * FROM {table}"), key=repr) for table in tables}
