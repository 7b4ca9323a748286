"""Stores each person's one counted attempt at a daily puzzle."""

import hashlib
from enum import Enum, auto
from typing import NamedTuple

from bot.models.daily import TAP_WEIGHT, DailyResult
from bot.models.deliveries import Topic
from bot.models.locations import Location
from bot.models.results import RaceRecord, RacerRecord
from bot.models.times import shown_ms, shown_ms_sql
from bot.storage.chats import note_chat
from bot.storage.counting import IS_LISTED
from bot.storage.daily_streaks import extend_location_streak, personal_streak
from bot.storage.database import Database, Reader, Transaction, write
from bot.storage.deliveries import queue_result
from bot.storage.erasures import erased_since
from bot.storage.races import load_race, write_race
from game.daily import TIME_LIMIT_MS, Medal, day_of
from game.daily_course import DailyFinish, DailyScore

LONGEST_ATTEMPT_S = TIME_LIMIT_MS // 1000 + 180
"""The time limit, plus time to show and save a run. An attempt that is open for longer is taken as lost."""
SCORE = f"(ranked_taps * {TAP_WEIGHT} + time_ms)"
"""An attempt's score as one number, which `unpack_score` reads. It is NULL without a finish."""


class Claim(Enum):
    """What a run that is about to start turns out to be."""

    COUNTS = auto()
    PRACTICE = auto()
    RUNNING_ELSEWHERE = auto()


class OpenAttempt(NamedTuple):
    """An attempt that has been claimed and has no result."""

    location: Location
    race_id: int
    started_at: int
    extra_time_s: int = 0


async def claim_attempt(
    database: Database,
    guild_id: int,
    user_id: int,
    race_id: int,
    at: int,
    in_chat: bool = False,
    extra_time_s: int = 0,
) -> Claim:
    """Try to make a run the person's attempt of the day.

    They must have no run going in this process. An open attempt in the same location is therefore dead,
    and is taken over. One elsewhere may belong to another process, so it is taken over only once it lapses.
    """
    day = day_of(at)
    async with database.transaction() as transaction:
        is_spent = await spent_before_deletion(transaction, user_id, day)
        if is_spent or await erased_since(transaction, {user_id: race_id}):
            return Claim.PRACTICE
        if in_chat:
            await note_chat(transaction, guild_id)
        # One statement decides, so two processes cannot both win.
        await transaction.execute(
            f"""INSERT INTO daily_attempts AS earlier
            (user_id, day, guild_id, race_id, started_at, extra_time_s)
            VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (user_id, day) DO UPDATE SET
            guild_id = excluded.guild_id, race_id = excluded.race_id, started_at = excluded.started_at,
            extra_time_s = excluded.extra_time_s
            WHERE earlier.closed = 0 AND (
                earlier.guild_id = excluded.guild_id
                OR earlier.started_at + {LONGEST_ATTEMPT_S} + earlier.extra_time_s <= excluded.started_at
            )""",
            user_id,
            day,
            guild_id,
            race_id,
            at,
            extra_time_s,
        )
        [(closed, holder)] = await transaction.fetch(
            "SELECT closed, race_id FROM daily_attempts WHERE user_id = $1 AND day = $2", user_id, day
        )
    if closed:
        return Claim.PRACTICE
    return Claim.COUNTS if holder == race_id else Claim.RUNNING_ELSEWHERE


async def open_attempt(reader: Reader, user_id: int, day: int) -> OpenAttempt | None:
    """Find a person's open attempt. Its run is under way, or died with its process."""
    rows = await reader.fetch(
        """SELECT guild_id, EXISTS (SELECT 1 FROM chats WHERE guild_id = own.guild_id), race_id, started_at,
        extra_time_s FROM daily_attempts own WHERE user_id = $1 AND day = $2 AND closed = 0""",
        user_id,
        day,
    )
    if not rows:
        return None
    location_id, in_chat, race_id, started_at, extra_time_s = rows[0]
    return OpenAttempt(Location(location_id, is_server=not in_chat), race_id, started_at, extra_time_s)


async def give_attempt_back(database: Database, user_id: int, race_id: int) -> None:
    """Free the attempt that this run claimed, unless it has a result."""
    await write(
        database,
        "DELETE FROM daily_attempts WHERE user_id = $1 AND race_id = $2 AND closed = 0",
        user_id,
        race_id,
    )


async def spent_before_deletion(reader: Reader, user_id: int, day: int) -> bool:
    """Tell whether a person used this day's attempt and then deleted their data."""
    query = "SELECT 1 FROM spent_attempts WHERE day = $1 AND mark = $2"
    return bool(await reader.fetch(query, day, _mark(user_id, day)))


