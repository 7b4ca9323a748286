"""Each server's ratings, and the history from which they can be worked out again."""

import asyncio
import secrets
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from bot.models.ratings import Skill, finishing_order, rate
from bot.models.results import RaceHeader, RaceRecord, RacerRecord
from bot.storage.counting import RESULT_COUNTS
from bot.storage.database import Reader, Transaction, Value

_RATINGS_FROM_CHANGES = """INSERT INTO ratings (guild_id, user_id, started_at, mu, sigma, points)
    SELECT guild_id, user_id, started_at, mu, sigma, points FROM rating_changes WHERE user_id IS NOT NULL"""
_TURN_OF_RACE = "(SELECT turn FROM rating_changes WHERE race_id = $2 LIMIT 1)"


class _Change(NamedTuple):
    seat: int
    finish: int
    before: Skill
    points: int
    is_latest: bool
    """Whether it counts, and is its person's last in the server."""
    alias: int | None


async def rate_race(
    transaction: Transaction, record: RaceRecord, erased: Collection[int] = ()
) -> dict[int, tuple[int, int]]:
    """Rates a stored race as it stands, replacing any earlier rating of it.

    Returns each seat's points before and after. The `erased` have deleted their data during the race.
    """
    header = record.header
    rated = await _stored_changes(transaction, header.id)
    # Someone who was rated before deleting stays in it without a name, or deleting would undo a defeat.
    anonymous = {change.seat: change for change in rated if change.alias}
    unrated = {one.user_id for one in record.everyone if one.user_id in erased and one.seat not in anonymous}
    order = await _rated_order(transaction, record.without(unrated), anonymous)
    finishes = {racer.seat: finish for racer, finish in order.items()}
    if finishes == {change.seat: change.finish for change in rated}:
        return {change.seat: (change.before.points, change.points) for change in rated}
    # As a rule nobody has been rated since, and then no other race rests on the figures that are replaced.
    skills = {change.seat: change.before for change in rated if change.is_latest}
    if len(skills) < len(rated) or skills.keys() != finishes.keys():
        if rated:
            await _take_back(transaction, header.guild_id, header.id)
        if not order:
            return {}
        skills = await _current_skills(transaction, header.id)
        skills |= {seat: change.before for seat, change in anonymous.items()}
    aliases = {seat: change.alias for seat, change in anonymous.items()}
    return await _store_changes(transaction, header, order, skills, aliases)


async def rating_changes(reader: Reader, race_id: int) -> dict[int, tuple[int, int]]:
    """By seat: the points before and after. A void race has none."""
    rows = await reader.fetch(
        """SELECT seat, old_mu, old_sigma, points FROM rating_changes WHERE race_id = $1 AND counted = 1
        ORDER BY finish, seat""",
        race_id,
    )
    return {seat: (Skill(mu, sigma).points, points) for seat, mu, sigma, points in rows}


async def rated_since(reader: Reader, guild_id: int, race_id: int, at_most: int) -> int:
    """How many of the server's races were rated after this one; none if it is not rated itself."""
    [(races,)] = await reader.fetch(
        f"""SELECT COUNT(*) FROM (
            SELECT DISTINCT turn FROM rating_changes WHERE guild_id = $1 AND turn > {_TURN_OF_RACE}
            ORDER BY turn LIMIT $3
        ) later""",
        guild_id,
        race_id,
        at_most,
    )
    return int(races)


async def rate_again_from(transaction: Transaction, guild_id: int, race_id: int) -> None:
    """Works out the server's ratings anew, after this race has begun or ceased to count."""
    rows = await transaction.fetch(
        f"""SELECT race_id, counted, user_id, seat, COALESCE(user_id, alias), finish, keeps_gain,
            old_mu, old_sigma
        FROM rating_changes WHERE guild_id = $1 AND turn >= {_TURN_OF_RACE} ORDER BY turn, seat""",
        guild_id,
        race_id,
    )
    skills: dict[int, Skill] = {}
    updates: list[tuple[Value, ...]] = []
    for (later_race, counted), group in groupby(rows, key=lambda row: (row[0], row[1])):
        seats, people, finishes, keeps_gain, mus, sigmas = zip(*(row[3:] for row in group), strict=True)
        before = [
            skills.get(person, stored) for person, stored in zip(people, map(Skill, mus, sigmas), strict=True)
        ]
        keeping_gains = [index for index, keeps in enumerate(keeps_gain) if keeps]
        after = rate(before, finishes, keeping_gains) if counted else before
        for seat, person, old, new in zip(seats, people, before, after, strict=True):
            updates.append((later_race, seat, *old, *new, new.points))
            if person is not None:
                skills[person] = new
        await asyncio.sleep(0)  # a long history must not hold up running races
    await transaction.execute_many(
        """UPDATE rating_changes SET old_mu = $3, old_sigma = $4, mu = $5, sigma = $6, points = $7
        WHERE race_id = $1 AND seat = $2""",
        updates,
    )
    await refresh_ratings(transaction, guild_id, {user_id for _, _, user_id, *_ in rows if user_id})


