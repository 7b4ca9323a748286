"""The rival's levels in `/leaderboard` and `/stats`."""

import pytest

from bot.storage.moderation import hide_member, set_counted
from bot.storage.races import save_race
from tests.support.records import NOON, rival_record

pytestmark = pytest.mark.both_databases


async def race(sim, race_id, level, winners=(), losers=(), started_at=NOON, mode="maze"):
    saved = rival_record(
        race_id,
        level,
        [person.id for person in winners],
        [person.id for person in losers],
        mode,
        guild_id=sim.guild.id,
        started_at=started_at,
    )
    await save_race(sim.database, saved)


async def board(sim, asker, **options):
    """Asking gives a person's stored races their name."""
    for person in sim.ann, sim.bob:
        await sim.slash(person, "help")
    return await sim.slash(asker, "leaderboard", difficulty="rival", **options)


async def test_each_mode_has_a_board_of_todays_levels(sim):
    await race(sim, 1, 5, winners=[sim.ann, sim.bob], started_at=0)
    await race(sim, 2, 8, losers=[sim.ann])
    shown = await board(sim, sim.member("Cat"))
    assert "🥇 Bob · **Level 8**\n🥈 Ann · **Level 6**\nCat: not ranked yet" in shown.text
    own = await sim.choose(sim.ann, shown, "Period", "month")
    assert "🥇 Ann · **Level 6**" in own.text
    assert "Bob" not in own.text
    await sim.choose(sim.ann, own, "Board", "cave/rival")
    assert "Boulder Chase · Rival" in own.text
    assert "/race difficulty:rival mode:cave" in own.text


async def test_the_board_leaves_out_void_races_the_hidden_and_those_never_moved(sim):
    await race(sim, 1, 5, winners=[sim.ann, sim.bob])
    await race(sim, 2, 8, winners=[sim.ann], losers=[sim.member("Cat")])
    await set_counted(sim.database, sim.guild.id, 2, counted=False)
    await race(sim, 3, 12, losers=[sim.member("Dan")])
    await hide_member(sim.database, sim.guild.id, sim.bob.id, "Bob")
    shown = (await board(sim, sim.bob)).text
    assert "🥇 Ann · **Level 8**" in shown
    assert shown.count("**Level") == 1
    assert "Bob" not in shown


async def test_stats_show_a_level_for_each_mode_played(sim):
    await race(sim, 1, 5, winners=[sim.ann])
    await race(sim, 2, 5, losers=[sim.bob, sim.ann], mode="cave")
    await race(sim, 3, 8, winners=[sim.ann])
    await set_counted(sim.database, sim.guild.id, 3, counted=False)
    stats = (await sim.slash(sim.ann, "stats")).text
    assert "2 races · 1 win" in stats
    assert "Rival · 1 win, 1 loss" in stats
    assert "Rival levels\nMaze **8** · Boulder Chase **2**" in stats
    assert "Best times" not in stats
