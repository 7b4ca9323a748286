"""Each server's ratings, and the history from which they can be worked out again."""

import asyncio
from itertools import groupby

from bot.models.ratings import Skill, finishing_order, rate
from bot.models.results import RaceRecord
from bot.storage.database import Transaction, Value

_RATINGS_FROM_CHANGES = """INSERT INTO ratings (guild_id, user_id, started_at, mu, sigma, points)
    SELECT guild_id, user_id, started_at, mu, sigma, points
    FROM rating_changes latest WHERE user_id IS NOT NULL"""


async def rate_race(transaction: Transaction, record: RaceRecord) -> dict[int, tuple[int, int]]:
    """Rates an ended race, unless that has been done. Returns each seat's points before and after."""
    if not finishing_order(record):
        return {}
    changes = (
        "SELECT seat, old_mu, old_sigma, points FROM rating_changes WHERE race_id = $1 ORDER BY finish, seat"
    )
    if not await transaction.fetch(changes, record.header.id):
        await _insert_changes(transaction, record)
    rows = await transaction.fetch(changes, record.header.id)
    return {seat: (Skill(mu, sigma).points, points) for seat, mu, sigma, points in rows}


async def rate_again_from(transaction: Transaction, guild_id: int, race_id: int) -> None:
    """Works out the server's ratings anew, after this race has begun or ceased to count."""
    rows = await transaction.fetch(
        """SELECT race_id, counted, seat, user_id, finish, old_mu, old_sigma FROM rating_changes
        WHERE guild_id = $1 AND turn >= (SELECT MIN(turn) FROM rating_changes WHERE race_id = $2)
        ORDER BY turn, seat""",
        guild_id,
        race_id,
    )
    skills: dict[int, Skill] = {}
    updates: list[tuple[Value, ...]] = []
    for (later_race, counted), group in groupby(rows, key=lambda row: (row[0], row[1])):
        seats, users, finishes, mus, sigmas = zip(*(row[2:] for row in group), strict=True)
        before = [
            skills.get(user, stored) for user, stored in zip(users, map(Skill, mus, sigmas), strict=True)
        ]
        after = rate(before, finishes) if counted else before
        for seat, user, old, new in zip(seats, users, before, after, strict=True):
            updates.append((later_race, seat, *old, *new, new.points))
            if user is not None:
                skills[user] = new
        await asyncio.sleep(0)  # a long history must not hold up running races
    await transaction.execute_many(
        """UPDATE rating_changes SET old_mu = $3, old_sigma = $4, mu = $5, sigma = $6, points = $7
        WHERE race_id = $1 AND seat = $2""",
        updates,
    )
    await transaction.execute("DELETE FROM ratings WHERE guild_id = $1", guild_id)
    await transaction.execute(
        f"""{_RATINGS_FROM_CHANGES} AND guild_id = $1 AND turn = (
            SELECT turn FROM rating_changes WHERE user_id = latest.user_id AND guild_id = $1 AND counted = 1
            ORDER BY turn DESC LIMIT 1
        )""",
        guild_id,
    )


async def _insert_changes(transaction: Transaction, record: RaceRecord) -> None:
    header, order = record.header, finishing_order(record)
    known = await transaction.fetch(
        """SELECT user_id, mu, sigma FROM ratings
        WHERE guild_id = $1 AND user_id IN (SELECT user_id FROM results WHERE race_id = $2)""",
        header.guild_id,
        header.id,
    )
    skills = {user_id: Skill(mu, sigma) for user_id, mu, sigma in known}
    before = [skills.get(racer.user_id, Skill()) for racer in order]
    after = rate(before, list(order.values()))
    [(turn,)] = await transaction.fetch(
        "SELECT COALESCE(MAX(turn), 0) + 1 FROM rating_changes WHERE guild_id = $1", header.guild_id
    )
    race = header.id, header.guild_id, turn, header.started_at
    await transaction.execute_many(
        """INSERT INTO rating_changes
            (race_id, guild_id, turn, started_at, seat, user_id, finish, old_mu, old_sigma, mu, sigma, points)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)""",
        (
            (*race, racer.seat, racer.user_id, order[racer], *old, *new, new.points)
            for racer, old, new in zip(order, before, after, strict=True)
        ),
    )
    await transaction.execute(
        f"""{_RATINGS_FROM_CHANGES} AND race_id = $1 ON CONFLICT (guild_id, user_id) DO UPDATE SET
        started_at = excluded.started_at, mu = excluded.mu, sigma = excluded.sigma,
        points = excluded.points""",
        header.id,
    )
