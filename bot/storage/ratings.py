"""Each server's ratings, and the history from which they can be worked out again."""

import asyncio
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from bot.models.anonymous import is_alias
from bot.models.ratings import SET_ASIDE, Skill, finishing_order, rate
from bot.models.results import RaceHeader, RaceRecord
from bot.storage.counting import RESULT_COUNTS
from bot.storage.database import Reader, Transaction, Value

_RATINGS_FROM_CHANGES = f"""INSERT INTO ratings (guild_id, user_id, started_at, mu, sigma, points)
    SELECT guild_id, user_id, started_at, mu, sigma, points FROM rating_changes
    WHERE user_id IS NOT NULL AND finish <> {SET_ASIDE}"""
_TURN_OF_RACE = "(SELECT turn FROM rating_changes WHERE race_id = $2 LIMIT 1)"


class _Change(NamedTuple):
    seat: int
    finish: int
    before: Skill
    points: int
    is_latest: bool
    """Whether it counts, and is its person's last in the server."""
    alias: int | None


class _Rated(NamedTuple):
    finish: int
    person: int | None
    """A user id or an alias. The earliest deletions left neither."""


async def rate_race(transaction: Transaction, record: RaceRecord) -> dict[int, tuple[int, int]]:
    """Rate a stored race as it stands, replacing any earlier rating of it.

    Returns each seat's points before and after.
    """
    header = record.header
    rated = await _stored_changes(transaction, header.id)
    order = await _rated_order(transaction, record, rated)
    if {seat: one.finish for seat, one in order.items()} == {one.seat: one.finish for one in rated}:
        return {change.seat: (change.before.points, change.points) for change in rated}
    # As a rule nobody has been rated since, and then no other race rests on the figures that are replaced.
    skills = {change.seat: change.before for change in rated if change.is_latest}
    if len(skills) < len(rated) or skills.keys() != order.keys():
        if rated:
            await _take_back(transaction, header.guild_id, header.id)
        if not order:
            return {}
        skills = {one.seat: one.before for one in rated if one.seat in order and not order[one.seat].person}
        skills |= await _current_skills(transaction, header, order)
    return await _store_changes(transaction, header, order, skills)


async def rating_changes(reader: Reader, race_id: int) -> dict[int, tuple[int, int]]:
    """Read each seat's points before and after a race.

    A void race has none, nor has an anonymous seat or one that is set aside.
    """
    rows = await reader.fetch(
        """SELECT seat, old_mu, old_sigma, points FROM rating_changes
        WHERE race_id = $1 AND counted = 1 AND user_id IS NOT NULL AND finish <> $2 ORDER BY finish, seat""",
        race_id,
        SET_ASIDE,
    )
    return {seat: (Skill(mu, sigma).points, points) for seat, mu, sigma, points in rows}


async def rated_since(reader: Reader, guild_id: int, race_id: int, at_most: int) -> int:
    """Count the server's races that were rated after this one; none if it is not rated itself."""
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
    """Work out the server's ratings anew, after this race has begun or ceased to count."""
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
    """Give each of these members the rating after their latest counted race, or none."""
    members = [(guild_id, user_id) for user_id in user_ids]
    await transaction.execute_many("DELETE FROM ratings WHERE guild_id = $1 AND user_id = $2", members)
    await transaction.execute_many(
        f"""{_RATINGS_FROM_CHANGES} AND guild_id = $1 AND user_id = $2 AND counted = 1
        ORDER BY turn DESC LIMIT 1""",
        members,
    )


async def _rated_order(reader: Reader, record: RaceRecord, rated: Iterable[_Change]) -> dict[int, _Rated]:
    """Give each seat's finish. Empty if the people all tie, or if the race does not count for them all."""
    finishes = {racer.seat: finish for racer, finish in finishing_order(record).items()}
    if not finishes:
        return {}
    rows = await reader.fetch(
        f"SELECT seat, user_id, {RESULT_COUNTS} FROM results WHERE race_id = $1", record.header.id
    )
    people = {seat: user_id for seat, user_id, _ in rows}
    counted = {seat for seat, _, counts in rows if counts}
    if any(seat not in counted and finish != SET_ASIDE for seat, finish in finishes.items()):
        return {}
    # Before there were anonymous seats, a deletion left this change and no result.
    without_result = {one.seat: _Rated(one.finish, one.alias) for one in rated if one.seat not in finishes}
    return {seat: _Rated(finish, people.get(seat)) for seat, finish in finishes.items()} | without_result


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


async def _current_skills(
    reader: Reader, header: RaceHeader, order: Mapping[int, _Rated]
) -> dict[int, Skill]:
    """Read the skill of each seat that has a rating. An anonymous seat has its own in the history."""
    rows = await reader.fetch(
        "SELECT seat, mu, sigma FROM results JOIN ratings USING (guild_id, user_id) WHERE race_id = $1",
        header.id,
    )
    skills = {seat: Skill(mu, sigma) for seat, mu, sigma in rows}
    latest = """SELECT mu, sigma FROM rating_changes WHERE guild_id = $1 AND alias = $2 AND counted = 1
        ORDER BY turn DESC LIMIT 1"""
    for seat, one in order.items():
        if is_alias(one.person):
            for mu, sigma in await reader.fetch(latest, header.guild_id, one.person):
                skills[seat] = Skill(mu, sigma)
    return skills


def _user_id_and_alias(person: int | None) -> tuple[int | None, int | None]:
    return (None, person) if is_alias(person) else (person, None)


async def _store_changes(
    transaction: Transaction, header: RaceHeader, order: Mapping[int, _Rated], skills: Mapping[int, Skill]
) -> dict[int, tuple[int, int]]:
    before = [skills.get(seat, Skill()) for seat in order]
    after = rate(before, [one.finish for one in order.values()])
    changes = list(zip(order, before, after, strict=True))
    changes.sort(key=lambda change: (order[change[0]].finish, change[0]))
    race = header.guild_id, header.id, header.started_at
    await transaction.execute_many(
        f"""INSERT INTO rating_changes
            (guild_id, race_id, started_at, seat, user_id, alias, finish,
            old_mu, old_sigma, mu, sigma, points, turn)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
            COALESCE({_TURN_OF_RACE}, (SELECT MAX(turn) + 1 FROM rating_changes WHERE guild_id = $1), 1))
        ON CONFLICT (race_id, seat) DO UPDATE SET
        finish = excluded.finish, mu = excluded.mu, sigma = excluded.sigma, points = excluded.points""",
        (
            (*race, seat, *_user_id_and_alias(order[seat].person), order[seat].finish, *old, *new, new.points)
            for seat, old, new in changes
        ),
    )
    await transaction.execute(
        f"""{_RATINGS_FROM_CHANGES} AND race_id = $1 ON CONFLICT (guild_id, user_id) DO UPDATE SET
        started_at = excluded.started_at, mu = excluded.mu, sigma = excluded.sigma,
        points = excluded.points""",
        header.id,
    )
    # An earlier rating of this race may have moved them, while they were still racing.
    if set_aside := [one.person for one in order.values() if one.person and one.finish == SET_ASIDE]:
        await refresh_ratings(transaction, header.guild_id, set_aside)
    return {seat: (old.points, new.points) for seat, old, new in changes}
