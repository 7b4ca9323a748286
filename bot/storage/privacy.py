"""Deleting a person's data, or a server's. `docs/privacy.md` must agree."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.models.setup import RoleGrant
from bot.storage.anonymous import leave_anonymous_seats
from bot.storage.batches import change_rows, delete_cups, delete_races
from bot.storage.challenges import remove_challenges_by
from bot.storage.cup_runs import keep_runs_spent
from bot.storage.cups import cancel_deserted_cups
from bot.storage.daily import keep_attempt_spent
from bot.storage.daily_streaks import forget_lone_streaks, keep_streak_days
from bot.storage.database import Database, Reader, Transaction
from bot.storage.erasures import mark_erased
from bot.storage.setups import grants_of
from bot.storage.tables import TABLES, Purge
from bot.storage.titles import store_order_of_finals

_DELETED_WITH_PERSON = [
    one.name for one in TABLES if isinstance(one.personal, str) and not one.outlasts_deletion
]
_LOCATION_DATA = [table.name for table in TABLES if table.purge is Purge.AS_DATA]
_LOCATION_NOTES = [table.name for table in TABLES if table.purge is Purge.AS_NOTE]


class Deletion(NamedTuple):
    """What is left to do on Discord after a person's data is deleted."""

    location_ids: list[int]
    """Where the person was named."""
    grants: list[RoleGrant]
    """The roles that are now to be taken back."""


async def delete_person(database: Database, user_id: int, today: int, as_of: int) -> Deletion:
    """Delete a person's data for good.

    A race or cup that they entered by the interaction `as_of` may still be open. Its later saves store
    nothing of theirs.
    """
    async with database.sole_transaction() as transaction:
        await mark_erased(transaction, user_id, as_of, today)
        await keep_attempt_spent(transaction, user_id, today)
        await forget_lone_streaks(transaction, user_id)
        await keep_runs_spent(transaction, user_id, today)
        await cancel_deserted_cups(transaction, user_id)
        grants = await grants_of(transaction, user_id)
        locations = await transaction.fetch(
            """SELECT guild_id FROM members WHERE user_id = $1
            UNION SELECT guild_id FROM cup_entrants WHERE user_id = $1
            UNION SELECT guild_id FROM challenges WHERE user_id = $1""",
            user_id,
        )
        await store_order_of_finals(transaction, user_id)
        await leave_anonymous_seats(transaction, user_id)
        await remove_challenges_by(transaction, user_id)
        await _delete_rows_of(transaction, user_id)
    await database.erase_remnants()
    return Deletion([location_id for (location_id,) in locations], grants)


async def _delete_rows_of(transaction: Transaction, user_id: int) -> None:
    """Delete a person's rows from each personal table. A hidden member stays hidden, without a name."""
    hidden = await transaction.fetch(
        "SELECT guild_id, user_id FROM members WHERE user_id = $1 AND hidden = 1", user_id
    )
    for table in _DELETED_WITH_PERSON:
        await transaction.execute(f"DELETE FROM {table} WHERE user_id = $1", user_id)
    await transaction.execute_many(
        "INSERT INTO members (guild_id, user_id, name, hidden) VALUES ($1, $2, '', 1)", hidden
    )


async def servers_with_data(reader: Reader) -> set[int]:
    """Return the ids of the servers of which anything is stored.

    Private chats are left out: the bot is a member of none, so each would seem to have removed it.
    """
    locations = " UNION ".join(f"SELECT guild_id FROM {table}" for table in _LOCATION_DATA)
    rows = await reader.fetch(f"{locations} EXCEPT SELECT guild_id FROM chats")
    return {guild_id for (guild_id,) in rows}


async def note_presence(database: Database, present: Iterable[int], absent: Iterable[int], at: int) -> None:
    """Store which servers the bot is missing from.

    A server that was already absent keeps the time at which it was first missed.
    """
    async with database.transaction() as transaction:
        await transaction.execute_many(
            "DELETE FROM departures WHERE guild_id = $1", ((guild,) for guild in present)
        )
        await transaction.execute_many(
            "INSERT INTO departures (guild_id, departed_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            ((guild, at) for guild in absent),
        )


async def departed_by(reader: Reader, at: int) -> list[int]:
    """Return the ids of the servers that have been missing since this time or longer."""
    return [
        guild
        for (guild,) in await reader.fetch("SELECT guild_id FROM departures WHERE departed_at <= $1", at)
    ]


async def delete_server(database: Database, guild_id: int, today: int) -> None:
    """Delete all that is stored of a server or a chat. The people who played there keep their streaks.

    The notes on it go last, so that the next sweep completes an interrupted deletion.
    """
    await delete_cups(database, guild_id)
    await delete_races(database, guild_id)
    for user_id in await _daily_players(database, guild_id):
        async with database.transaction() as transaction:
            await _delete_attempts(transaction, user_id, guild_id, today)
    await change_rows(
        database,
        guild_id,
        "SELECT guild_id, user_id FROM members WHERE guild_id = $1",
        "DELETE FROM members WHERE guild_id = $1 AND user_id = $2",
    )
    async with database.transaction() as transaction:  # with anything that was stored in the meantime
        for user_id in await _daily_players(transaction, guild_id):
            await _delete_attempts(transaction, user_id, guild_id, today)
        for table in _LOCATION_DATA + _LOCATION_NOTES:
            await transaction.execute(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)
    await database.erase_remnants()


async def _daily_players(reader: Reader, guild_id: int) -> list[int]:
    rows = await reader.fetch("SELECT DISTINCT user_id FROM daily_attempts WHERE guild_id = $1", guild_id)
    return [user_id for (user_id,) in rows]


async def _delete_attempts(transaction: Transaction, user_id: int, guild_id: int, today: int) -> None:
    """Delete a person's daily attempts in a location, without cutting their streak."""
    await keep_streak_days(transaction, user_id, guild_id, today)
    await transaction.execute(
        "DELETE FROM daily_attempts WHERE user_id = $1 AND guild_id = $2", user_id, guild_id
    )
