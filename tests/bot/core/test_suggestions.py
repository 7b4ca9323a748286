import asyncio

import discord
import pytest

from bot.demo.offline.conditions import Fault
from bot.demo.offline.world import Person
from bot.features.admin import voiding as admin
from bot.models.results import RaceSummary, Winner
from game.modes import RaceSettings
from tests.support.wire import ANN

BOSS = Person(7, "Boss", discord.Permissions(manage_guild=True).value)


def typing(wire, who=BOSS):
    return wire.discord.autocomplete(who, wire.channels[0], "race-admin void", "race", "")


async def test_only_a_manager_is_offered_races(wire):
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    assert len((await typing(wire)).choices) == 1
    asked = await typing(wire, ANN)
    assert asked.answered.is_set()
    assert asked.choices == []


async def test_a_long_list_is_cut_to_discords_limits(wire, monkeypatch):
    async def many(*_):
        winner = Winner(1, "\ufdfd" * 32, 1000)
        return [RaceSummary(number, RaceSettings(), 0, winner if number else None) for number in range(40)]

    monkeypatch.setattr(admin, "recent_races", many)
    choices = (await typing(wire)).choices
    assert [choice["value"] for choice in choices] == [str(number) for number in range(25)]
    assert choices[0]["name"].startswith("No winner")
    assert all(choice["name"].endswith(f"#{choice['value']}") for choice in choices)


async def test_a_stalled_database_gives_an_empty_list_in_time(wire, monkeypatch):
    monkeypatch.setattr(admin, "recent_races", lambda *_: asyncio.sleep(60))
    asked = await typing(wire)
    assert asked.answered.is_set()
    assert asked.choices == []


async def test_a_keystroke_that_comes_late_waits_less_for_the_database(wire, monkeypatch):
    await wire.slash(BOSS, "help")
    monkeypatch.setattr(admin, "recent_races", lambda *_: asyncio.sleep(60))
    async with wire.discord.holding_events():
        late = asyncio.create_task(typing(wire))
        await asyncio.sleep(2)
    assert (await late).answered.is_set()


@pytest.mark.parametrize("how", [{"status": 502}, {"drop": "before"}, {"drop": "after"}])
async def test_suggestions_get_through_a_passing_fault(wire, how):
    wire.conditions.faults.append(Fault("answer", **how))
    assert (await typing(wire)).answered.is_set()


async def test_an_autocomplete_is_never_deferred_and_a_dead_one_is_not_answered(wire, caplog):
    await wire.slash(BOSS, "help")
    async with wire.discord.holding_events():
        dead = await typing(wire)
        await asyncio.sleep(3)
        late = asyncio.create_task(typing(wire))
        await asyncio.sleep(1.7)
    assert (await late).answer_type == discord.InteractionResponseType.autocomplete_result.value
    await asyncio.sleep(1)
    assert not dead.answered.is_set()
    assert "Ignoring exception" not in caplog.text
