"""Bounds a search without a clock, so that a busy host gives the same verdict as an idle one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfEffort(Exception):
    """The work was cut short."""


@contextmanager
def at_most(calls: int) -> Iterator[None]:
    """Counts this thread's function calls and returns. One turn of the cave agent can take many seconds,
    in any of its layers, so a limit on turns is no bound."""

    def count(_frame: object, event: str, _argument: object) -> None:
        nonlocal calls
        calls -= 1
        if calls < 0 and event == "c_call":  # other events may come from a finaliser, which swallows errors
            raise OutOfEffort

    before = sys.getprofile()
    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(before)
