"""What follows a person from place to place: their text board, and whether they know of the rival."""

from bot.storage.database import Database, Reader
from bot.storage.erasures import erased_since
from game.ladder import LEVELS, level_key

_RIVALS = ", ".join(f"'{level_key(level)}'" for level in LEVELS)
_IS_DUE_A_TIP = f"""EXISTS (SELECT 1 FROM results WHERE user_id = $1 AND race_id = $2)
    AND NOT EXISTS (SELECT 1 FROM preferences WHERE user_id = $1 AND told_of_rival = 1)
    AND NOT EXISTS (SELECT 1 FROM results WHERE user_id = $1 AND difficulty IN ({_RIVALS}))"""


async def has_text_board(reader: Reader, user_id: int) -> bool:
    return bool(
        await reader.fetch("SELECT 1 FROM preferences WHERE user_id = $1 AND text_board = 1", user_id)
    )


async def set_text_board(database: Database, user_id: int, on: bool, asked_by: int) -> bool:
    """Tells whether it is on now. A deletion since the interaction `asked_by` is not undone."""
    async with database.transaction() as transaction:
        if not on:
            await transaction.execute("UPDATE preferences SET text_board = 0 WHERE user_id = $1", user_id)
        elif not await erased_since(transaction, {user_id: asked_by}):
            await transaction.execute(
                """INSERT INTO preferences (user_id, text_board) VALUES ($1, 1)
                ON CONFLICT (user_id) DO UPDATE SET text_board = 1""",
                user_id,
            )
        return await has_text_board(transaction, user_id)


async def claim_rival_tip(database: Database, user_id: int, race_id: int) -> bool:
    """True once, for a stored racer of this race who has never raced the rival."""
    if not await database.fetch(f"SELECT 1 WHERE {_IS_DUE_A_TIP}", user_id, race_id):
        return False  # as for most, who then cost no write
    async with database.transaction() as transaction:
        return bool(
            await transaction.fetch(
                f"""INSERT INTO preferences (user_id, told_of_rival)
                SELECT CAST($1 AS BIGINT), 1 WHERE {_IS_DUE_A_TIP}
                ON CONFLICT (user_id) DO UPDATE SET told_of_rival = 1 WHERE preferences.told_of_rival = 0
                RETURNING 1""",
                user_id,
                race_id,
            )
        )
