"""How long a chain of rematches keeps its tally."""

import asyncio

import pytest

from tests.support import screen
from tests.support.wire import ANN, BOB


@pytest.mark.parametrize(("minutes", "is_kept"), [(55, True), (61, False)])
async def test_a_rematch_carries_the_tally_on_for_an_hour(wire, minutes, is_kept):
    board = await wire.start_race(ANN, BOB)
    await wire.solve(ANN, board, lambda: 0.3)
    await wire.until_saved(board)
    await asyncio.sleep(60 * minutes)
    lobby = screen.text((await wire.press(ANN, board, "rematch")).message.body)
    assert "Bob" in lobby
    assert ("1 win" in lobby) == is_kept
