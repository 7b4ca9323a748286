"""Storing races, and reading them back."""

import json
from collections import defaultdict

from bot.models.results import Aftermath, Best, RaceHeader, RaceRecord, RacerRecord
from bot.models.times import shown_ms_sql
from bot.storage.counting import RECORD_KINDS
from bot.storage.database import Database, Reader, Row, Transaction
from bot.storage.ladder import move_levels
from bot.storage.places import note_chat
from bot.storage.ratings import rate_race
from game.course import Controls, Input
from game.modes import Kind, RaceSettings
from game.race import Outcome


async def save_race(database: Database, record: RaceRecord) -> Aftermath:
    """Stores whatever is new in the record, so it is safe to call after each finish and to retry."""
    async with database.transaction() as transaction:
        await write_race(transaction, record)
        ratings = await rate_race(transaction, record)  # at every finish, as a crash may make it the last
        is_rival = record.header.settings.kind is Kind.RIVAL
        levels = await move_levels(transaction, record.header.id) if is_rival else {}
        if record.outcome is None:
            return Aftermath()
        if not record.header.settings.kind.sets_records:
            return Aftermath(ratings=ratings, levels=levels)
        earlier_bests, hidden = await _earlier_bests_and_hidden(transaction, record.header.id)
        return Aftermath(earlier_bests, await _server_best(transaction, record), hidden, ratings)


async def write_race(transaction: Transaction, record: RaceRecord) -> None:
    if record.header.in_chat:
        await note_chat(transaction, record.header.guild_id)
    await _insert_race(transaction, record)
    await _insert_results(transaction, record)


async def load_race(reader: Reader, guild_id: int, race_id: int) -> RaceRecord | None:
    records = await _load_races(reader, "races.id = $2", guild_id, race_id)
    return records[0] if records else None


async def load_event(reader: Reader, place_id: int, event_id: int) -> list[RaceRecord]:
    """The event's races that are not void, oldest first, with the race whose own id is `event_id`."""
    # With OR in place of the union, SQLite would read all of the place's races.
    in_event = """races.counted = 1
        AND races.id IN (SELECT id FROM races WHERE event_id = $2 UNION SELECT $2)"""
    return await _load_races(reader, in_event, place_id, event_id)


async def _load_races(reader: Reader, condition: str, place_id: int, key: int) -> list[RaceRecord]:
    """The place's races that meet the condition, in which `key` is $2.

    One query reads them with their results, so that no save or void can fall between the two.
    """
    rows = await reader.fetch(
        f"""SELECT id, races.kind, races.mode, races.difficulty, controls, seed, races.started_at, event_id,
            EXISTS (SELECT 1 FROM chats WHERE guild_id = $1), layout, outcome,
            seat, user_id, name, place, time_ms, steps, beat_agent, left_early, inputs, start_ms
        FROM races LEFT JOIN results ON results.race_id = races.id
        WHERE races.guild_id = $1 AND {condition}
        ORDER BY races.started_at, id, place IS NULL, place, seat""",
        place_id,
        key,
    )
    racers_by_race: defaultdict[Row, list[RacerRecord]] = defaultdict(list)
    for *race, seat, user_id, name, place, time_ms, steps, beat, left, inputs, start_ms in rows:
        racers = racers_by_race[tuple(race)]
        if seat is not None:  # everyone in a race may have had their data deleted
            taps = _decode(inputs)
            racers.append(
                RacerRecord(
                    seat, user_id, name, place, time_ms, steps, bool(beat), bool(left), taps, start_ms
                )
            )
    return [_record(place_id, race, racers) for race, racers in racers_by_race.items()]


def _record(place_id: int, race: Row, racers: list[RacerRecord]) -> RaceRecord:
    race_id, kind, mode, difficulty, controls, seed, started_at, event_id, in_chat, layout, outcome = race
    settings = RaceSettings(mode, difficulty, Controls(controls), Kind(kind))
    header = RaceHeader(race_id, place_id, settings, seed, started_at, event_id, bool(in_chat))
    return RaceRecord(header, layout, Outcome(outcome) if outcome else None, tuple(racers))


