"""Reading all that is stored about a person. `docs/privacy.md` must agree."""

from bot.storage.database import Reader, Value
from bot.storage.tables import TABLES

_PERSONAL_COLUMNS = {table.name: table.personal for table in TABLES if isinstance(table.personal, str)}


async def export_person(reader: Reader, user_id: int) -> dict[str, list[dict[str, Value]]]:
    export = {}
    for table, listed in _PERSONAL_COLUMNS.items():
        columns = listed.split()
        rows = await reader.fetch(f"SELECT {', '.join(columns)} FROM {table} WHERE user_id = $1", user_id)
        export[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return export
