"""A person's streak outlasts the servers and chats in which it was played, and no more of them stays."""

import pytest

from bot.storage import privacy
from bot.storage.chats import note_chat
from bot.storage.daily_streaks import forget_ended_streaks
from game.daily import day_of
from tests.support.people import exported_rows
from tests.support.records import contents

pytestmark = pytest.mark.both_databases

DAY = 86_400
HOUR = 3600


@pytest.fixture
async def elsewhere(rare_jobs, sim, monkeypatch):
    """The channel of a second server, which Ann is in too. Data expires after two days, and it is noon."""
    monkeypatch.setattr("bot.core.housekeeping.KEEP_FOR_S", 2 * DAY - 2 * HOUR)
    monkeypatch.setattr("bot.core.housekeeping.CHAT_KEPT_DAYS", 2)
    await sim.wait((12 * HOUR - sim.env.now().timestamp()) % DAY)
    guild, channel = sim.second_server()
    return Elsewhere(sim, guild, channel)


class Elsewhere:
    def __init__(self, sim, guild, channel):
        self.id = guild.id
        self.channel = channel
        self.ann = sim.visitor(sim.ann, guild)
        self._sim = sim

    async def play_daily(self):
        return await self._sim.play_daily(self.ann, self.channel)

    async def remove_the_bot(self):
        await self._sim.env.bot.get_guild(self.id).leave()

    async def is_stored(self):
        return str(self.id) in repr(await contents(self._sim.database))


def today(sim):
    return day_of(sim.env.now().timestamp())


async def play_on(sim, days):
    """Ann finishes on each of the next days in the first server."""
    for _ in range(days):
        await sim.wait(DAY)
        result = await sim.play_daily(sim.ann)
    return result.text


async def kept_days(sim):
    return (await exported_rows(sim.database, sim.ann.id))["kept_streak_days"]


@pytest.mark.parametrize("is_chat", [False, True])
async def test_a_streak_goes_on_when_a_place_expires(elsewhere, sim, is_chat):
    await sim.play_daily(sim.ann)
    await sim.wait(DAY)
    await elsewhere.play_daily()
    day_away = today(sim)
    if is_chat:
        async with sim.database.transaction() as transaction:
            await note_chat(transaction, elsewhere.id)
    else:
        await elsewhere.remove_the_bot()

    assert "5-day streak" in await play_on(sim, days=3)
    assert not await elsewhere.is_stored()
    assert await kept_days(sim) == [{"day": day_away}]
    assert "streak here: 3 days" in (await sim.slash(sim.ann, "stats")).text

    menu = await sim.slash(sim.ann, "privacy")
    await sim.press(sim.ann, menu, "delete")
    await sim.press(sim.ann, menu, "confirm")
    assert await kept_days(sim) == []
    assert "1-day streak" in await play_on(sim, days=1)


async def test_only_the_finished_days_of_the_running_streak_are_kept(elsewhere, sim):
    await elsewhere.play_daily()
    await sim.wait(2 * DAY)
    await elsewhere.play_daily()
    first_of_streak = today(sim)
    await play_on(sim, days=1)
    await sim.wait(DAY)
    await sim.confirm(elsewhere.ann, await sim.start_daily(elsewhere.ann, elsewhere.channel), "Give up")
    await privacy.delete_server(sim.database, elsewhere.id, today(sim))
    assert await kept_days(sim) == [{"day": first_of_streak}]


async def test_kept_days_go_a_day_after_the_streak_has_ended(elsewhere, sim):
    await elsewhere.play_daily()
    await elsewhere.remove_the_bot()
    await play_on(sim, days=2)
    await sim.wait(2 * DAY)
    assert await kept_days(sim)
    await sim.wait(13 * HOUR)
    assert await kept_days(sim) == []


async def test_a_run_across_midnight_still_extends_the_kept_days(elsewhere, sim):
    await elsewhere.play_daily()
    await elsewhere.remove_the_bot()
    await play_on(sim, days=2)
    await sim.wait(2 * DAY - sim.env.now().timestamp() % DAY - 60)
    board = await sim.start_daily(sim.ann)
    await sim.wait(120)
    await forget_ended_streaks(sim.database, today(sim))
    await sim.solve(sim.ann, board)
    assert "4-day streak" in board.text


async def test_a_finish_during_the_deletion_counts_too(elsewhere, sim, monkeypatch):
    change_rows = privacy.change_rows

    async def after_a_finish(*arguments):
        await elsewhere.play_daily()
        await change_rows(*arguments)

    monkeypatch.setattr(privacy, "change_rows", after_a_finish)
    await privacy.delete_server(sim.database, elsewhere.id, today(sim))
    assert not await elsewhere.is_stored()
    assert "2-day streak" in await play_on(sim, days=1)
