"""Leaves an anonymous seat where a deleted person was, so that nobody else's figures change.

A seat keeps the result under an alias, and has no name and no taps.
"""

from bot.storage.counting import CUP_KINDS, PRIVATE_KINDS
from bot.storage.database import Transaction
from bot.storage.erasures import alias_of

_HAS_COMPANY = """EXISTS (
    SELECT 1 FROM races own
    JOIN races beside ON beside.id IN (own.id, own.event_id)
        OR beside.event_id = COALESCE(own.event_id, own.id)
    JOIN results other ON other.race_id = beside.id
    WHERE own.id = results.race_id AND other.user_id <> results.user_id
)"""
"""A condition on `results`: another person is in its race, or in the series or chain of that race."""


async def leave_anonymous_seats(transaction: Transaction, user_id: int) -> None:
    """Move a person's shared results to an alias in each location.

    Call it after they are marked as erased, and before their rows are deleted.
    """
    locations = await transaction.fetch(
        """SELECT guild_id FROM results WHERE user_id = $1
        UNION SELECT guild_id FROM cup_entrants WHERE user_id = $1""",
        user_id,
    )
    await remove_lone_seats(transaction, user_id)  # first, so that those rows are not rewritten as well
    for (guild_id,) in locations:
        alias = await alias_of(transaction, user_id, guild_id)
        await _seat_in_races(transaction, guild_id, user_id, alias)
        await _seat_in_cups(transaction, guild_id, user_id, alias)


async def remove_lone_seats(transaction: Transaction, user_id: int) -> None:
    """Delete the results of a person or an alias on which nobody else's rest.

    A seat is kept only for the others' sake. The log of such a hunt goes too.
    """
    removed = await transaction.fetch(
        f"""DELETE FROM results WHERE user_id = $1 AND kind NOT IN {CUP_KINDS}
            AND (kind IN {PRIVATE_KINDS} OR NOT {_HAS_COMPANY})
        RETURNING race_id, (SELECT log IS NOT NULL FROM races WHERE id = race_id)""",
        user_id,
    )
    await transaction.execute_many(
        "UPDATE races SET log = '' WHERE id = $1", ((race_id,) for race_id, has_log in removed if has_log)
    )


async def _seat_in_races(transaction: Transaction, guild_id: int, user_id: int, alias: int) -> None:
    for change in (
        "results SET user_id = $3, name = '', taps = 0, inputs = '[]'",
        "rating_changes SET user_id = NULL, alias = $3",
    ):
        await transaction.execute(
            f"UPDATE {change} WHERE guild_id = $1 AND user_id = $2", guild_id, user_id, alias
        )


async def _seat_in_cups(transaction: Transaction, guild_id: int, user_id: int, alias: int) -> None:
    """Move a person's part in cups to their alias. A lobby needs no seat, as nothing has happened in it."""
    own = "guild_id = $1 AND user_id = $2"
    entered = await transaction.fetch(
        f"""UPDATE cup_entrants SET user_id = $3, name = '', is_host = 0, checked_in = 0
        WHERE {own} AND (SELECT round FROM cups WHERE id = cup_id) > 0 RETURNING 1""",
        guild_id,
        user_id,
        alias,
    )
    if not entered:
        return
    for statement in (
        f"UPDATE cup_runs SET user_id = $3 WHERE {own} AND EXISTS (SELECT 1 FROM races WHERE id = race_id)",
        f"UPDATE cup_places SET user_id = $3 WHERE {own}",
        f"UPDATE cup_wins SET user_id = $3 WHERE {own}",
        # Or the seat would take back the titles that a ban or a hiding has passed on.
        f"INSERT INTO bans (guild_id, user_id) SELECT guild_id, $3 FROM bans WHERE {own}",
        f"""INSERT INTO members (guild_id, user_id, name, hidden)
        SELECT guild_id, $3, '', 1 FROM members WHERE {own} AND hidden = 1""",
    ):
        await transaction.execute(statement, guild_id, user_id, alias)
