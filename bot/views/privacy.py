"""`/privacy`."""

import gzip
from collections.abc import Mapping, Sequence

import orjson

from bot.views.frame import Attachment, Button, Frame, Style

PRIVACY_ROUTE = "privacy"
COMPRESS_ABOVE_BYTES = 4 * 2**20
"""Discord takes files of up to 10 MB."""

MENU = Frame(
    title="🔒 Your data",
    body="This bot stores your Discord id and display name, your race results with their taps, "
    "your ratings and your daily maze attempts. It never reads messages.",
    rows=(
        (
            Button(f"{PRIVACY_ROUTE}:export", "Export", style=Style.PRIMARY),
            Button(f"{PRIVACY_ROUTE}:delete", "Delete…"),
        ),
    ),
)
CONFIRM_DELETION = Frame(
    title="🔒 Delete your data?",
    body="Your names, results, replays, ratings and streak go from **every server**. This cannot be undone, "
    "and gives no second try at today's daily maze.",
    rows=(
        # Cancel is wide enough to cover where Delete was, so that a double tap deletes nothing.
        (
            Button(f"{PRIVACY_ROUTE}:cancel", "Cancel, keep my data"),
            Button(f"{PRIVACY_ROUTE}:confirm", "Delete", style=Style.DANGER),
        ),
    ),
)
DELETED = Frame("Your data is deleted. Messages that are already in Discord stay until someone deletes them.")


def export_frame(user_id: int, tables: Mapping[str, Sequence[Mapping[str, object]]]) -> Frame:
    # Discord's ids are too large for the numbers of many JSON readers.
    readable = {
        table: [
            {key: str(value) if key.endswith("_id") else value for key, value in row.items()} for row in rows
        ]
        for table, rows in tables.items()
    }
    name, content = (
        "treasure-race.json",
        orjson.dumps({"user_id": str(user_id), **readable}, option=orjson.OPT_INDENT_2),
    )
    if len(content) > COMPRESS_ABOVE_BYTES:
        name, content = f"{name}.gz", gzip.compress(content, compresslevel=1)
    return Frame("Here is everything that this bot stores about you.", attachment=Attachment(name, content))
