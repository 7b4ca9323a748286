import asyncio

import pytest

from bot.demo.offline.world import Person
from bot.tasks import now
from game.race import Race
from tests.support import screen
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire, races_open, until, until_quiet


def refusal(message):
    assert message.private
    return screen.text(message.body)


@pytest.mark.virtual_time
async def test_limits_on_races_at_once(database_url):
    limits = {"max_races": 2, "max_races_per_server": 1}
    async with bot_on_the_wire(database_url, settings=limits, channels=6) as wire:
        first = await wire.slash(ANN)
        assert "This server is at its limit of 1" in refusal(await wire.slash(BOB, channel=1))
        await wire.slash(BOB, channel=2)
        assert "The bot is at its limit of 2" in refusal(await wire.slash(CAT, channel=4))
        await wire.confirm(ANN, first, "Stop")
        assert not (await wire.slash(CAT, channel=4)).private


async def test_a_limit_on_how_fast_one_person_opens_races(wire):
    for _ in range(12):
        board = await wire.slash(ANN)
        await wire.confirm(ANN, board, "Stop")
    assert "opened 12 races" in refusal(await wire.slash(ANN))
    await until(lambda: screen.button(board.body, "Rematch"))
    assert "opened 12 races" in refusal((await wire.press(ANN, board, "Rematch")).message)
    assert not (await wire.slash(BOB, channel=1)).private
    await asyncio.sleep(60)
    assert not (await wire.slash(ANN)).private


async def test_a_mashing_spectator_is_told_once_and_causes_no_other_message(wire):
    board = await wire.start_race(*(Person(10 + number, "Racer") for number in range(8)))
    for _ in range(25):
        await wire.press(ANN, board, "down")
    assert len(wire.discord.world.messages) == 2
    assert set(wire.counts) == {"answer", "edit"}


@pytest.mark.parametrize("method", ["advance", "leaders"], ids=["in the rules", "in a view"])
async def test_an_exception_in_one_race_touches_no_other(wire, caplog, monkeypatch, method):
    broken, healthy = await asyncio.gather(wire.start_race(ANN), wire.start_race(BOB, channel=1))
    sound = getattr(Race, method)
    monkeypatch.setattr(
        Race, method, lambda race, *rest: 1 / 0 if ANN.id in race.people else sound(race, *rest)
    )
    await wire.solve(BOB, healthy)
    assert "wins" in await wire.until_saved(healthy)
    assert "Something went wrong" in screen.text(broken.body)
    assert "Traceback" in caplog.text
    assert not (await wire.slash(ANN)).private


async def test_shutting_down_lets_races_finish_for_twenty_seconds_and_closes_the_rest(wire):
    quick, slow = await asyncio.gather(
        wire.start_race(ANN), wire.start_race(BOB, channel=1, difficulty="easy")
    )
    lobby, start = await wire.slash(CAT, channel=2), now()
    winding_down = asyncio.create_task(wire.bot.arena.wind_down(20))
    await wire.solve(ANN, quick)
    assert "about to restart" in refusal(await wire.slash(ANN))
    await winding_down
    assert now() - start == pytest.approx(20, abs=0.2)
    assert screen.is_racing(slow.body)
    await wire.bot.arena.interrupt_all()
    assert "🦊 Ann wins" in screen.text(quick.body)
    assert all("The bot is restarting" in screen.text(message.body) for message in (slow, lobby))
    assert not races_open()


async def test_a_daily_attempt_cut_short_by_a_shutdown_is_given_back(wire):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await asyncio.sleep(5)
    await wire.bot.arena.interrupt_all()
    assert "You get your attempt back" in screen.text(board.body)
    assert screen.button((await wire.slash(ANN, "daily")).body, "Start")


async def test_mashing_rematch_joins_its_lobby_with_one_edit_and_is_refused_once_in_a_race(wire):
    old = await wire.slash(ANN)
    await wire.confirm(ANN, old, "Leave")
    await until_quiet()
    board = (await wire.press(ANN, old, "Rematch")).message
    edits = wire.counts["edit"]
    for _ in range(25):
        await wire.press(BOB, old, "Rematch")
    assert "🐸 Bob" in screen.text(board.body)
    assert (len(wire.discord.world.messages), wire.counts["edit"]) == (2, edits + 1)
    await until(lambda: screen.is_racing(board.body))
    for _ in range(25):
        await wire.press(CAT, old, "Rematch")
    assert len(wire.discord.world.messages) == 3


async def test_a_deliberate_second_press_is_refused_in_words_again(wire):
    board = await wire.start_race(ANN)
    for _ in range(2):
        assert "Only the host" in refusal((await wire.press(BOB, board, "Stop")).message)
        await asyncio.sleep(2.5)


@pytest.mark.virtual_time
async def test_a_crowd_on_the_daily_puzzle_all_get_in_and_leave_room_for_a_race(database_url):
    async with bot_on_the_wire(database_url, settings={"max_races_per_server": 2}) as wire:
        for person in (Person(10 + number, "Fan") for number in range(5)):
            board = (await wire.press(person, await wire.slash(person, "daily"), "Start")).message
            assert "limit" not in screen.text(board.body)
        assert not (await wire.slash(ANN)).private


async def test_a_daily_attempt_that_runs_out_during_an_outage_is_given_back(wire):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await asyncio.sleep(5)
    await wire.discord.gateway.ask_to_reconnect()
    await asyncio.sleep(605)
    assert "You get your attempt back" in screen.text(board.body)
    assert screen.button((await wire.slash(ANN, "daily", channel=2)).body, "Start")


async def test_a_tap_on_a_board_that_has_moved_does_not_take_the_race_back_there(wire):
    first = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await asyncio.sleep(5)
    seen, second = first.body, await wire.slash(ANN, "daily")
    await wire.press(ANN, first, "up", seen=seen)
    await wire.solve(ANN, second)
    await asyncio.sleep(2)
    assert "has moved" in screen.text(first.body)
    assert "Gold" in screen.text(second.body)