async def latest_settings(reader: Reader, guild_id: int) -> RaceSettings:
    """Those of the last race that put somebody on the server's boards, or the defaults."""
    rows = await reader.fetch(
        f"""SELECT mode, difficulty FROM races WHERE guild_id = $1 AND counted = 1 AND kind IN {RECORD_KINDS}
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
        """INSERT INTO races
            (id, guild_id, mode, difficulty, controls, seed, layout, started_at, outcome, kind, event_id)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
        ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome""",
        *(header.id, header.guild_id, settings.mode, settings.difficulty, settings.controls.value),
        *(header.seed, record.layout, header.started_at, record.outcome.value if record.outcome else None),
        settings.kind.value,
        header.event_id,
    )


async def _insert_results(transaction: Transaction, record: RaceRecord) -> None:
    header, settings = record.header, record.header.settings
    race = header.id, header.guild_id, settings.kind.value, settings.mode, settings.difficulty
    await transaction.execute_many(
        """INSERT INTO results (race_id, guild_id, kind, mode, difficulty, started_at, seat, user_id, name,
            place, time_ms, steps, taps, beat_agent, left_early, inputs, start_ms)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
        ON CONFLICT (race_id, seat) DO UPDATE SET place = excluded.place, time_ms = excluded.time_ms,
            steps = excluded.steps, taps = excluded.taps, beat_agent = excluded.beat_agent,
            left_early = excluded.left_early, inputs = excluded.inputs
        WHERE results.place IS NULL""",
        (
            (
                *race,
                header.started_at,
                *(racer.seat, racer.user_id, racer.name, racer.place, racer.time_ms, racer.steps),
                *(len(racer.inputs), int(racer.beat_agent), int(racer.left)),
                json.dumps(racer.inputs, separators=(",", ":")),
                racer.start_ms,
            )
            for racer in record.everyone
        ),
    )
    await transaction.execute_many(
        """INSERT INTO members (guild_id, user_id, name) VALUES ($1, $2, $3)
        ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name
        WHERE members.name <> excluded.name""",
        ((header.guild_id, racer.user_id, racer.name) for racer in record.everyone if racer.user_id),
    )


async def _earlier_bests_and_hidden(reader: Reader, race_id: int) -> tuple[dict[int, int], frozenset[int]]:
    rows = await reader.fetch(
        f"""SELECT mine.user_id, hidden, (
            SELECT MIN(other.time_ms) FROM results other
            WHERE other.guild_id = mine.guild_id AND other.mode = mine.mode
                AND other.difficulty = mine.difficulty AND other.user_id = mine.user_id
                AND other.race_id <> mine.race_id AND other.counted = 1 AND other.kind IN {RECORD_KINDS}
        )
        FROM results mine JOIN members USING (guild_id, user_id) WHERE mine.race_id = $1""",
        race_id,
    )
    bests = {user_id: time_ms for user_id, _, time_ms in rows if time_ms is not None}
    return bests, frozenset(user_id for user_id, hidden, _ in rows if hidden)


async def _server_best(reader: Reader, record: RaceRecord) -> Best | None:
    """Of the fastest times that show alike, the one that was set first."""
    header = record.header
    times = f"""FROM results JOIN members USING (guild_id, user_id)
        WHERE guild_id = $1 AND mode = $2 AND difficulty = $3 AND race_id <> $4 AND kind IN {RECORD_KINDS}
            AND results.user_id IS NOT NULL AND time_ms IS NOT NULL AND counted = 1 AND hidden = 0"""
    # Times that show alike are less than 10 ms apart, which keeps this to a few rows of the index.
    rows = await reader.fetch(
        f"""SELECT members.name, time_ms {times}
            AND time_ms < (SELECT time_ms + 10 {times} ORDER BY time_ms LIMIT 1)
        ORDER BY {shown_ms_sql("time_ms")}, race_id, place LIMIT 1""",
        *(header.guild_id, header.settings.mode, header.settings.difficulty, header.id),
    )
    return Best(*rows[0]) if rows else None
