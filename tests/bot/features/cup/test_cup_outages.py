"""A final whose taps may not have reached the bot."""

import asyncio

from tests.support import screen
from tests.support.cups import check_in, play_final, start_final
from tests.support.wire import ANN, BOB, until


async def test_a_final_that_times_out_after_an_outage_crowns_nobody_and_is_raced_again(wire):
    board = await start_final(wire, ANN, BOB, difficulty="hard")
    await wire.press(BOB, board, screen.solution(board.body)[0])
    await wire.discord.gateway.hang_up()
    await until(lambda: not screen.is_racing(board.body), within=300, poll=0.5)
    await asyncio.sleep(5)
    assert "wins the cup" not in screen.text(board.body)
    assert "Bob" not in screen.text((await wire.slash(ANN, "leaderboard", board="cups")).body)
    await check_in(wire, board, ANN, BOB)
    await play_final(wire, board, ANN, BOB)
    assert "Ann wins the cup" in screen.text(board.body)
