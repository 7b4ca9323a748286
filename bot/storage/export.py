"""Reading all that is stored about a person. `docs/privacy.md` must agree."""

from collections.abc import Callable, Mapping

from bot.storage.database import Database, Value
from bot.storage.tables import TABLES

BATCH_ROWS = 200
"""About a millisecond's work, which is then the longest that a race waits for an export."""
PERSONAL_COLUMNS = {table.name: table.personal.split() for table in TABLES if isinstance(table.personal, str)}


async def export_person(
    database: Database, user_id: int, write: Callable[[str, Mapping[str, Value]], None]
) -> None:
    """Give `write` each of the person's rows with its table's name, table by table, as of one moment."""
    async with database.snapshot() as snapshot:
        for table, columns in PERSONAL_COLUMNS.items():
            query = f"SELECT {', '.join(columns)} FROM {table} WHERE user_id = {user_id:d}"
            async for rows in snapshot.batches(query, BATCH_ROWS):
                for row in rows:
                    write(table, dict(zip(columns, row, strict=True)))
