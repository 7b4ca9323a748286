"""Notices a tap that was meant for whatever was there before its button."""

import math
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

from bot.tasks import now
from bot.views.frame import Button, Json, Row

SETTLES_IN_S = 0.7
"""Longer than a double tap, and shorter than anyone takes to read a new button and choose it."""
MESSAGES_KEPT = 4000
"""Those that changed last. A tap teaches any other again."""

Face = tuple[str, str]
"""A label and an emoji. An id can change while a button looks, and means, the same."""
Layout = tuple[tuple[Face, ...], ...]
T = TypeVar("T")


class _Shown(NamedTuple):
    layout: Layout
    just_moved: frozenset[Face] = frozenset()
    until: float = 0
    """When the buttons in `just_moved` start to take taps."""
    only_for: int | None = None
    """The one person whose taps are ignored until then, or None for everyone."""


_NOTHING = _Shown(())
_NO_CHANGE = nullcontext()
_UNCONFIRMED = math.inf
"""The `until` of a change for which Discord has sent no receipt yet."""


class MisclickGuard:
    """Remembers where each message's buttons are, and which of them have only just got there."""

    def __init__(self) -> None:
        self._shown: OrderedDict[int, _Shown] = OrderedDict()

    def note_post(self, message_id: int, rows: Sequence[Row], tapper_id: int | None) -> None:
        """Record a new message, which moves in under the thumb of the person whose tap it answers."""
        if tapper_id:
            shown = _Shown(_layout(rows), _guarded_faces(rows), now() + SETTLES_IN_S, tapper_id)
        else:
            shown = _Shown(_layout(rows))
        self._keep(message_id, shown)

    def changing(self, message_id: int, rows: Sequence[Row]) -> AbstractContextManager[None]:
        """Record the rows that the request in this block gives a message."""
        before = self._shown.get(message_id, _NOTHING)
        if _layout(rows) == before.layout and before.until != _UNCONFIRMED:
            return _NO_CHANGE
        return self._moving(message_id, before, rows)

    @contextmanager
    def _moving(self, message_id: int, before: _Shown, rows: Sequence[Row]) -> Iterator[None]:
        """Guard from the sending, as people see a change before its receipt, from which the time runs."""
        self._keep(message_id, _changed(before, rows))
        try:
            yield
        except BaseException:
            if self._shown.get(message_id, _NOTHING).until == _UNCONFIRMED:
                self._keep(message_id, _confirmed(before))
            raise
        # Another request may have changed the message meanwhile.
        self._keep(message_id, _confirmed(_changed(self._shown.get(message_id, _NOTHING), rows)))

    def check_tap(self, message: Json, custom_id: str, user_id: int, tapped_at: float) -> bool:
        """Return whether the tapped button had only just appeared or moved at `tapped_at`.

        If this process has not drawn the message, it learns the buttons from the tap.
        """
        shown = self._shown.get(int(message["id"]))
        if shown is None:
            self._keep(int(message["id"]), _Shown(_layout_of_message(message)))
            return False
        if tapped_at >= shown.until or shown.only_for not in (None, user_id):
            return False
        if shown.until == _UNCONFIRMED and _layout_of_message(message) != shown.layout:
            return False  # the tap came before the change
        parts = chain.from_iterable(row["components"] for row in message.get("components", ()))
        return any(part.get("custom_id") == custom_id and _face(part) in shown.just_moved for part in parts)

    def _keep(self, message_id: int, shown: _Shown) -> None:
        self._shown[message_id] = shown._replace(
            layout=_shared(shown.layout), just_moved=_shared(shown.just_moved)
        )
        self._shown.move_to_end(message_id)
        if len(self._shown) > MESSAGES_KEPT:
            self._shown.popitem(last=False)


def _changed(before: _Shown, rows: Sequence[Row]) -> _Shown:
    """Return what a message shows once it is given these rows."""
    layout = _layout(rows)
    if layout == before.layout:
        return before
    stayed = _unmoved(before.layout, layout)
    settled = stayed - before.just_moved if now() < before.until else stayed
    return _Shown(layout, _guarded_faces(rows) - settled, _UNCONFIRMED)


def _confirmed(shown: _Shown) -> _Shown:
    """Start the guard's time, unless it is running already."""
    return shown._replace(until=min(shown.until, now() + SETTLES_IN_S))


@lru_cache(maxsize=512)
def _shared(value: T) -> T:
    """Give one copy of equal values. Thousands of messages have the same few sets of buttons."""
    return value


def _face(part: Json) -> Face:
    return part.get("label") or "", (part.get("emoji") or {}).get("name") or ""


def _layout_of_message(message: Json) -> Layout:
    return tuple(tuple(map(_face, row["components"])) for row in message.get("components", ()))


def _layout(rows: Sequence[Row]) -> Layout:
    return tuple(map(_faces_in, rows))


@lru_cache(maxsize=1024)  # every frame of a race has the same rows
def _faces_in(row: Row) -> tuple[Face, ...]:
    return tuple((one.label, one.emoji) if isinstance(one, Button) else ("", "") for one in row)


def _unmoved(before: Layout, after: Layout) -> set[Face]:
    """Return the faces that are where they were.

    A client may hold a message by its top or by its bottom, so with a row more or less all have moved.
    """
    if len(before) != len(after):
        return set()
    unmoved: set[Face] = set()
    for old_row, new_row in zip(before, after, strict=True):
        unmoved.update(new for old, new in zip(old_row, new_row, strict=False) if new == old)
    return unmoved


def _guarded_faces(rows: Sequence[Row]) -> frozenset[Face]:
    """Return the buttons that ignore a tap just after moving. A select takes a second tap by itself."""
    buttons = (one for row in rows for one in row if isinstance(one, Button))
    return frozenset((one.label, one.emoji) for one in buttons if not one.is_urgent)
