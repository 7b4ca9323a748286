import asyncio
import io

import pytest
from PIL import Image

from bot.demo.offline.world import Person
from tests.support import screen
from tests.support.wire import ANN, until


@pytest.mark.parametrize("mode", ["maze", "cave"])
async def test_a_replay_is_an_animated_gif_that_outlives_a_restart(sim, mode):
    board = await sim.start_race(sim.ann, sim.bob, mode=mode)
    await sim.wait(6)
    await sim.press(sim.ann, board, "Stop")
    await sim.restart()
    replay = await sim.press(sim.bob, board, "Replay")
    gif = Image.open(io.BytesIO(await replay.attachment()))
    first = gif.convert("RGB").crop((0, 30, *gif.size))
    gif.seek(gif.n_frames - 1)
    assert gif.convert("RGB").crop((0, 30, *gif.size)) != first
    assert all(racer in replay.text for racer in ("Ann", "Bob", "Agent"))


async def test_the_file_crosses_the_wire_and_renders_are_bounded(wire):
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    wire.conditions.delay = (0.05, 0.05)
    taps = await asyncio.gather(
        *(wire.press(Person(number, "Fan"), board, "Replay") for number in range(10, 16))
    )
    await until(lambda: all(screen.text(tap.message.body) for tap in taps))
    assert sum(tap.message.files.get("replay.gif", b"").startswith(b"GIF89a") for tap in taps) == 4
    assert sum("Try again" in screen.text(tap.message.body) for tap in taps) == 2
