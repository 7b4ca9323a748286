"""Queues the news of a moderator's ruling on a race, as news of the result that the race belongs to."""

from bot.models.deliveries import Change, Topic
from bot.storage.database import Database, Transaction
from bot.storage.deliveries import queue_change
from bot.storage.titles import HAS_CHAMPION
from game.modes import Kind


async def queue_ruling(database: Database, transaction: Transaction, race_id: int, change: Change) -> None:
    """Queue a change to a race, a daily run or a decided cup. A challenge's runs are never posted."""
    if database.on_delivery_queued is None:
        return
    [(guild_id, stored_kind, event_id)] = await transaction.fetch(
        "SELECT guild_id, kind, event_id FROM races WHERE id = $1", race_id
    )
    kind = Kind(stored_kind)
    if kind.in_cup:
        decided = f"SELECT final_id FROM cups WHERE id = $1 AND {HAS_CHAMPION}"
        for (final_id,) in await transaction.fetch(decided, event_id):
            to_cup = change if race_id == final_id else Change.UPDATED
            await queue_change(database, transaction, guild_id, Topic.CUP, event_id, to_cup)
    elif kind is Kind.DAILY:
        await queue_change(database, transaction, guild_id, Topic.DAILY, race_id, change)
    elif not kind.is_private_run:
        await queue_change(database, transaction, guild_id, Topic.RACE, race_id, change)
