"""Claiming and saving each entrant's private run in a cup's rounds and divisions."""

import hashlib

from bot.models.cups import CupHeader
from bot.models.description import Entrant
from bot.models.refusals import Declined, RefusalReason
from bot.models.results import RaceRecord
from bot.storage.cups import enter_cup, is_at, is_contested
from bot.storage.database import Database, Reader, Transaction
from bot.storage.races import write_race
from bot.storage.titles import outdate_places
from game.cup import CupPhase
from game.divisions import FINAL


async def claim_run(
    database: Database, header: CupHeader, round: int, entrant: Entrant, race_id: int
) -> int | None:
    """Claim an entrant's run in a round, and return how many of its courses they have seen before.

    Returns None if the round is closed or full, or they are done. Raises Declined if they have deleted their
    data since they played it.
    """
    async with database.transaction() as transaction:
        if not await _is_open_to(transaction, header.id, round, entrant.user_id):
            return None
        mark = _mark(header.id, round, entrant.user_id)
        if await transaction.fetch("SELECT 1 FROM spent_attempts WHERE mark = $1", mark):
            raise Declined(RefusalReason.ATTEMPT_SPENT)
        if not await enter_cup(transaction, header, entrant, race_id):
            return None
        rows = await transaction.fetch(
            """INSERT INTO cup_runs (cup_id, round, user_id, guild_id, race_id) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (cup_id, round, user_id) DO UPDATE SET race_id = $5, attempt = cup_runs.attempt + 1
            WHERE NOT EXISTS (SELECT 1 FROM races WHERE races.id = cup_runs.race_id)
            RETURNING attempt""",
            header.id,
            round,
            entrant.user_id,
            header.location.id,
            race_id,
        )
    return rows[0][0] if rows else None


async def release_run(database: Database, user_id: int, race_id: int) -> None:
    """Undo a claim whose course was never shown."""
    claim = "user_id = $1 AND race_id = $2"
    async with database.transaction() as transaction:
        await transaction.execute(f"DELETE FROM cup_runs WHERE {claim} AND attempt = 0", user_id, race_id)
        await transaction.execute(
            f"UPDATE cup_runs SET attempt = attempt - 1 WHERE {claim}", user_id, race_id
        )


async def keep_runs_spent(transaction: Transaction, user_id: int, today: int) -> None:
    """Mark the open rounds that a person has played, so that a deletion gives no second run.

    Call it before their runs are deleted. The marks outlast a round that is left to lapse.
    """
    open_rounds = await transaction.fetch(
        """SELECT id, cups.round FROM cup_runs JOIN cups ON id = cup_id AND cups.round = cup_runs.round
        WHERE user_id = $1 AND phase = $2""",
        user_id,
        CupPhase.ROUND.value,
    )
    await transaction.execute_many(
        "INSERT INTO spent_attempts (day, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        ((today + 1, _mark(cup_id, round, user_id)) for cup_id, round in open_rounds),
    )


async def latest_run(reader: Reader, guild_id: int, user_id: int, counted: bool) -> int | None:
    """Find a person's latest run that counts, or is void, in the latest cup that they played."""
    rows = await reader.fetch(
        """SELECT race_id FROM cup_runs JOIN results USING (race_id, user_id)
        WHERE user_id = $2 AND counted = $3
            AND cup_id = (SELECT MAX(cup_id) FROM cup_runs WHERE guild_id = $1 AND user_id = $2)
        ORDER BY round DESC LIMIT 1""",
        guild_id,
        user_id,
        int(counted),
    )
    return rows[0][0] if rows else None


async def save_run(database: Database, record: RaceRecord) -> None:
    """Save a run in a cup, unless the cup or this person's data has been deleted meanwhile."""
    async with database.transaction() as transaction:
        claimed = """SELECT id, contested FROM cup_runs JOIN cups ON id = cup_id
            WHERE user_id = $1 AND race_id = $2"""
        for cup_id, contested in await transaction.fetch(claimed, record.racers[0].user_id, record.header.id):
            await write_race(transaction, record)
            await outdate_places(transaction, cup_id)
            if not contested and await is_contested(transaction, cup_id):
                await transaction.execute("UPDATE cups SET contested = 1 WHERE id = $1", cup_id)


def _mark(cup_id: int, round: int, user_id: int) -> str:
    return hashlib.sha256(f"{cup_id}:{round}:{user_id}".encode()).hexdigest()


async def _is_open_to(reader: Reader, cup_id: int, round: int, user_id: int) -> bool:
    """Tell whether someone may run in a round.

    The round after the last is the divisions', which is open for as long as the cup is.
    """
    in_a_division = f"""SELECT 1 FROM cups JOIN cup_entrants ON cup_id = id
        WHERE id = $1 AND rounds < $2 AND user_id = $3 AND is_over = 0 AND division > {FINAL}"""
    return await is_at(reader, cup_id, CupPhase.ROUND, round) or bool(
        await reader.fetch(in_a_division, cup_id, round, user_id)
    )
