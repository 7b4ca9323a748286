"""Exporting and deleting a person's data, and deleting a server's. `docs/privacy.md` must agree."""

from collections.abc import Iterable

from bot.storage.batches import change_rows, delete_cups, delete_races
from bot.storage.cups import keep_runs_spent
from bot.storage.daily import keep_attempt_spent
from bot.storage.database import Database, Reader, Value
from bot.storage.ratings import anonymise_history
from bot.storage.tables import TABLES, Purge

_PERSONAL_COLUMNS = {table.name: table.personal for table in TABLES if isinstance(table.personal, str)}
_PLACE_DATA = [table.name for table in TABLES if table.purge is Purge.AS_DATA]
_PLACE_NOTES = [table.name for table in TABLES if table.purge is Purge.AS_NOTE]


async def export_person(reader: Reader, user_id: int) -> dict[str, list[dict[str, Value]]]:
    export = {}
    for table, listed in _PERSONAL_COLUMNS.items():
        columns = listed.split()
        rows = await reader.fetch(f"SELECT {', '.join(columns)} FROM {table} WHERE user_id = $1", user_id)
        export[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return export


async def delete_person(database: Database, user_id: int, today: int) -> None:
    async with database.transaction() as transaction:
        await keep_attempt_spent(transaction, user_id, today)
        await keep_runs_spent(transaction, user_id, today)
        await anonymise_history(transaction, user_id)
        for table in _PERSONAL_COLUMNS:
            await transaction.execute(f"DELETE FROM {table} WHERE user_id = $1", user_id)
    await database.erase_remnants()


async def servers_with_data(reader: Reader) -> set[int]:
    """Private chats are left out: the bot is a member of none, so each would seem to have removed it."""
    places = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _PLACE_DATA)
    rows = await reader.fetch(f"{places} EXCEPT SELECT guild_id FROM chats")
    return {guild_id for (guild_id,) in rows}


async def note_presence(database: Database, present: Iterable[int], absent: Iterable[int], at: int) -> None:
    """A server that was already absent keeps the time at which it was first missed."""
    async with database.transaction() as transaction:
        await transaction.execute_many(
            "DELETE FROM departures WHERE guild_id = $1", ((guild,) for guild in present)
        )
        await transaction.execute_many(
            "INSERT INTO departures (guild_id, departed_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            ((guild, at) for guild in absent),
        )


async def departed_by(reader: Reader, at: int) -> list[int]:
    return [
        guild
        for (guild,) in await reader.fetch("SELECT guild_id FROM departures WHERE departed_at <= $1", at)
    ]


async def delete_server(database: Database, guild_id: int) -> None:
    """Or a chat. The notes on it go last, so that the next sweep completes an interrupted deletion."""
    await delete_cups(database, guild_id)
    await delete_races(database, guild_id)
    await change_rows(
        database,
        guild_id,
        "SELECT user_id, day FROM daily_attempts WHERE guild_id = $1",
        "DELETE FROM daily_attempts WHERE user_id = $1 AND day = $2",
    )
    await change_rows(
        database,
        guild_id,
        "SELECT guild_id, user_id FROM members WHERE guild_id = $1",
        "DELETE FROM members WHERE guild_id = $1 AND user_id = $2",
    )
    async with database.transaction() as transaction:
        for table in _PLACE_DATA + _PLACE_NOTES:  # with anything that was stored in the meantime
            await transaction.execute(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)
    await database.erase_remnants()
