import asyncio
import io
import re
from dataclasses import replace

import pytest
from PIL import Image, ImageSequence

from bot.demo.offline.world import Person
from bot.films.replay import film, podium_of
from bot.models.results import RaceHeader, RaceRecord
from bot.pictures.titles import BAND
from bot.views.words import TOKENS
from game.modes import Kind, RaceSettings, prepare_race
from tests.support import screen
from tests.support.wire import ANN, until


@pytest.mark.parametrize("mode", ["maze", "cave"])
async def test_a_replay_is_an_animated_gif_that_outlives_a_restart(sim, mode):
    board = await sim.start_race(sim.ann, sim.bob, mode=mode)
    await sim.wait(6)
    await sim.confirm(sim.ann, board, "Stop")
    await sim.restart()
    replay = await sim.press(sim.bob, board, "Replay")
    gif = Image.open(io.BytesIO(await replay.attachment()))
    still, start, *_, last = (frame.convert("RGB") for frame in ImageSequence.Iterator(gif))
    assert still.tobytes() == last.tobytes()  # with no winner to end on
    assert still.crop((0, BAND, *gif.size)) != start.crop((0, BAND, *gif.size))
    assert all(racer in replay.text for racer in ("Ann", "Bob", "Agent"))
    assert "🟫 wall" in replay.text


def test_any_seats_in_any_order_are_drawn_as_their_own_animals():
    race = prepare_race(RaceSettings(), seed=1)
    race.join(1, "Ann")
    record = RaceRecord.of(RaceHeader(1, 1, RaceSettings(), 1, 0), race)
    ann, _agent = record.unsettled
    films = {
        film(replace(record, racers=tuple(replace(ann, seat=seat) for seat in seats)))
        for seats in [(8, 3), (3, 8), (8, 5), *((seat,) for seat in range(len(TOKENS)))]
    }
    assert len(films) == 3 + len(TOKENS)


@pytest.mark.parametrize(
    ("kind", "places"),
    [(Kind.RACE, [(0, 1), (1, 2)]), (Kind.CUP_FINAL, [(1, 1)]), (Kind.DAILY, [(0, None), (1, None)])],
)
def test_the_crown_goes_to_whoever_the_event_calls_its_winner(kind, places):
    race = prepare_race(RaceSettings(), seed=1)
    race.join(1, "Ann")
    race.advance(race.deadline_ms)
    record = RaceRecord.of(RaceHeader(1, 1, RaceSettings(kind=kind), 1, 0), race)
    agent, ann = record.everyone
    record = replace(record, racers=(agent, replace(ann, place=2, time_ms=60_000)))
    assert [(one.seat, one.place) for one in podium_of(record)] == places


async def test_the_alt_text_tells_how_the_race_went(wire):
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    replay = (await wire.press(ANN, board, "Replay")).message
    await until(lambda: replay.files)
    [attachment] = replay.body["attachments"]
    assert re.match(r"An animated replay: Maze · Hard\. \w+ finishes in \d", attachment["description"])


@pytest.mark.real_workers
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
