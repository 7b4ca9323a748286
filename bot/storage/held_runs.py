"""Runs that were too quick to count, which a moderator can restore."""

from bot.storage.daily import score_attempt
from bot.storage.database import Transaction
from bot.storage.ladder import move_levels
from bot.storage.races import load_race
from bot.storage.ratings import rate_race
from bot.storage.titles import pass_title
from game.modes import Kind

HAS_HELD_RUN = "id IN (SELECT race_id FROM results WHERE guild_id = $1 AND held_ms IS NOT NULL)"
"""A condition on the races of the location `$1`."""


async def restore_held_runs(transaction: Transaction, guild_id: int, race_id: int) -> None:
    """Give each of a race's held runs the place that its time earned, and all that follows from that."""
    record = await load_race(transaction, guild_id, race_id)
    assert record
    record = record.with_held_runs_counted()
    await transaction.execute_many(
        """UPDATE results SET place = $3, time_ms = $4, beat_agent = $5, held_ms = NULL, counted = 1
        WHERE race_id = $1 AND seat = $2""",
        ((race_id, one.seat, one.place, one.time_ms, int(one.beat_agent)) for one in record.racers),
    )
    await transaction.execute("UPDATE races SET decided = $2 WHERE id = $1", race_id, int(record.is_decided))
    await rate_race(transaction, record)
    await move_levels(transaction, race_id)
    await pass_title(transaction, guild_id, race_id)
    if record.header.settings.kind is Kind.DAILY:
        await score_attempt(transaction, record, counted=True)
