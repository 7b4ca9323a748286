"""Beginning a cup's final, saving it, and finding the latest champion."""

from collections.abc import Mapping

from bot.models.deliveries import Topic
from bot.models.results import RaceHeader, RaceRecord, SaveResult
from bot.storage.counting import COUNTED_CUP_WINS, IS_LISTED
from bot.storage.cups import IS_UNDECIDED, WOULD_TAKE_A_TURN, is_contested
from bot.storage.database import Database, Reader, Transaction
from bot.storage.deliveries import queue_result
from bot.storage.races import write_race
from bot.storage.titles import give_title, outdate_places, pass_title
from game.cup import CupPhase
from game.divisions import FINAL


async def begin_final(database: Database, cup_id: int, race_id: int, divisions: Mapping[int, int]) -> bool:
    """Store that a final begins, and who is in which division. False if the cup is over or uncontested.

    It uses up the check-ins, as another final needs new ones. A final that is raced again moves nobody to
    another division, except into that final.
    """
    async with database.transaction() as transaction:
        if not await is_contested(transaction, cup_id):
            return False
        await transaction.execute("UPDATE cup_entrants SET checked_in = 0 WHERE cup_id = $1", cup_id)
        await transaction.execute_many(
            f"""UPDATE cup_entrants SET division = $3
            WHERE cup_id = $1 AND user_id = $2 AND (division IS NULL OR $3 = {FINAL})""",
            ((cup_id, *dealt) for dealt in divisions.items()),
        )
        begin = "UPDATE cups SET final_id = $2 WHERE id = $1 AND is_over = 0 RETURNING 1"
        return bool(await transaction.fetch(begin, cup_id, race_id))


async def save_final(
    database: Database, cup_id: int, record: RaceRecord, champion_id: int | None
) -> SaveResult:
    """Save a cup's final, and give the title if there is a champion.

    One transaction does both, so no crash takes back a win that was seen. A deleted champion leaves the title
    with their anonymous seat.
    """
    async with database.transaction() as transaction:
        save_result = await write_race(transaction, record)
        if save_result.wiped or champion_id is None:
            return save_result
        await outdate_places(transaction, cup_id)
        is_news = await _decide(transaction, cup_id, record.header)
        if is_news and champion_id not in save_result.erased:
            await give_title(transaction, cup_id, record, champion_id)
        else:  # a ban may have freed it
            await pass_title(transaction, record.header.guild_id, record.header.id)
        await queue_result(database, transaction, Topic.CUP, cup_id, record)
    return save_result


async def _decide(transaction: Transaction, cup_id: int, final: RaceHeader) -> bool:
    """End the cup, and settle its turn in the season. False if it was decided before."""
    has_divisions = f"SELECT 1 FROM cup_entrants WHERE cup_id = $1 AND division > {FINAL} LIMIT 1"
    phase = CupPhase.DIVISIONS if await transaction.fetch(has_divisions, cup_id) else CupPhase.WON
    decided = await transaction.fetch(
        f"""UPDATE cups SET phase = $3, is_over = $4, final_id = $5, season_turn = CASE
            WHEN {WOULD_TAKE_A_TURN}
            THEN (SELECT COALESCE(MAX(season_turn), 0) + 1 FROM cups WHERE guild_id = $2)
        END WHERE id = $1 AND {IS_UNDECIDED} RETURNING 1""",
        cup_id,
        final.guild_id,
        phase.value,
        int(phase.over),
        final.id,
    )
    return bool(decided)


async def latest_champion(reader: Reader, guild_id: int) -> int | None:
    """Find the winner of the latest cup that counts toward a season.

    Hidden members are passed over, as they are on the leaderboards.
    """
    rows = await reader.fetch(
        f"""SELECT user_id {COUNTED_CUP_WINS} AND {IS_LISTED}
            AND cup_id NOT IN (SELECT id FROM cups WHERE guild_id = $1 AND season_turn IS NULL)
        ORDER BY won_at DESC, race_id DESC LIMIT 1""",
        guild_id,
    )
    return rows[0][0] if rows else None
