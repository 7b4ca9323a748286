"""Storing races, and reading them back."""

import json

from bot.models.results import Aftermath, Best, RaceHeader, RaceRecord, RacerRecord
from bot.models.times import shown_ms_sql
from bot.storage.database import Database, Reader, Transaction
from bot.storage.ratings import rate_race
from game.course import Controls, Input
from game.modes import RaceSettings
from game.race import Outcome


async def save_race(database: Database, record: RaceRecord) -> Aftermath:
    """Stores whatever is new in the record, so it is safe to call after each finish and to retry."""
    async with database.transaction() as transaction:
        await write_race(transaction, record)
        ratings = await rate_race(transaction, record)  # at every finish, as a crash may make it the last
        if record.outcome is None:
            return Aftermath()
        return Aftermath(
            await _earlier_bests(transaction, record),
            await _server_best(transaction, record),
            await _hidden_racers(transaction, record),
            ratings,
        )


async def write_race(transaction: Transaction, record: RaceRecord) -> None:
    await _insert_race(transaction, record)
    await _insert_results(transaction, record)


async def load_race(reader: Reader, guild_id: int, race_id: int) -> RaceRecord | None:
    races = await reader.fetch(
        """SELECT mode, difficulty, controls, seed, started_at, layout, outcome
        FROM races WHERE guild_id = $1 AND id = $2""",
        guild_id,
        race_id,
    )
    if not races:
        return None
    mode, difficulty, controls, seed, started_at, layout, outcome = races[0]
    header = RaceHeader(
        race_id, guild_id, RaceSettings(mode, difficulty, Controls(controls)), seed, started_at
    )
    rows = await reader.fetch(
        """SELECT seat, user_id, name, place, time_ms, steps, beat_agent, left_early, inputs
        FROM results WHERE race_id = $1 ORDER BY place IS NULL, place, seat""",
        race_id,
    )
    racers = tuple(
        RacerRecord(seat, user_id, name, place, time_ms, steps, bool(beat), bool(left), _decode(inputs))
        for seat, user_id, name, place, time_ms, steps, beat, left, inputs in rows
    )
    return RaceRecord(header, layout, Outcome(outcome) if outcome else None, racers)


async def latest_settings(reader: Reader, guild_id: int) -> RaceSettings:
    """Those of the last race that somebody in the server finished, or the defaults."""
    rows = await reader.fetch(
        """SELECT mode, difficulty FROM races WHERE guild_id = $1 AND counted = 1 AND difficulty <> 'daily'
            AND EXISTS (SELECT 1 FROM results WHERE race_id = races.id AND user_id > 0 AND place > 0)
        ORDER BY id DESC LIMIT 1""",
        guild_id,
    )
    return RaceSettings(*rows[0]) if rows else RaceSettings()


def _decode(inputs: str) -> tuple[Input, ...]:
    return tuple(Input(*given) for given in json.loads(inputs))


async def _insert_race(transaction: Transaction, record: RaceRecord) -> None:
    header, settings = record.header, record.header.settings
    await transaction.execute(
        """INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at, outcome)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
        ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome""",
        *(header.id, header.guild_id, settings.mode, settings.difficulty, settings.controls.value),
        *(header.seed, record.layout, header.started_at, record.outcome.value if record.outcome else None),
    )


async def _insert_results(transaction: Transaction, record: RaceRecord) -> None:
    header = record.header
    race = header.id, header.guild_id, header.settings.mode, header.settings.difficulty, header.started_at
    await transaction.execute_many(
        """INSERT INTO results (race_id, guild_id, mode, difficulty, started_at, seat, user_id, name, place,
            time_ms, steps, taps, beat_agent, left_early, inputs)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
        ON CONFLICT (race_id, seat) DO UPDATE SET place = excluded.place, time_ms = excluded.time_ms,
            steps = excluded.steps, taps = excluded.taps, beat_agent = excluded.beat_agent,
            left_early = excluded.left_early, inputs = excluded.inputs
        WHERE results.place IS NULL""",
        (
            (
                *race,
                *(racer.seat, racer.user_id, racer.name, racer.place, racer.time_ms, racer.steps),
                *(len(racer.inputs), int(racer.beat_agent), int(racer.left)),
                json.dumps(racer.inputs, separators=(",", ":")),
            )
            for racer in record.everyone
        ),
    )
    await transaction.execute_many(
        """INSERT INTO members (guild_id, user_id, name) VALUES ($1, $2, $3)
        ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name""",
        ((header.guild_id, racer.user_id, racer.name) for racer in record.everyone if racer.user_id),
    )


async def _earlier_bests(reader: Reader, record: RaceRecord) -> dict[int, int]:
    rows = await reader.fetch(
        """SELECT mine.user_id, (
            SELECT MIN(other.time_ms) FROM results other
            WHERE other.guild_id = mine.guild_id AND other.mode = mine.mode
                AND other.difficulty = mine.difficulty AND other.user_id = mine.user_id
                AND other.race_id <> mine.race_id AND other.counted = 1
        )
        FROM results mine WHERE mine.race_id = $1 AND mine.user_id IS NOT NULL""",
        record.header.id,
    )
    return {user_id: time_ms for user_id, time_ms in rows if time_ms is not None}


async def _server_best(reader: Reader, record: RaceRecord) -> Best | None:
    """Of the fastest times that show alike, the one that was set first."""
    header = record.header
    times = """FROM results JOIN members USING (guild_id, user_id)
        WHERE guild_id = $1 AND mode = $2 AND difficulty = $3 AND race_id <> $4
            AND results.user_id IS NOT NULL AND time_ms IS NOT NULL AND counted = 1 AND hidden = 0"""
    # Times that show alike are less than 10 ms apart, which keeps this to a few rows of the index.
    rows = await reader.fetch(
        f"""SELECT members.name, time_ms {times}
            AND time_ms < (SELECT time_ms + 10 {times} ORDER BY time_ms LIMIT 1)
        ORDER BY {shown_ms_sql("time_ms")}, race_id, place LIMIT 1""",
        *(header.guild_id, header.settings.mode, header.settings.difficulty, header.id),
    )
    return Best(*rows[0]) if rows else None


async def _hidden_racers(reader: Reader, record: RaceRecord) -> frozenset[int]:
    rows = await reader.fetch(
        """SELECT user_id FROM results JOIN members USING (guild_id, user_id)
        WHERE race_id = $1 AND hidden = 1""",
        record.header.id,
    )
    return frozenset(user_id for (user_id,) in rows)
