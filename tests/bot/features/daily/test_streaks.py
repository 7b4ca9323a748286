"""The streak that a whole server or chat has."""

import pytest

from bot.demo.offline.conditions import Conditions
from bot.storage.privacy import delete_person
from tests.support.cups import shows
from tests.support.releases import CHAT
from tests.support.wire import ANN, bot_on_the_wire

DAY = 86_400


async def share(sim, who, channel=None):
    result = await sim.play_daily(who, channel)
    return (await sim.press(who, result, "Share")).text


@pytest.mark.both_databases
async def test_anyones_finish_extends_it_and_a_day_without_one_ends_it(rare_jobs, sim):
    guild, channel = sim.second_server()
    assert "Server streak: 1 day" in await share(sim, sim.ann)
    await sim.wait(DAY)
    assert "1-day streak\n👥 Server streak: 2 days" in await share(sim, sim.bob)
    assert "Server streak: 1 day" in await share(sim, sim.member("Cat", guild), channel)
    await sim.wait(DAY)
    await sim.confirm(sim.ann, await sim.start_daily(sim.ann), "Give up")
    assert "Practice" in (await sim.play_daily(sim.ann)).text
    await sim.wait(DAY)
    assert "Server streak: 1 day" in await share(sim, sim.ann)


@pytest.mark.both_databases
async def test_it_outlasts_a_members_deletion_but_not_the_last_players(rare_jobs, sim):
    await sim.play_daily(sim.ann)
    await sim.wait(DAY)
    bobs = await sim.play_daily(sim.bob)
    await delete_person(sim.database, sim.ann.id, today=0, as_of=0)
    assert "Server streak: 2 days" in (await sim.press(sim.bob, bobs, "Share")).text
    await delete_person(sim.database, sim.bob.id, today=0, as_of=0)
    assert not await sim.database.fetch("SELECT * FROM daily_streak_days")


@pytest.mark.virtual_time
async def test_a_chat_has_one_too(database_url):
    async with bot_on_the_wire(database_url, Conditions(user_installs=True)) as wire:
        invitation = (await wire.discord.slash(ANN, CHAT, "daily")).message
        await shows(invitation, "first attempt")
        board = (await wire.press(ANN, invitation, "Start")).message
        await shows(board, "Your attempt ·")
        await wire.solve(ANN, board)
        await shows(board, "Gold\n")
        await shows((await wire.press(ANN, board, "Share")).message, "Chat streak: 1 day")
