"""Finding oneself, and slips of the thumb."""

import asyncio
import re
from random import Random

import pytest

from bot.demo.offline.world import Person
from bot.views.names import short_name
from bot.views.words import TOKENS
from game.handicap import Waits
from tests.support import screen
from tests.support.cups import shows


@pytest.mark.both_databases
async def test_people_keep_their_animals_whoever_opens_the_race(sim):
    await sim.play(sim.ann)
    await sim.play(sim.bob)
    await sim.restart()
    board = await sim.start_race(sim.member("Cat"), sim.bob)
    await sim.press(sim.ann, board, "up")
    assert all(racer in board.text for racer in ("🦊 Ann", "🐸 Bob", "🐙 Cat"))


async def test_whoever_moved_last_is_on_top_and_a_private_board_always_shows_its_owner(sim):
    board = await sim.start_race(sim.ann, sim.bob)
    own = await sim.press(sim.ann, board, "My board")
    first = screen.solution(board.now)[0]
    await sim.press(sim.ann, own, first)
    cell = screen.find(board.now, "🦊")
    await sim.press(sim.bob, board, first)
    assert screen.find(board.now, "🐸") == screen.find(own.now, "🦊") == cell != (0, 0)
    await sim.wait(3)
    assert screen.find(own.now, "🔹")


@pytest.mark.parametrize("people", [4, 8])
async def test_every_frame_tells_every_racer_where_they_are(wire, people):
    friends = [Person(number + 1, f"Friend {number}") for number in range(people)]
    board = await wire.start_race(*friends, difficulty="medium")
    random = Random(1)
    race = next(iter(wire.bot.arena.sessions.values())).state.race
    for arrow in screen.solution(board.body)[:-1]:
        for who in random.sample(friends, people):
            await wire.press(who, board, arrow)
            await asyncio.sleep(0.2)
            cells = [race.people[one.id].run.position for one in friends]
            assert [whereabouts(board.body, animal) for animal in TOKENS[1 : people + 1]] == cells


def whereabouts(body, animal):
    """The cell that a board gives for an animal: its own, or that of the one which its line names."""
    named = re.search(f"{animal}[^\n\u2002]* (?:under |@)(.)", screen.text(body))
    return screen.find(body, named[1] if named else animal)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("Alexander", "Alexandra", "Christopher"), ["Ale…der", "Ale…dra", "Christo"]),
        (("xX_Dragon1_Xx", "xX_Dragon2_Xx"), ["xX_…1_X", "xX_…2_X"]),
        (("Daniela", "Daniela B", "Daniela"), ["Daniela", "Dan…a B", "Daniela"]),
    ],
)
def test_short_names_keep_what_tells_them_apart(names, shown):
    assert [short_name(name, names) for name in names] == shown


async def test_a_crowded_handicap_names_everyone_differently_from_its_countdown_on(wire, monkeypatch):
    async def waits(_setup, _state):
        return Waits({1: 3200, 2: 12_000})

    monkeypatch.setattr("bot.racing.race_setup.RaceSetup.waits", waits)
    friends = [Person(number, f"Treasure hunter {number}") for number in range(1, 6)]
    board = await wire.start_race(*friends, handicap=True)
    await shows(board, "🦊 Tre…r 1 🚦4\u2002🐸 Tre…r 2 🚦12\n🐙 Tre…r 3 0%\u2002🐼 Tre…r 4 @🐙", within=1)
    countdown = next(text for one in wire.frames[board] if "Get ready" in (text := screen.text(one.body)))
    assert "🦊 Tre…r 1 🚦4\u2002🐸 Tre…r 2 🚦12\n🐙 Tre…r 3\u2002🐼 Tre…r 4\n🐝 Tre…r 5\n" in countdown


@pytest.mark.parametrize(("button", "cost"), [("Leave", "You come last"), ("Stop", "you come last")])
async def test_a_costly_button_says_its_cost_and_ignores_a_double_tap(sim, button, cost):
    board = await sim.start_race(sim.ann, sim.bob)
    for _ in range(2):
        await sim.press(sim.ann, board, button)
    assert cost in board.text
    await sim.wait(7)
    assert cost not in board.text
    await sim.press(sim.ann, board, button)
    await sim.wait(1)
    await sim.press(sim.ann, board, "up")
    await sim.press(sim.ann, board, button)
    assert "Ann · 0%" in board.text
    await sim.wait(1)
    await sim.press(sim.ann, board, button)
    assert f"Ann · {'left' if button == 'Leave' else 'stopped'}" in board.text


async def test_a_double_tap_on_the_dailys_start_gives_nothing_up(sim):
    board = await sim.press(sim.ann, await sim.slash(sim.ann, "daily"), "Start")
    await sim.press(sim.ann, board, "Give up")
    await sim.wait(3.1)
    assert "Your attempt · 0 taps" in board.text


async def test_details_hold_what_the_result_leaves_out(sim):
    board = await sim.play(sim.ann, sim.bob)
    [(race_id,)] = await sim.database.fetch("SELECT id FROM races")
    assert str(race_id) not in board.text
    await sim.restart()
    details = await sim.press(sim.bob, board, "Details")
    assert details.private
    assert "(perfect) · rating 1000 → 1138" in details.text
    assert f"Race {race_id}" in details.text
    assert (
        "".join(screen.tiles(details.now)).count("🟨") == len(screen.maze(details.now).route_from((0, 0))) - 1
    )


async def test_details_count_the_best_route_in_peoples_taps_even_if_the_agent_won(sim):
    board = await sim.play(sim.ann, difficulty="hard", after=12)
    details = await sim.press(sim.ann, board, "Details")
    taps = len(screen.solution(details.now))
    assert f"{taps} taps (perfect)" in details.text
    assert f"Shortest route: {taps} taps" in details.text


async def test_stop_warns_of_a_loss_only_while_one_is_racing(sim):
    board = await sim.start_race(sim.ann, sim.bob, difficulty="hard")
    await sim.press(sim.ann, board, "Stop")
    assert "It ends for all, and you come last." in board.text
    await sim.solve(sim.ann, board)
    await sim.press(sim.ann, board, "Stop")
    assert "It ends for everyone." in board.text