async def refresh_ratings(transaction: Transaction, guild_id: int, user_ids: Iterable[int]) -> None:
    """Gives each of these members the rating after their latest counted race, or none."""
    members = [(guild_id, user_id) for user_id in user_ids]
    await transaction.execute_many("DELETE FROM ratings WHERE guild_id = $1 AND user_id = $2", members)
    await transaction.execute_many(
        f"""{_RATINGS_FROM_CHANGES} AND guild_id = $1 AND user_id = $2 AND counted = 1
        ORDER BY turn DESC LIMIT 1""",
        members,
    )


async def anonymise_history(transaction: Transaction, user_id: int) -> None:
    """The alias differs from server to server, so that it links nothing but one chain of ratings."""
    guilds = await transaction.fetch(
        "SELECT DISTINCT guild_id FROM rating_changes WHERE user_id = $1", user_id
    )
    await transaction.execute_many(
        "UPDATE rating_changes SET user_id = NULL, alias = $3 WHERE user_id = $1 AND guild_id = $2",
        ((user_id, guild_id, -secrets.randbits(63)) for (guild_id,) in guilds),
    )


async def _rated_order(
    reader: Reader, record: RaceRecord, anonymous: Iterable[int]
) -> dict[RacerRecord, int]:
    """Empty if the people all tie, or if the race does not count for them all."""
    if not (order := finishing_order(record)):
        return {}
    counted = f"SELECT seat FROM results WHERE race_id = $1 AND {RESULT_COUNTS}"
    rows = await reader.fetch(counted, record.header.id)
    return order if {racer.seat for racer in order} <= {seat for (seat,) in rows}.union(anonymous) else {}


async def _take_back(transaction: Transaction, guild_id: int, race_id: int) -> None:
    await transaction.execute("UPDATE rating_changes SET counted = 0 WHERE race_id = $1", race_id)
    await rate_again_from(transaction, guild_id, race_id)
    await transaction.execute("DELETE FROM rating_changes WHERE race_id = $1", race_id)


async def _stored_changes(reader: Reader, race_id: int) -> list[_Change]:
    rows = await reader.fetch(
        """SELECT seat, finish, old_mu, old_sigma, points, counted = 1 AND turn = (
            SELECT MAX(turn) FROM rating_changes WHERE user_id = own.user_id AND guild_id = own.guild_id
        ), alias
        FROM rating_changes own WHERE race_id = $1 ORDER BY finish, seat""",
        race_id,
    )
    return [
        _Change(seat, finish, Skill(mu, sigma), points, bool(is_latest), alias)
        for seat, finish, mu, sigma, points, is_latest, alias in rows
    ]


async def _current_skills(reader: Reader, race_id: int) -> dict[int, Skill]:
    """By seat, for those in the race who have a rating."""
    rows = await reader.fetch(
        "SELECT seat, mu, sigma FROM results JOIN ratings USING (guild_id, user_id) WHERE race_id = $1",
        race_id,
    )
    return {seat: Skill(mu, sigma) for seat, mu, sigma in rows}


async def _store_changes(
    transaction: Transaction,
    header: RaceHeader,
    order: dict[RacerRecord, int],
    skills: dict[int, Skill],
    aliases: Mapping[int, int | None],
) -> dict[int, tuple[int, int]]:
    before = [skills.get(racer.seat, Skill()) for racer in order]
    changes = list(zip(order, before, rate(before, list(order.values())), strict=True))
    changes.sort(key=lambda change: (order[change[0]], change[0].seat))
    race = header.guild_id, header.id, header.started_at
    who = {one: (None, aliases[one.seat]) if one.seat in aliases else (one.user_id, None) for one in order}
    await transaction.execute_many(
        f"""INSERT INTO rating_changes
            (guild_id, race_id, started_at, seat, user_id, alias, finish,
            old_mu, old_sigma, mu, sigma, points, turn)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
            COALESCE({_TURN_OF_RACE}, (SELECT MAX(turn) + 1 FROM rating_changes WHERE guild_id = $1), 1))
        ON CONFLICT (race_id, seat) DO UPDATE SET
        finish = excluded.finish, mu = excluded.mu, sigma = excluded.sigma, points = excluded.points""",
        (
            (*race, racer.seat, *who[racer], order[racer], *old, *new, new.points)
            for racer, old, new in changes
        ),
    )
    await transaction.execute(
        f"""{_RATINGS_FROM_CHANGES} AND race_id = $1 ON CONFLICT (guild_id, user_id) DO UPDATE SET
        started_at = excluded.started_at, mu = excluded.mu, sigma = excluded.sigma,
        points = excluded.points""",
        header.id,
    )
    return {racer.seat: (old.points, new.points) for racer, old, new in changes}
