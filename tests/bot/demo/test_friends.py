import asyncio
from itertools import pairwise

import pytest

from bot.demo.friends import Friends
from bot.demo.hunt_reading import position_on, seats_in_lobby, turn_on
from bot.demo.people import is_simulated
from game.hunt.position import TURNS
from game.race import MAX_PEOPLE
from tests.support import screen
from tests.support.hunts import FOX, hunt_to_the_end, stored_hunts
from tests.support.wire import ANN, until


@pytest.fixture
async def friends(wire, caplog):
    friends = Friends(wire.discord, wire.discord.world.channels[0])
    yield friends
    await friends.send_home()
    assert "friend failed" not in str(caplog.get_records("call"))


async def fill(lobby, friends, people):
    while len(seats_in_lobby(lobby)) < people:
        expected = len(seats_in_lobby(lobby)) + friends.room_for
        friends.invite()
        await until(lambda expected=expected: len(seats_in_lobby(lobby)) == expected, within=10)


async def play_with_them(wire, board):
    await asyncio.sleep(1)
    await wire.press(ANN, board, "start")
    await until(lambda: turn_on(board) == 1, within=20)
    await hunt_to_the_end(wire, ANN, board, FOX)


def simulated_racers(hunt):
    return [racer for racer in hunt.racers if racer.user_id and is_simulated(racer.user_id)]


@pytest.mark.parametrize(("language", "people"), [("en-US", 4), ("de", MAX_PEOPLE)])
async def test_they_play_every_turn_at_a_human_pace(wire, friends, language, people):
    await wire.discord.servers.set_locale(wire.discord.world.channels[0].guild_id, language)
    wire.discord.world.locales[ANN.id] = language
    board = await wire.slash(ANN, "race", mode="hunt")
    await fill(board, friends, people)
    await play_with_them(wire, board)
    await wire.until_saved(board)

    (hunt,) = await stored_hunts(wire)
    racers = simulated_racers(hunt)
    assert [racer.steps for racer in racers] == [TURNS] * (people - 1)
    assert all(racer.score > 0 for racer in racers)
    turns_ms = [later.at_ms - earlier.at_ms for earlier, later in pairwise(racers[0].inputs)]
    assert all(900 < length < 4000 for length in turns_ms)


async def test_they_stay_for_a_series_and_come_back_for_a_rematch(wire, friends):
    board = await wire.slash(ANN, "race", mode="hunt", rounds=2)
    await fill(board, friends, 4)
    await play_with_them(wire, board)
    await until(lambda: turn_on(board) == 1, within=20)
    await hunt_to_the_end(wire, ANN, board, FOX)
    await asyncio.sleep(3)
    assert [racer.steps for racer in simulated_racers((await stored_hunts(wire))[1])] == [TURNS] * 3

    await wire.press(ANN, board, "rematch")
    await asyncio.sleep(10)
    rematch = list(wire.discord.world.messages.values())[-1]
    await until(lambda: turn_on(rematch) == 1, within=30)
    assert len(position_on(rematch).cells) == 5


async def test_they_are_offered_only_for_free_seats_in_a_hunt(wire, friends):
    maze = await wire.slash(ANN, "race")
    assert friends.room_for == 0
    await wire.confirm(ANN, maze, "Leave")
    await asyncio.sleep(2)

    lobby = await wire.slash(ANN, "race", mode="hunt")
    offers = []
    for _ in range(4):  # sooner than any of them can join
        offers.append(friends.room_for)
        friends.invite()
    assert offers == [3, 3, 1, 0]
    await until(lambda: len(seats_in_lobby(lobby)) == MAX_PEOPLE, within=10)


async def test_they_stay_out_of_a_new_hunt_until_they_are_invited_again(wire, friends):
    lobby = await wire.slash(ANN, "race", mode="hunt")
    await fill(lobby, friends, 4)
    await wire.confirm(ANN, lobby, "Stop")
    await asyncio.sleep(5)
    assert "called off" in screen.text(lobby.body)

    lobby = await wire.slash(ANN, "race", mode="hunt")
    await asyncio.sleep(5)
    assert seats_in_lobby(lobby) == [1]
    await fill(lobby, friends, 4)
    assert "🐸 Simulated 1\n🐙 Simulated 2\n🐼 Simulated 3" in screen.text(lobby.body)
