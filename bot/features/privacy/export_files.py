"""The files of a person's export, and the messages that carry them."""

import gzip
import io
from collections.abc import Iterable, Mapping
from functools import cache

import orjson

from bot.language import say
from bot.views.frame import Attachment, Frame

COMPRESS_ABOVE_BYTES = 4 * 2**20
SHARE_OF_UPLOAD_LIMIT = 0.9
"""Leaves room for the rest of the request."""


class Export:
    """Takes rows one at a time, and keeps them only compressed, as a regular's would fill the memory.

    It makes as many files as Discord's limit needs. Each is whole JSON, and names every table.
    """

    def __init__(self, user_id: int, tables: Iterable[str], upload_limit: int) -> None:
        self._user_id = user_id
        self._tables = list(tables)
        self._max_bytes = int(SHARE_OF_UPLOAD_LIMIT * upload_limit)
        self._full_parts: list[bytes] = []
        self._part = _Part(user_id, self._tables)

    def write(self, table: str, row: Mapping[str, object]) -> None:
        """Add a row. Those of one table must come together."""
        line = _exact_json(row)
        if self._part.would_outgrow(self._max_bytes, line):
            self._full_parts.append(self._part.finish())
            self._part = _Part(self._user_id, self._tables)
        self._part.add(table, line)

    def frames(self) -> list[Frame]:
        """Finish the files, and give a message for each."""
        parts = [*self._full_parts, self._part.finish()]
        if len(parts) > 1:
            return [_part_frame(part, number, len(parts)) for number, part in enumerate(parts, 1)]
        if self._part.plain_bytes <= min(COMPRESS_ABOVE_BYTES, self._max_bytes):
            file = Attachment("treasure-race.json", gzip.decompress(parts[0]))
        else:
            file = Attachment("treasure-race.json.gz", parts[0])
        return [Frame(say("Here is everything that this bot stores about you."), attachment=file)]


class _Part:
    """One gzipped JSON file, with a row on each line."""

    def __init__(self, user_id: int, tables: list[str]) -> None:
        self.plain_bytes = 0
        self._unflushed_bytes = 0
        self._compressed = io.BytesIO()
        self._gzip = gzip.GzipFile(fileobj=self._compressed, mode="wb", compresslevel=1)
        self._file = io.BufferedWriter(self._gzip)  # a write to the compressor costs more than a row does
        self._open_table: str | None = None
        self._empty_tables = list(tables)
        self._ending_bytes = sum(len(_table_opening(table) + b"\n  ]") for table in tables)
        self._write(f'{{\n  "user_id": "{user_id}"'.encode())

    def would_outgrow(self, max_bytes: int, line: bytes) -> bool:
        """Tell whether one more row might take the file past a size. The first row always fits."""
        if self._open_table is None:
            return False
        room = max_bytes - len(line) - self._ending_bytes
        if self._compressed.tell() + self._unflushed_bytes <= room:
            return False
        self._file.flush()
        self._gzip.flush()  # only now is the compressed size known
        self._unflushed_bytes = 0
        return self._compressed.tell() > room

    def add(self, table: str, line: bytes) -> None:
        if table == self._open_table:
            self._write(b",\n    " + line)
            return
        self._close_table()
        self._write(_table_opening(table) + b"\n    " + line)
        self._open_table = table
        self._empty_tables.remove(table)

    def finish(self) -> bytes:
        self._close_table()
        for table in self._empty_tables:
            self._write(_table_opening(table) + b"]")
        self._write(b"\n}\n")
        self._file.close()
        return self._compressed.getvalue()

    def _close_table(self) -> None:
        if self._open_table:
            self._write(b"\n  ]")

    def _write(self, text: bytes) -> None:
        self._file.write(text)
        self.plain_bytes += len(text)
        self._unflushed_bytes += len(text)


def _table_opening(table: str) -> bytes:
    return f',\n  "{table}": ['.encode()


def _exact_json(row: Mapping[str, object]) -> bytes:
    """Write ids as text, whatever their column is called, as they are too large for many JSON readers."""
    exact = dict(row)
    for column in _id_columns(tuple(row)):
        exact[column] = str(row[column])
    try:
        return orjson.dumps(exact, option=orjson.OPT_STRICT_INTEGER)
    except orjson.JSONEncodeError:  # only these few rows pay for a look at each value
        return orjson.dumps({column: _as_text_if_large(value) for column, value in exact.items()})


@cache
def _id_columns(columns: tuple[str, ...]) -> list[str]:
    return [column for column in columns if column.endswith("_id")]


def _as_text_if_large(value: object) -> object:
    return str(value) if isinstance(value, int) and abs(value) >= 2**53 else value


def _part_frame(content: bytes, part: int, parts: int) -> Frame:
    text = say(
        "Here is part {part} of {parts} of everything that this bot stores about you.", part=part, parts=parts
    )
    return Frame(text, attachment=Attachment(f"treasure-race-{part}-of-{parts}.json.gz", content))
