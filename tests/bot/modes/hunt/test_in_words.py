"""A hunt on the text board."""

import asyncio
import re

from game.hunt.clock import LISTENING_TURN_MS
from tests.support import screen
from tests.support.cups import private_answer
from tests.support.hunts import FOX, hunt_to_the_end, pick, start_hunt, stored_hunts, turn_of
from tests.support.limits import screen_faults
from tests.support.text_reader import switch_on
from tests.support.wire import ANN, BOB, until


async def bob_reads(wire):
    await switch_on(wire, BOB)
    public = await wire.slash(ANN, mode="hunt", difficulty="easy")
    own = await private_answer(wire, BOB, public, "Join")
    await wire.press(ANN, public, "Start")
    await until(lambda: turn_of(own.body))
    return public, own


def arrow_by_ear(body):
    """Toward the first treasure that is told, or else any way that is open."""
    text = screen.text(body)
    found = re.search(r"steps? \((\w+)", text) or re.search(r"(\w+): [A-I]\d", text)
    return found[1].lower()


async def test_a_reader_who_listens_for_25_seconds_each_turn_misses_none(wire):
    public, own = await bob_reads(wire)

    async def listen():
        while turn := turn_of(own.body):
            await asyncio.sleep(25)
            await wire.press(BOB, own, arrow_by_ear(own.body))
            assert turn_of(own.body) != turn

    await asyncio.gather(listen(), hunt_to_the_end(wire, ANN, public, FOX))
    await wire.until_saved(own)
    [hunt] = await stored_hunts(wire)
    bob = next(one for one in hunt.racers if one.name == "Bob")
    assert bob.steps == 20
    assert bob.score >= 6
    for shown in wire.frames[own]:
        assert not re.search("[🟫◾]", screen.text(shown.body))
        assert all(label and not emoji for label, emoji in screen.faces(shown.body))
        assert not list(screen_faults(shown.body))


async def test_anothers_pick_leaves_a_readers_board_alone_but_a_new_turn_does_not(wire):
    public, own = await bob_reads(wire)
    await until(lambda: "Turn 1/20 · ends" in screen.text(own.body), within=2)
    await wire.press(BOB, own, arrow_by_ear(own.body))
    assert "Your pick is in" in screen.text(own.body)
    await pick(wire, ANN, public, FOX)
    await until(lambda: turn_of(own.body) == 2, within=2)
    frames = len(wire.frames[own])
    await pick(wire, ANN, public, FOX)
    await asyncio.sleep(LISTENING_TURN_MS / 1000 - 3)
    assert len(wire.frames[own]) == frames
    await until(lambda: turn_of(own.body) == 3, within=5)


async def test_a_reader_who_has_gone_does_not_slow_the_others(wire):
    await switch_on(wire, ANN)
    board = await start_hunt(wire, BOB, ANN)
    await until(lambda: turn_of(board.body) == 3)
    await until(lambda: turn_of(board.body) == 4, within=7)
