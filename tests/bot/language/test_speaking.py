"""The bot in a made-up language: English in full-width letters, with German numbers and dates."""

import ast
import inspect
import re
from datetime import date
from itertools import islice
from random import Random

import pytest

from bot.films.replay import film
from bot.language import (
    calendar_date,
    decimal,
    language_for,
    languages,
    native_name,
    say,
    say_count,
    speaking,
)
from bot.modes.agent_notes import NOTES
from bot.storage.races import load_race
from bot.transport.origin import Origin
from game.cave import agent, course, reflexes
from game.cave.world import Hazard
from game.difficulty import DIFFICULTY_SETTINGS
from game.grid import Direction
from game.modes import MODES
from tests.support import screen
from tests.support.languages import as_german, made_up, messages, wide

NOT_ENGLISH = re.compile(r"Ann|Bob|<t:\d+:R>|https://\S+")
"""Names, timestamps and links."""


@pytest.fixture
def made_up_language(tmp_path):
    with as_german(made_up(), tmp_path):
        yield


@pytest.fixture
def ann_speaks_it(made_up_language, monkeypatch):
    """The simulator gives everyone the same locale."""
    read_event = Origin.of

    def with_locale(event):
        if read_event(event).user_name == "Ann":
            event.update(locale="de", guild_locale="de")
        return read_event(event)

    monkeypatch.setattr(Origin, "of", with_locale)


def assert_translated(posted):
    parts = screen.components(posted.now)
    parts += [option for part in parts for option in part.get("options", [])]
    faces = [part.get("label") or part.get("placeholder") or "" for part in parts]
    text = "\n".join([posted.text, *faces])
    assert re.search("[ａ-ｚ]", text)
    assert re.findall("[A-Za-z]+", NOT_ENGLISH.sub("", text)) == [], text


def test_plurals_numbers_and_dates_follow_the_language(made_up_language):
    with speaking("de"):
        assert say_count("{count} step", "{count} steps", 1) == wide("1 step")
        assert say_count("{count} step", "{count} steps", 1200) == wide("1.200 steps")
        assert (decimal(5.2, places=2), calendar_date(date(2026, 2, 3))) == ("5,20", "3.2.2026")
        assert say("Not in the catalogue, {name}", name="{Ann}") == "Not in the catalogue, {Ann}"
    assert say_count("{count} step", "{count} steps", 1200) == "1,200 steps"
    assert (decimal(5.2, places=2), calendar_date(date(2026, 2, 3))) == ("5.20", "3 Feb 2026")


def test_a_locale_gets_the_nearest_catalogue(made_up_language):
    assert [language_for(locale) for locale in ("de", "de-AT", "ja", "en-GB")] == ["de", "de", "en", "en"]


async def test_a_race_keeps_its_language_and_a_refusal_follows_the_person(ann_speaks_it, sim):
    board = await sim.slash(sim.ann, "race")
    await sim.press(sim.bob, board, "join")
    assert_translated(board)
    assert "Only the host" in (await sim.press(sim.bob, board, "start")).text
    assert_translated(await sim.slash(sim.ann, "race"))
    await sim.press(sim.ann, board, "start")
    for seconds in 1, 2.001, 3:
        await sim.wait(seconds)
        assert_translated(board)
    for who in sim.ann, sim.bob:
        await sim.solve(who, board)
        assert_translated(board)
    await sim.wait(25)
    assert screen.button(board.now, "rematch")
    assert_translated(board)
    for command in "leaderboard", "stats", "help", "privacy":
        assert_translated(await sim.slash(sim.ann, command))
    assert "Fastest times" in (await sim.slash(sim.bob, "leaderboard")).text


async def test_the_daily_maze_is_translated(ann_speaks_it, sim):
    assert_translated(await sim.slash(sim.ann, "daily"))
    board = await sim.start_daily(sim.ann)
    assert_translated(board)
    await sim.solve(sim.ann, board)
    await sim.wait(2)
    assert wide("Gold") in board.text
    assert_translated(board)


async def test_a_replay_is_captioned_in_the_language_that_it_is_given(made_up_language, sim):
    board = await sim.start_race(sim.ann)
    await sim.confirm(sim.ann, board, "Stop")
    race_id = int(screen.button(board.now, "Replay")["custom_id"].partition(":")[2])
    record = await load_race(sim.database, sim.guild.id, race_id)
    assert film(record, "de") != film(record) == film(record, "en")


async def test_commands_are_described_from_the_catalogue(sim):
    texts = set()
    for command in sim.env.bot.tree.walk_commands():
        texts.add(command.description)
        for option in getattr(command, "parameters", []):
            texts |= {option.description, *(choice.name for choice in option.choices)}
    assert texts - {message.id for message in messages()} == set(map(native_name, languages()))


@pytest.mark.parametrize("mode", MODES)
def test_the_notes_of_an_agent_at_play_have_words(mode):
    generated = MODES[mode].generate(1)
    for difficulty in DIFFICULTY_SETTINGS:
        moves = islice(generated.agent_moves(difficulty, Random(1)), 150)
        assert {move.note for move in moves} - set(NOTES) == set()


def test_the_notes_that_play_seldom_shows_have_words():
    """Every phrase in the cave agent's source is a note, or a part of one."""
    for module in agent, course, reflexes:
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z]+ing|[a-z]+ [a-z ]*", str(node.value)):
                assert any(node.value in note for note in NOTES), node.value
    assert {f"killed by a {hazard}" for hazard in Hazard} <= set(NOTES)
    assert {f"evading a {hazard}" for hazard in Hazard if hazard is not Hazard.BOULDER} <= set(NOTES)
    assert {f"{verb} {way}" for verb in ("explored", "exploited") for way in Direction} <= set(NOTES)
