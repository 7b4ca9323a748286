"""Notices a tap that was meant for whatever was there before its button."""

from collections import OrderedDict
from collections.abc import Sequence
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
    sliding: frozenset[Face] = frozenset()
    until: float = 0
    only_for: int | None = None


_NOTHING = _Shown(())


class MisclickGuard:
    def __init__(self) -> None:
        self._shown: OrderedDict[int, _Shown] = OrderedDict()

    def note_tap(self, message: Json) -> None:
        """Learns a message that this process has not drawn."""
        if int(message["id"]) not in self._shown:
            rows = message.get("components", ())
            layout = tuple(tuple(map(_face, row["components"])) for row in rows)
            self._keep(int(message["id"]), _Shown(layout))

    def note_post(self, message_id: int, rows: Sequence[Row], tapper_id: int | None) -> None:
        """A new message moves in under the thumb of the person whose tap it answers."""
        shown = _Shown(_layout(rows))
        self._keep(
            message_id,
            _Shown(shown.layout, _guarded(rows), now() + SETTLES_IN_S, tapper_id) if tapper_id else shown,
        )

    def note_change(self, message_id: int, rows: Sequence[Row]) -> None:
        before = self._shown.get(message_id, _NOTHING)
        layout = _layout(rows)
        if layout == before.layout:
            return
        # A client may hold a message by its top or by its bottom, so with a row more or less all have moved.
        pairs = zip(layout, before.layout, strict=True) if len(layout) == len(before.layout) else ()
        stayed = {new for row, old_row in pairs for new, old in zip(row, old_row, strict=False) if new == old}
        settled = stayed - before.sliding if now() < before.until else stayed
        self._keep(message_id, _Shown(layout, _guarded(rows) - settled, now() + SETTLES_IN_S))

    def has_just_slid(self, message: Json, custom_id: str, user_id: int, tapped_at: float) -> bool:
        shown = self._shown.get(int(message["id"]))
        if shown is None or tapped_at >= shown.until or shown.only_for not in (None, user_id):
            return False
        parts = chain.from_iterable(row["components"] for row in message.get("components", ()))
        return any(part.get("custom_id") == custom_id and _face(part) in shown.sliding for part in parts)

    def _keep(self, message_id: int, shown: _Shown) -> None:
        self._shown[message_id] = shown._replace(layout=_shared(shown.layout), sliding=_shared(shown.sliding))
        self._shown.move_to_end(message_id)
        if len(self._shown) > MESSAGES_KEPT:
            self._shown.popitem(last=False)


@lru_cache(maxsize=512)
def _shared(value: T) -> T:
    """Give one copy of equal values. Thousands of messages have the same few sets of buttons."""
    return value


def _face(part: Json) -> Face:
    return part.get("label") or "", (part.get("emoji") or {}).get("name") or ""


def _layout(rows: Sequence[Row]) -> Layout:
    return tuple(
        tuple([(one.label, one.emoji) if isinstance(one, Button) else ("", "") for one in row])
        for row in rows
    )


def _guarded(rows: Sequence[Row]) -> frozenset[Face]:
    """A menu takes a second tap by itself."""
    buttons = (one for row in rows for one in row if isinstance(one, Button))
    return frozenset((one.label, one.emoji) for one in buttons if not one.is_urgent)
