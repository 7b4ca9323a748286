"""Marks that a deletion or a reset leaves, by which a later write knows not to undo it.

A mark refuses only what began before it. Discord's ids grow with time, and are the one clock that all
processes share, so "before" compares the ids of interactions.
"""

import hashlib
import secrets
from collections.abc import Mapping

from bot.storage.database import Database, Reader, Transaction, write


async def mark_erased(transaction: Transaction, subject_id: int, as_of: int, today: int) -> None:
    """Mark a person or a location as erased. One table serves both, as Discord's ids never collide."""
    await transaction.execute(
        """INSERT INTO erasures (mark, as_of, day, secret) VALUES ($1, $2, $3, $4)
        ON CONFLICT (mark) DO UPDATE SET day = excluded.day, secret = excluded.secret,
            as_of = CASE WHEN erasures.as_of > $2 THEN erasures.as_of ELSE $2 END""",
        _mark(subject_id),
        as_of,
        today,
        secrets.randbits(63),
    )


async def alias_of(reader: Reader, user_id: int, guild_id: int) -> int:
    """Return the negative id of an erased person's seats in a location.

    It cannot be found after `replace_old_keys`.
    """
    [(secret,)] = await reader.fetch("SELECT secret FROM erasures WHERE mark = $1", _mark(user_id))
    digest = hashlib.sha256(f"{secret}:{user_id}:{guild_id}".encode()).digest()
    return -1 - int.from_bytes(digest[:7])


async def erased_since(reader: Reader, began: Mapping[int, int]) -> frozenset[int]:
    """Find which people and locations have been erased since the interaction given for each."""
    subjects = {_mark(subject_id): subject_id for subject_id in began}
    listed = ", ".join(f"${number}" for number in range(1, len(subjects) + 1))
    rows = await reader.fetch(f"SELECT mark, as_of FROM erasures WHERE mark IN ({listed})", *subjects)
    return frozenset(subjects[mark] for mark, as_of in rows if began[subjects[mark]] <= as_of)


async def replace_old_keys(database: Database, marked_before: int) -> None:
    """Cut the link between erased people and their seats. `marked_before` is an id, as a moment."""
    replace = "UPDATE erasures SET secret = $1 WHERE as_of < $2"
    await write(database, replace, secrets.randbits(63), marked_before)


async def forget_erasures(database: Database, today: int) -> None:
    """Delete old marks. No race that was open on the day before yesterday can still be stored."""
    await write(database, "DELETE FROM erasures WHERE day < $1", today - 1)


def _mark(subject_id: int) -> str:
    return hashlib.sha256(f"erased:{subject_id}".encode()).hexdigest()
