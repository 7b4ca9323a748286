"""A ban looks again only at the cups that it can change, and leaves what looking at all of them would."""

from random import Random

from benchmarks.waits.databases import SqliteFiles, copy_of_history
from benchmarks.waits.history import BUSY_SERVER
from bot.models.cup_places import division_winners
from bot.models.locations import Location
from bot.storage.bans import set_banned
from bot.storage.cups import load_cup
from bot.storage.opening import open_database
from bot.storage.schema import bundled_migrations


async def test_stored_division_wins_follow_any_bans_and_unbans(tmp_path):
    url = await copy_of_history(SqliteFiles(tmp_path), 1000, bundled_migrations())
    rng = Random(1)
    seen = set()
    async with open_database(url) as database:
        # The foot of the second division, and the head of the third.
        entrants = await database.fetch(
            "SELECT cup_id, user_id FROM cup_places WHERE place BETWEEN 15 AND 20"
        )
        for cup_id, user_id in rng.choices(entrants, k=60):
            await set_banned(database, BUSY_SERVER, user_id, banned=rng.random() < 0.6)
            record = await load_cup(database, Location(BUSY_SERVER), cup_id)
            rows = await database.fetch("SELECT user_id FROM cup_places WHERE won_division = 1")
            stored = frozenset(winner for (winner,) in rows)
            assert stored == set(division_winners(record.cup).values())
            seen.add(stored)
    assert len(seen) > 3
