"""The queue of messages for the host's receiver.

A message is queued in the transaction that stores its news, so a kill keeps both or neither. While nothing
has set `Database.on_delivery_queued`, queueing runs no statement.
"""

import uuid
from collections.abc import Container, Iterable

from bot.models.deliveries import Backlog, Change, QueuedMessage, Shards, Topic
from bot.models.locations import Location
from bot.models.results import RaceRecord
from bot.storage.database import Database, Reader, Row, Transaction, write
from bot.tasks import unix_now

BATCH = 100

_IN_CHAT = "EXISTS (SELECT 1 FROM chats WHERE chats.guild_id = deliveries.guild_id)"
_COLUMNS = f"id, guild_id, {_IN_CHAT}, topic, subject_id, change, queued_ms, refused_ms"
_IS_NEXT = """awaited_race_id IS NULL AND NOT EXISTS (
    SELECT 1 FROM deliveries earlier
    WHERE earlier.subject_id = deliveries.subject_id AND earlier.turn < deliveries.turn
)"""
"""Whether a message may go once it is due. Those about one result never overtake each other."""


def now_ms() -> int:
    """Return the time of day, as the queue stores it."""
    return round(1000 * unix_now())


async def queue_result(
    database: Database, transaction: Transaction, topic: Topic, subject_id: int, race: RaceRecord
) -> None:
    """Queue the result that this race settles. Call it at each save, as a kill may make any the last.

    The message waits until the race has ended. Its id comes from the subject, so a repeated save is no news.
    """
    if database.on_delivery_queued is None:
        return
    await transaction.execute(
        """INSERT INTO deliveries (id, guild_id, topic, subject_id, change, turn, awaited_race_id,
            queued_ms, due_ms)
        VALUES ($1, $2, $3, $4, $5, 0, $6, $7, $7)
        ON CONFLICT (id) DO UPDATE SET awaited_race_id = $6, queued_ms = $7, due_ms = $7
        WHERE deliveries.awaited_race_id IS NOT NULL""",
        f"{topic}_{subject_id}",
        race.header.guild_id,
        topic.value,
        subject_id,
        Change.SETTLED.value,
        None if race.outcome else race.header.id,
        now_ms(),
    )
    if race.outcome:
        database.on_delivery_queued()


async def queue_change(
    database: Database, transaction: Transaction, guild_id: int, topic: Topic, subject_id: int, change: Change
) -> None:
    """Queue later news of a subject. While its race is still on, the first message will carry that."""
    if database.on_delivery_queued is None:
        return
    [(last_turn, awaited_race_id)] = await transaction.fetch(
        "SELECT COALESCE(MAX(turn), 0), MAX(awaited_race_id) FROM deliveries WHERE subject_id = $1",
        subject_id,
    )
    if awaited_race_id:
        return
    await transaction.execute(
        """INSERT INTO deliveries (id, guild_id, topic, subject_id, change, turn, queued_ms, due_ms)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $7)""",
        f"{topic}_{subject_id}_{uuid.uuid4().hex}",
        guild_id,
        topic.value,
        subject_id,
        change.value,
        last_turn + 1,
        now_ms(),
    )
    database.on_delivery_queued()


async def due_deliveries(
    database: Database, shards: Shards, open_race_ids: Container[int]
) -> list[QueuedMessage]:
    """Return the next messages to send, oldest first.

    A race that is awaited but not open was cut short, and what it stored is its result. This reads in a
    transaction, so that it comes after the commit of whichever one has just queued a message.
    """
    ours = _served_by(shards)
    async with database.transaction() as transaction:
        awaited = await transaction.fetch(
            f"SELECT awaited_race_id FROM deliveries WHERE awaited_race_id IS NOT NULL AND {ours}"
        )
        await transaction.execute_many(
            "UPDATE deliveries SET awaited_race_id = NULL WHERE awaited_race_id = $1",
            ((race_id,) for (race_id,) in awaited if race_id not in open_race_ids),
        )
        rows = await transaction.fetch(
            f"""SELECT {_COLUMNS} FROM deliveries
            WHERE due_ms <= $1 AND {_IS_NEXT} AND {ours} ORDER BY due_ms LIMIT {BATCH}""",
            now_ms(),
        )
    return _as_deliveries(rows)


async def waiting_results(reader: Reader, guild_id: int) -> list[QueuedMessage]:
    """Return a server's unsent messages that are written from a stored result."""
    rows = await reader.fetch(
        f"""SELECT {_COLUMNS} FROM deliveries
        WHERE guild_id = $1 AND awaited_race_id IS NULL AND change NOT IN ($2, $3)""",
        guild_id,
        Change.VOIDED.value,
        Change.RESET.value,
    )
    return _as_deliveries(rows)


def _as_deliveries(rows: Iterable[Row]) -> list[QueuedMessage]:
    return [
        QueuedMessage(
            delivery_id,
            Location(guild_id, is_server=not in_chat),
            Topic(topic),
            subject_id,
            Change(change),
            queued_ms,
            refused_ms,
        )
        for delivery_id, guild_id, in_chat, topic, subject_id, change, queued_ms, refused_ms in rows
    ]


async def next_due_ms(reader: Reader, shards: Shards) -> int | None:
    """Return when the next message falls due, or None if none waits."""
    rows = await reader.fetch(
        f"SELECT due_ms FROM deliveries WHERE {_IS_NEXT} AND {_served_by(shards)} ORDER BY due_ms LIMIT 1"
    )
    return rows[0][0] if rows else None


async def retry_refused_now(database: Database, shards: Shards) -> None:
    """Make every refused message due, in its first order."""
    await write(
        database,
        f"UPDATE deliveries SET due_ms = queued_ms WHERE refused_ms IS NOT NULL AND {_served_by(shards)}",
    )


async def remove_delivery(database: Database, delivery_id: str) -> None:
    """Take a message off the queue."""
    await write(database, "DELETE FROM deliveries WHERE id = $1", delivery_id)


async def note_outage(database: Database, delivery_id: str, failure: str) -> None:
    """Store why a message found the receiver down. It keeps its place in the queue."""
    await write(database, "UPDATE deliveries SET failure = $2 WHERE id = $1", delivery_id, failure)


async def note_refusal(database: Database, delivery_id: str, failure: str, due_ms: int) -> None:
    """Store why the receiver did not take a message, and put off its next try."""
    await write(
        database,
        """UPDATE deliveries SET failure = $2, due_ms = $3, refused_ms = COALESCE(refused_ms, $4)
        WHERE id = $1""",
        delivery_id,
        failure,
        due_ms,
        now_ms(),
    )


async def backlog(reader: Reader, guild_id: int | None = None) -> Backlog:
    """Count the messages that wait, in one server or in all."""
    in_server = "guild_id = $1" if guild_id else "TRUE"
    [(waiting, oldest_ms, failure)] = await reader.fetch(
        f"""SELECT COUNT(*), MIN(queued_ms), (
            SELECT failure FROM deliveries WHERE failure IS NOT NULL ORDER BY due_ms LIMIT 1
        ) FROM deliveries WHERE awaited_race_id IS NULL AND {in_server}""",
        *([guild_id] if guild_id else []),
    )
    return Backlog(waiting, oldest_ms, failure)


def _served_by(shards: Shards) -> str:
    """Return `Location.shard` as a condition, so that no process reads another's backlog."""
    listed = ", ".join(str(shard_id) for shard_id in shards.ids)
    return f"CASE WHEN {_IN_CHAT} THEN 0 ELSE (guild_id >> 22) % {shards.count} END IN ({listed})"
