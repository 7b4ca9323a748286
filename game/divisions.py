"""A cup's divisions, and its overall order. Division 1 is the final."""

import math
from collections.abc import Collection, Mapping, Sequence

from game.race import MAX_PEOPLE

FINAL = 1
DIVISION_SIZE = MAX_PEOPLE


def deal(ranked: Sequence[int], finalists: Collection[int]) -> dict[int, int]:
    """Each person's division, from the qualifying order. A last one of one joins any other but the final."""
    others = [one for one in ranked if one not in finalists]
    last = max(0, len(others) - 2) // DIVISION_SIZE
    dealt = {one: FINAL + 1 + min(index // DIVISION_SIZE, last) for index, one in enumerate(others)}
    return dict.fromkeys(finalists, FINAL) | dealt


def overall_order(
    ranked: Sequence[int], divisions: Mapping[int, int], results: Mapping[int, int | None]
) -> list[int]:
    """By division, then by the result in it, lowest first, and then by the qualifying order.

    Nobody passes anyone in a higher division, so qualifying badly on purpose gains no place.
    """
    return sorted(ranked, key=lambda one: (divisions.get(one, math.inf), results.get(one) or math.inf))
