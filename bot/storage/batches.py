"""Changing all of a server's rows in short transactions, between which other servers' saves get a turn."""

from bot.storage.database import Database, write
from bot.storage.ratings import refresh_ratings

BATCH_ROWS = 100


async def delete_races(database: Database, guild_id: int) -> None:
    """Newest first, so that an interruption leaves a whole, shorter history with its own ratings."""
    newest = f"SELECT id FROM races WHERE guild_id = $1 ORDER BY id DESC LIMIT {BATCH_ROWS}"
    while await database.fetch(newest, guild_id):
        async with database.transaction() as transaction:
            rated = await transaction.fetch(
                f"SELECT DISTINCT user_id FROM rating_changes WHERE race_id IN ({newest})", guild_id
            )
            await transaction.execute(f"DELETE FROM races WHERE id IN ({newest})", guild_id)
            await refresh_ratings(transaction, guild_id, [user_id for (user_id,) in rated if user_id])


async def delete_cups(database: Database, guild_id: int) -> None:
    for (cup_id,) in await database.fetch("SELECT id FROM cups WHERE guild_id = $1", guild_id):
        await delete_cup(database, cup_id)


async def delete_cup(database: Database, cup_id: int) -> None:
    await write(database, "DELETE FROM cups WHERE id = $1", cup_id)


async def change_rows(database: Database, guild_id: int, select_keys: str, change: str) -> None:
    """Runs `change` with each row of `select_keys` as its parameters. It must take the row out of those."""
    while True:
        async with database.transaction() as transaction:
            keys = await transaction.fetch(f"{select_keys} LIMIT {BATCH_ROWS}", guild_id)
            await transaction.execute_many(change, keys)
        if len(keys) < BATCH_ROWS:
            return
