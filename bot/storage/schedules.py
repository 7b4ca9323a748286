"""Cup schedules, and the steps by which each of their cups happens once."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.models.cup_schedule import CupSchedule
from bot.models.cups import CupHeader
from bot.storage.cups import insert_cup, open_cup_id
from bot.storage.database import Database, Reader, Row, Transaction, write
from game.cup import DIVISIONS_RESUME_WITHIN_S, Cup, CupPhase

_SCHEDULES = """SELECT guild_id, own.channel_id, weekday, minute, rounds, mode, served_until, served_at,
    own.refusal, COALESCE(time_zone, 'UTC'), days_off
    FROM cup_schedules own LEFT JOIN morning_posts USING (guild_id)"""


class ScheduledCup(NamedTuple):
    """A cup that has yet to start, to call its entrants, or to close divisions that a restart left open."""

    id: int
    guild_id: int
    channel_id: int
    due_at: int
    message_id: int | None


async def cup_schedule(reader: Reader, guild_id: int) -> CupSchedule | None:
    """Read a server's schedule."""
    rows = await reader.fetch(f"{_SCHEDULES} WHERE guild_id = $1", guild_id)
    return _schedule(rows[0]) if rows else None


async def running_schedules(reader: Reader) -> list[CupSchedule]:
    """Read every schedule that is not paused."""
    return [_schedule(row) for row in await reader.fetch(f"{_SCHEDULES} WHERE own.refusal IS NULL")]


async def save_schedule(database: Database, schedule: CupSchedule) -> None:
    """Store a server's schedule, and end any pause."""
    await write(
        database,
        """INSERT INTO cup_schedules
            (guild_id, channel_id, weekday, minute, rounds, mode, served_until, served_at, days_off)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
        ON CONFLICT (guild_id) DO UPDATE SET channel_id = $2, weekday = $3,
            minute = $4, rounds = $5, mode = $6, served_until = $7, served_at = $8,
            days_off = $9, refusal = NULL""",
        schedule.guild_id,
        schedule.channel_id,
        schedule.weekday,
        schedule.minute,
        schedule.rounds,
        schedule.mode,
        schedule.served_until,
        schedule.served_at,
        _stored_days_off(schedule),
    )


async def stop_schedule(database: Database, guild_id: int) -> None:
    """Delete a server's schedule."""
    await write(database, "DELETE FROM cup_schedules WHERE guild_id = $1", guild_id)


async def pause_schedule(database: Database, guild_id: int, refusal: int | None) -> None:
    """Pause a schedule, with Discord's error code as the reason. None ends the pause."""
    await write(database, "UPDATE cup_schedules SET refusal = $2 WHERE guild_id = $1", guild_id, refusal)


async def skip_cup(database: Database, seen: CupSchedule, now: int) -> None:
    """Skip the next cup, unless the schedule has changed since it was `seen`."""
    async with database.transaction() as transaction:
        await _serve(transaction, seen, seen.after_skipping(now))


async def open_scheduled_cup(
    database: Database, seen: CupSchedule, header: CupHeader, cup: Cup, now: int
) -> None:
    """Open the next cup, unless the channel has one or the schedule has changed since it was `seen`."""
    async with database.transaction() as transaction:
        if await open_cup_id(transaction, header.channel_id):
            return
        if await _serve(transaction, seen, seen.after_opening(now)):
            await insert_cup(transaction, header, cup)


async def scheduled_cups(reader: Reader, called_since: int) -> list[ScheduledCup]:
    """List the cups that have a step to come, soonest first."""
    rows = await reader.fetch(
        f"""SELECT id, guild_id, channel_id, starts_at, message_id FROM cups
        WHERE is_over = 0 AND starts_at IS NOT NULL
            AND (phase = '{CupPhase.LOBBY}' OR (call_sent = 0 AND called_at > $1))
        UNION ALL SELECT id, guild_id, channel_id, deadline + {DIVISIONS_RESUME_WITHIN_S}, message_id
        FROM cups WHERE is_over = 0 AND phase = '{CupPhase.DIVISIONS}' ORDER BY 4""",
        called_since,
    )
    return [ScheduledCup(*row) for row in rows]


async def scheduled_lobby(reader: Reader, guild_id: int, now: int) -> ScheduledCup | None:
    """Find a server's scheduled cup whose lobby is open."""
    rows = await reader.fetch(
        f"""SELECT id, guild_id, channel_id, starts_at, message_id FROM cups
        WHERE guild_id = $1 AND starts_at IS NOT NULL AND phase = '{CupPhase.LOBBY}' AND deadline > $2""",
        guild_id,
        now,
    )
    return ScheduledCup(*rows[0]) if rows else None


async def claim_call(database: Database, cup_id: int) -> bool:
    """Claim the sending of a cup's call to its entrants. True once for each cup."""
    async with database.transaction() as transaction:
        claim = "UPDATE cups SET call_sent = 1 WHERE id = $1 AND call_sent = 0 RETURNING 1"
        return bool(await transaction.fetch(claim, cup_id))


async def _serve(transaction: Transaction, seen: CupSchedule, served: CupSchedule) -> bool:
    """Take the next cup off the schedule. One statement decides, so two processes cannot both win."""
    changed = await transaction.fetch(
        """UPDATE cup_schedules SET served_until = $5, served_at = $6, days_off = $7
        WHERE guild_id = $1 AND served_until = $2 AND served_at = $3 AND days_off = $4 RETURNING 1""",
        seen.guild_id,
        seen.served_until,
        seen.served_at,
        _stored_days_off(seen),
        served.served_until,
        served.served_at,
        _stored_days_off(served),
    )
    return bool(changed)


def _stored_days_off(schedule: CupSchedule) -> str:
    return " ".join(day.isoformat() for day in sorted(schedule.days_off))


def _schedule(row: Row) -> CupSchedule:
    *columns, days_off = row
    return replace(CupSchedule(*columns), days_off=frozenset(map(date.fromisoformat, days_off.split())))
