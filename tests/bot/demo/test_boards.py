import pytest

from bot.demo.boards import Board, BoardTracker
from bot.demo.main import CHANNEL
from bot.demo.offline.world import Interaction, Message
from tests.support import screen
from tests.support.cups import play_run, private_answer, shows, start_cup
from tests.support.wire import ANN, BOB, until


@pytest.fixture
def boards(wire):
    boards = BoardTracker()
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

    await wire.confirm(ANN, mine, "Stop")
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

    await wire.confirm(ANN, race, "Stop")
    await until(lambda: screen.button(race.body, "Rematch") and screen.button(own.body, "Rematch"))
    assert board_of(ANN, boards, wire) == Board(race.id, live=False)


class Channel:
    """Messages as a series or a rematch would leave them, without a bot."""

    def __init__(self):
        self.boards, self.messages = BoardTracker(), []

    def post(self, by, race, *actions, private=False):
        origin = Interaction(0, by, CHANNEL, "/race", None, 0)
        self.messages.append(message := Message(len(self.messages), origin, private))
        self.edit(message, race, *actions)
        return message

    def edit(self, message, race, *actions, text=""):
        buttons = [{"custom_id": f"race:{race}:maze:medium:run:5:{action}"} for action in actions]
        message.body = {"embeds": [{"description": text}], "components": [{"components": buttons}]}
        self.boards.note_change(message)

    def board_of(self, person):
        return self.boards.of(person, [one for one in self.messages if one.is_visible_to(person)])


def test_a_board_follows_a_series_through_its_rounds_and_private_boards():
    channel = Channel()
    series = channel.post(ANN, 1, "up", "join")
    own = channel.post(BOB, 1, "up", private=True)
    assert channel.board_of(BOB) == Board(own.id, live=True)

    channel.edit(series, 2, "up", "join")
    channel.boards.note_tap(ANN, "race:1:maze:medium:run:5:up")  # it was on its way
    assert channel.board_of(ANN) == channel.board_of(BOB) == Board(series.id, live=True)
    channel.edit(own, 2, "up")
    channel.post(BOB, 2, "leave", private=True)
    assert channel.board_of(BOB) == Board(own.id, live=True)

    channel.edit(own, 2)
    channel.edit(series, 2, "rematch")
    assert channel.board_of(BOB) == Board(series.id, live=False)


def test_a_rematch_leads_to_the_lobby_that_took_you_in_and_details_lead_nowhere():
    channel = Channel()
    result = channel.post(ANN, 1, "rematch")
    lobby = channel.post(BOB, 2, "join")
    channel.boards.note_tap(ANN, "race:1:maze:medium:run:5:rematch")
    channel.edit(lobby, 2, "join", text=f"🐸 {BOB.name}\n🐙 {ANN.name}e")
    assert channel.board_of(ANN) == Board(result.id, live=False)

    channel.edit(lobby, 2, "join", text=f"🐸 {BOB.name}\n🦊 {ANN.name}")
    channel.boards.note_tap(ANN, "details:1")
    assert channel.board_of(ANN) == Board(lobby.id, live=True)


async def test_in_a_cup_the_board_is_your_run_until_the_next_round_or_the_final(wire, boards):
    cup = await start_cup(wire, ANN, BOB, rounds=2)
    assert board_of(ANN, boards, wire) == Board(cup.id, live=True)
    for call in "Round 1 of", "Round 2 of":
        await shows(cup, call)
        own = await private_answer(wire, ANN, cup, "Play")
        assert board_of(ANN, boards, wire) == Board(own.id, live=True)
        await wire.solve(ANN, own)
        await play_run(wire, BOB, cup)
        assert board_of(ANN, boards, wire).message_id == own.id

    await shows(cup, "Check in")
    elsewhere = await wire.slash(BOB)
    for who in ANN, BOB:
        await wire.press(who, cup, "Check in")
    await shows(cup, "Finalists")
    assert board_of(ANN, boards, wire) == Board(cup.id, live=True)
    assert board_of(BOB, boards, wire).message_id == elsewhere.id
    await shows(cup, "Ends")
    await wire.solve(ANN, cup)
    await shows(cup, "wins the cup")
    assert board_of(ANN, boards, wire) == Board(cup.id, live=False)
