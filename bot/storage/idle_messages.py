"""Where the idle public messages are, what each shows, and which of them a change has yet to reach."""

from typing import NamedTuple

from bot.storage.database import Database, Reader, write


class StoredMessage(NamedTuple):
    """A public idle message. `shown` is the hash of what it shows."""

    message_id: int
    guild_id: int
    channel_id: int
    kind: str
    subject_id: int
    shown: str


_COLUMNS = ", ".join(StoredMessage._fields)


async def save_message(database: Database, message: StoredMessage) -> None:
    """Store what a message shows. It is then no longer due."""
    await write(
        database,
        f"""INSERT INTO idle_messages ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (message_id) DO UPDATE SET shown = excluded.shown, is_due = 0""",
        *message,
    )


async def stored_hash(reader: Reader, message_id: int) -> str:
    """Read the hash of what a message shows. Empty if that is not known."""
    rows = await reader.fetch("SELECT shown FROM idle_messages WHERE message_id = $1", message_id)
    return rows[0][0] if rows else ""


async def forget_message(database: Database, message_id: int) -> None:
    """Stop keeping a message up to date."""
    await write(database, "DELETE FROM idle_messages WHERE message_id = $1", message_id)


async def mark_due(database: Database, guild_id: int, subject_id: int | None) -> list[StoredMessage]:
    """Mark as due, and return, a server's messages or only those about one subject."""
    condition = "guild_id = $1 AND subject_id = $2" if subject_id else "guild_id = $1"
    values = (guild_id, subject_id) if subject_id else (guild_id,)
    async with database.transaction() as transaction:
        rows = await transaction.fetch(
            f"UPDATE idle_messages SET is_due = 1 WHERE {condition} RETURNING {_COLUMNS}", *values
        )
    return [StoredMessage(*row) for row in rows]


async def due_messages(reader: Reader) -> list[StoredMessage]:
    """List the messages that a change has yet to reach."""
    rows = await reader.fetch(f"SELECT {_COLUMNS} FROM idle_messages WHERE is_due = 1")
    return [StoredMessage(*row) for row in rows]
