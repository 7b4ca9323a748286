import pytest

from bot.demo.boards import Board, Boards
from tests.support import screen
from tests.support.wire import ANN, BOB, until


@pytest.fixture
def boards(wire):
    boards = Boards()
    wire.discord.world.watchers.append(lambda message, _sent_at: boards.note_change(message))
    return boards


def board_of(person, boards, wire):
    messages = wire.discord.world.messages.values()
    return boards.of(person, [message for message in messages if message.is_visible_to(person)])


async def test_a_board_is_not_given_up_for_an_older_daily_or_for_a_race_of_others(wire, boards):
    daily = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await until(lambda: board_of(ANN, boards, wire))
    assert board_of(ANN, boards, wire) == Board(daily.id, live=True)

    mine = await wire.slash(ANN)
    assert board_of(ANN, boards, wire) == Board(mine.id, live=True)
    assert board_of(BOB, boards, wire) is None

    await wire.press(ANN, mine, "Stop")
    await until(lambda: screen.button(mine.body, "Rematch"))
    theirs = (await wire.press(BOB, mine, "Rematch")).message
    assert board_of(ANN, boards, wire) == Board(mine.id, live=False)
    assert board_of(BOB, boards, wire) == Board(theirs.id, live=True)

    boards.note_tap(ANN, screen.button(theirs.body, "Join")["custom_id"])
    boards.note_tap(ANN, screen.button(mine.body, "Rematch")["custom_id"])
    assert board_of(ANN, boards, wire) == Board(theirs.id, live=True)


async def test_in_a_cave_the_board_is_your_own_until_the_result(wire, boards):
    race = await wire.slash(ANN, mode="cave")
    await wire.press(ANN, race, "Start")
    await until(lambda: "Ends" in screen.text(race.body))
    own = (await wire.press(ANN, race, "Open my board")).message
    assert own.private
    assert board_of(ANN, boards, wire) == Board(own.id, live=True)

    await wire.press(ANN, race, "Stop")
    await until(lambda: screen.button(race.body, "Rematch") and not own.body["components"])
    assert board_of(ANN, boards, wire) == Board(race.id, live=False)
