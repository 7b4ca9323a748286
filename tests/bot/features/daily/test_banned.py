"""A ban in mid-run costs no daily attempt."""

import pytest

from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.people import MANAGER, admin
from tests.support.wire import ANN, until, until_quiet


async def start(wire, who=ANN):
    board = await private_answer(wire, who, await wire.slash(who, "daily"), "Start")
    await shows(board, "Ends")
    return board


@pytest.mark.both_databases
async def test_an_attempt_that_a_ban_cut_short_can_be_played_after_the_unban(wire):
    board = await start(wire)
    await admin(wire, "ban", member=ANN)
    await until_quiet()
    assert "A moderator took you out. You get your attempt back." in screen.text(board.body)
    await admin(wire, "unban", member=ANN)
    board = await start(wire)
    assert "Your attempt" in screen.text(board.body)
    await wire.solve(ANN, board)
    await until(lambda: screen.button(board.body, "Share"))


async def test_a_moderator_gets_no_second_attempt_by_banning_themselves(wire):
    board = await start(wire, MANAGER)
    assert "cannot ban yourself" in screen.text((await admin(wire, "ban", member=MANAGER)).body)
    assert await wire.database.fetch("SELECT user_id FROM bans") == []
    await wire.confirm(MANAGER, board, "Give up")
    await shows(board, "that was today's attempt", within=3)
