"""Random choices that come out the same on every version of Python.

Python promises a repeatable sequence for `Random.random` alone, not for `choice` or `shuffle`.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def one_of(options: Sequence[T], rng: Random) -> T:
    return options[int(rng.random() * len(options))]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    return sorted(items, key=lambda _: rng.random())
