"""`/privacy`."""

import gzip
from collections.abc import Mapping, Sequence
from dataclasses import replace

import orjson

from bot.language import say
from bot.models.places import CHAT_KEPT_DAYS, SERVER_KEPT_DAYS
from bot.views.frame import Attachment, Button, Frame, Style

PRIVACY_ROUTE = "privacy"
COMPRESS_ABOVE_BYTES = 4 * 2**20
SHARE_OF_UPLOAD_LIMIT = 0.9
"""Leaves room for the rest of the request."""

Tables = Mapping[str, Sequence[Mapping[str, object]]]


def menu_frame() -> Frame:
    stored = say(
        "This bot stores your Discord id and display name, your race results with their taps, "
        "your ratings and your daily maze attempts. It never reads messages."
    )
    kept = say(
        "A private chat's data is deleted after {chat_days} days without play, "
        "and that of a server without the bot after {server_days}.",
        chat_days=CHAT_KEPT_DAYS,
        server_days=SERVER_KEPT_DAYS,
    )
    return Frame(
        title=say("🔒 Your data"),
        body=f"{stored}\n\n{kept}",
        rows=(
            (
                Button(f"{PRIVACY_ROUTE}:export", say("Export"), style=Style.PRIMARY),
                Button(f"{PRIVACY_ROUTE}:delete", say("Delete…")),
            ),
        ),
    )


def confirm_deletion_frame() -> Frame:
    return Frame(
        title=say("🔒 Delete your data?"),
        body=say(
            "Your names, results, replays, ratings and streak go from **every server and chat**. "
            "This cannot be undone, and gives no second try at today's daily maze."
        ),
        rows=(
            (
                # Translators: as wide as Export and Delete… together, so that a double tap deletes nothing.
                Button(f"{PRIVACY_ROUTE}:cancel", say("Cancel, keep my data")),
                Button(f"{PRIVACY_ROUTE}:confirm", say("Delete"), style=Style.DANGER),
            ),
        ),
    )


def deleted_frame() -> Frame:
    return Frame(
        say("Your data is deleted. Messages that are already in Discord stay until someone deletes them.")
    )


def export_frames(user_id: int, tables: Tables, upload_limit: int) -> list[Frame]:
    """One message, or as many as the data needs. Each file is whole JSON, with a share of every table."""
    max_bytes = int(SHARE_OF_UPLOAD_LIMIT * upload_limit)
    files = _files(user_id, tables, max_bytes)
    if len(files) == 1:
        return [Frame(say("Here is everything that this bot stores about you."), attachment=files[0])]
    return [
        Frame(
            say(
                "Here is part {part} of {parts} of everything that this bot stores about you.",
                part=number,
                parts=len(files),
            ),
            attachment=Attachment(file.name.replace(".", f"-{number}-of-{len(files)}.", 1), file.content),
        )
        for number, file in enumerate(files, 1)
    ]


def with_more_to_come(part: Frame, parts_sent: int) -> Frame:
    more = Button(f"{PRIVACY_ROUTE}:export:{parts_sent}", say("Send the next parts"), style=Style.PRIMARY)
    return replace(part, rows=((more,),))


def _files(user_id: int, tables: Tables, max_bytes: int) -> list[Attachment]:
    file = _file(user_id, tables, min(COMPRESS_ABOVE_BYTES, max_bytes))
    if len(file.content) <= max_bytes or all(len(rows) <= 1 for rows in tables.values()):
        return [file]
    earlier = {table: rows[: len(rows) // 2] for table, rows in tables.items()}
    later = {table: rows[len(rows) // 2 :] for table, rows in tables.items()}
    return _files(user_id, earlier, max_bytes) + _files(user_id, later, max_bytes)


def _exact(column: str, value: object) -> object:
    """Discord's ids are too large for the numbers of many JSON readers, whatever their column is called."""
    is_too_large = isinstance(value, int) and abs(value) >= 2**53
    return str(value) if is_too_large or column.endswith("_id") else value


def _file(user_id: int, tables: Tables, compress_above: int) -> Attachment:
    readable = {
        table: [{key: _exact(key, value) for key, value in row.items()} for row in rows]
        for table, rows in tables.items()
    }
    name, content = (
        "treasure-race.json",
        orjson.dumps({"user_id": str(user_id), **readable}, option=orjson.OPT_INDENT_2),
    )
    if len(content) > compress_above:
        name, content = f"{name}.gz", gzip.compress(content, compresslevel=1)
    return Attachment(name, content)