async def keep_attempt_spent(transaction: Transaction, user_id: int, day: int) -> None:
    """Leave a mark that a person has used this day's attempt. Call it before their attempts are deleted."""
    await transaction.execute(
        """INSERT INTO spent_attempts (day, mark)
        SELECT day, $3 FROM daily_attempts WHERE user_id = $1 AND day = $2 ON CONFLICT DO NOTHING""",
        user_id,
        day,
        _mark(user_id, day),
    )


async def forget_spent_attempts(database: Database, today: int) -> None:
    """Delete the marks of days that are over."""
    await write(database, "DELETE FROM spent_attempts WHERE day < $1", today)


def _mark(user_id: int, day: int) -> str:
    return hashlib.sha256(f"{day}:{user_id}".encode()).hexdigest()


async def close_attempt(database: Database, record: RaceRecord, day: int) -> DailyResult | None:
    """Store a counted run and return its result. If the person has deleted their data, nothing is stored."""
    [racer] = record.racers
    async with database.transaction() as transaction:
        claimed = "SELECT 1 FROM daily_attempts WHERE user_id = $1 AND race_id = $2"
        if not await transaction.fetch(claimed, racer.user_id, record.header.id):
            return None
        wiped = (await write_race(transaction, record)).wiped
        await score_attempt(transaction, record, counted=not wiped)
        if not wiped:
            await queue_result(database, transaction, Topic.DAILY, record.header.id, record)
        return await daily_result(transaction, racer.user_id or 0, day)


async def score_attempt(transaction: Transaction, record: RaceRecord, counted: bool) -> None:
    """Close a run's attempt. A finish also gets its score and medal, and extends the location's streak."""
    [racer] = record.racers
    assert racer.user_id
    await transaction.execute(
        "UPDATE daily_attempts SET closed = 1, counted = $3 WHERE user_id = $1 AND race_id = $2",
        racer.user_id,
        record.header.id,
        int(counted),
    )
    if not racer.place:
        return
    finish = record.daily_course.judge(racer.inputs)
    await transaction.execute(
        """UPDATE daily_attempts SET time_ms = $3, ranked_taps = $4, extra_taps = $5, medal = $6
        WHERE user_id = $1 AND race_id = $2""",
        racer.user_id,
        record.header.id,
        racer.time_ms,
        finish.score.taps,
        finish.extra_taps,
        finish.medal.value,
    )
    await extend_location_streak(transaction, racer.user_id, record.header.id)


async def daily_result(reader: Reader, user_id: int, day: int) -> DailyResult | None:
    """Read a person's result, and compare it with everyone's. None if their attempt is not over."""
    rows = await reader.fetch(
        f"""SELECT guild_id, race_id, ranked_taps, time_ms, extra_taps, medal, counted, {SCORE},
            EXISTS (SELECT 1 FROM results WHERE race_id = own.race_id AND held_ms IS NOT NULL),
            EXISTS (SELECT 1 FROM chats WHERE guild_id = own.guild_id)
        FROM daily_attempts own WHERE user_id = $1 AND day = $2 AND closed = 1""",
        user_id,
        day,
    )
    if not rows:
        return None
    guild_id, race_id, taps, time_ms, extra_taps, medal, counted, score, held, in_chat = rows[0]
    [(count, beaten)] = await reader.fetch(
        f"""SELECT COUNT(*), COUNT(*) FILTER (WHERE time_ms IS NULL OR {shown_ms_sql(SCORE)} > $3)
        FROM daily_attempts WHERE day = $2 AND user_id <> $1 AND closed = 1 AND counted = 1""",
        user_id,
        day,
        None if score is None else shown_ms(score),
    )
    return DailyResult(
        day=day,
        guild_id=guild_id,
        race_id=race_id,
        finish=None if time_ms is None else DailyFinish(DailyScore(taps, time_ms), extra_taps, Medal(medal)),
        is_ranked=bool(counted),
        others=count,
        beaten_others=beaten,
        streak=await personal_streak(reader, user_id, day),
        too_quick=bool(held),
        in_server=not in_chat,
    )


async def best_run(reader: Reader, guild_id: int, day: int) -> RacerRecord | None:
    """Find the run at the top of a location's ranking for a day."""
    rows = await reader.fetch(
        f"""SELECT race_id FROM daily_attempts
        WHERE guild_id = $1 AND day = $2 AND time_ms IS NOT NULL AND counted = 1 AND {IS_LISTED}
        ORDER BY {SCORE}, race_id LIMIT 1""",
        guild_id,
        day,
    )
    record = await load_race(reader, guild_id, rows[0][0]) if rows else None
    return record.racers[0] if record else None
