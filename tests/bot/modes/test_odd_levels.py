"""Whatever passes the check of a level file can be shown."""

import io

import pytest
from PIL import Image

from bot.films.replay import film
from bot.models.results import RaceHeader, RaceRecord
from bot.modes.registry import LOOKS
from bot.pictures.titles import LEAST_WIDTH
from game.challenge import check_file
from game.course import RivalMove
from game.modes import RaceSettings, prepare_race
from game.race import GHOST_SEAT, Rival
from tests.support.limits import MOST_SPANS, SPAN

ODD = {
    "two cells": "..\nmoves: right",
    "one column": ".\n.\n.\nmoves: down down",
    "no walls": "...........\n" * 11 + "moves:" + " right" * 10 + " down" * 10,
    "no rocks": "T.S\nmoves: left",
    "all rocks": "###########\n" * 10 + "####T.S####\nmoves: wait left",
    "a tiny cave": "Axxxxx\nexxxxx\nmoves:" + " right" * 5 + " down" + " left" * 5,
    "a shaft": "\n".join("exxxxxxxxxxA") + "\nmoves:" + " up" * 11,
    "no border": "oxb-" * 6
    + "wc\n"
    + ("w" * 26 + "\n") * 24
    + "w" * 14
    + "exxxxxxxxxxA\nmoves:"
    + " left" * 11,
}


@pytest.mark.parametrize("text", ODD.values(), ids=ODD)
def test_an_odd_level_is_drawn_described_and_filmed(text):
    level = check_file(text.encode(), None)
    settings, look = RaceSettings(level.mode), LOOKS[level.mode]
    ghost = Rival([RivalMove(*move) for move in level.ghost], seat=GHOST_SEAT)
    race = prepare_race(settings, level.seed, level.layout, ghost)
    racer, hidden = race.join(1, "Ada"), look.view.hidden(race).tiles
    for move in level.ghost:
        if racer.racing:
            live = look.view.live(race, racer).tiles
            assert len(live) == len(hidden)
            assert len(SPAN.findall(live)) <= MOST_SPANS
            assert all(look.view.status(race, one) for one in race.racers)
            words = look.describe(racer.run, settings.controls)
            assert all(1 < len(field.value) <= 1024 for field in words.course)
            race.play(racer, move.action, move.at_ms // 4)
    assert racer.place == 1
    assert len(look.view.final(racer.run).caption) <= 256
    with Image.open(io.BytesIO(film(RaceRecord.of(RaceHeader(1, 1, settings, level.seed, 0), race)))) as gif:
        assert gif.width >= LEAST_WIDTH
