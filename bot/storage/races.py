"""Storing races, and reading them back."""

import json
from collections import defaultdict
from dataclasses import replace

from bot.models.anonymous import name_of
from bot.models.deliveries import Topic
from bot.models.event import Wins
from bot.models.results import Best, RaceHeader, RaceRecord, RacerRecord, SaveResult
from bot.models.times import shown_ms_sql
from bot.storage.anonymous import remove_lone_seats
from bot.storage.chats import note_chat
from bot.storage.counting import COUNT_OF_WINS, IS_LISTED, RECORD_KINDS, SENT_OFF
from bot.storage.database import Database, Reader, Row, Transaction
from bot.storage.deliveries import queue_result
from bot.storage.erasures import alias_of, erased_since
from bot.storage.ladder import move_levels
from bot.storage.ratings import rate_race
from game.course import Controls, Input
from game.modes import Kind, RaceSettings
from game.race import Outcome

# With OR in place of the union, SQLite would read all of the location's races.
_EVENTS_RACES = "(SELECT id FROM races WHERE event_id = $2 UNION SELECT $2)"
"""With the race whose own id is the event's."""


async def save_race(database: Database, record: RaceRecord) -> SaveResult:
    """Save a race, and update ratings, levels and records.

    Only what is new is stored, so it is safe to call after each finish and to retry.
    """
    header = record.header
    async with database.brief_transaction() as transaction:
        save_result = await write_race(transaction, record)
        if save_result.wiped:
            return save_result
        await queue_result(database, transaction, Topic.RACE, header.id, record)
        # At every finish, as a crash may make it the last.
        ratings = await rate_race(transaction, record)
        levels = await move_levels(transaction, header.id) if header.settings.kind.moves_levels else {}
        if record.outcome is None:
            return save_result
        save_result = replace(save_result, ratings=ratings, levels=levels)
        if not (header.settings.kind.sets_records and header.settings.is_timed):
            return save_result
        earlier_bests, hidden = await _earlier_bests_and_hidden(transaction, header)
        server_best = await _server_best(transaction, record)
        return replace(save_result, earlier_best_ms=earlier_bests, server_best=server_best, hidden=hidden)


async def write_race(transaction: Transaction, record: RaceRecord) -> SaveResult:
    """Write the rows of a race and its racers.

    Whoever has deleted their data since they entered gets an anonymous seat. After a reset, nothing is
    written.
    """
    header = record.header
    people = (racer.user_id for racer in record.everyone if racer.user_id)
    began = {user_id: record.entered_by.get(user_id) or header.id for user_id in people}
    erased = await erased_since(transaction, began | {header.guild_id: header.id})
    if header.guild_id in erased:
        return SaveResult(erased=erased - {header.guild_id}, wiped=True)
    if header.in_chat:
        await note_chat(transaction, header.guild_id)
    await _insert_race(transaction, record)
    aliases = {user_id: await alias_of(transaction, user_id, header.guild_id) for user_id in erased}
    await _insert_results(transaction, record.anonymised(aliases))
    for alias in aliases.values():
        await remove_lone_seats(transaction, alias)
    return SaveResult(erased=erased)


async def load_race(reader: Reader, guild_id: int, race_id: int) -> RaceRecord | None:
    """Read one of a location's races, void or not."""
    records = await _load_races(reader, "races.id = $2", guild_id, race_id)
    return records[0] if records else None


async def load_event(reader: Reader, location_id: int, event_id: int) -> list[RaceRecord]:
    """Read an event's races that are not void, oldest first."""
    return await _load_races(
        reader, f"races.counted = 1 AND races.id IN {_EVENTS_RACES}", location_id, event_id
    )


async def event_wins(reader: Reader, location_id: int, event_id: int) -> tuple[Wins, ...]:
    """Count the wins of everyone in an event's races that are not void, best first.

    Each has their latest name.
    """
    rows = await reader.fetch(
        f"""SELECT user_id, name, wins FROM (
            SELECT COALESCE(user_id, 0) AS racer, {COUNT_OF_WINS} AS wins, MAX(race_id) AS latest
            FROM results WHERE race_id IN {_EVENTS_RACES} AND guild_id = $1 AND counted = 1 GROUP BY 1
        ) tally JOIN results ON race_id = latest AND COALESCE(user_id, 0) = racer
        ORDER BY wins DESC, place IS NULL, place, seat""",
        location_id,
        event_id,
    )
    return tuple(Wins(user_id, name_of(user_id, name), wins) for user_id, name, wins in rows)


async def _load_races(reader: Reader, condition: str, location_id: int, key: int) -> list[RaceRecord]:
    """Read the location's races that meet a condition, in which `key` is $2.

    One query reads them with their results, so that no save or void can fall between the two.
    """
    rows = await reader.fetch(
        f"""SELECT id, races.kind, races.mode, races.difficulty, controls, seed, races.started_at, event_id,
            EXISTS (SELECT 1 FROM chats WHERE guild_id = $1), layout, outcome, stopped_by, log,
            seat, user_id, name, place, time_ms, steps, beat_agent, left_early, inputs, start_ms, held_ms,
            score
        FROM races LEFT JOIN results ON results.race_id = races.id
        WHERE races.guild_id = $1 AND {condition}
        ORDER BY races.started_at, id, place IS NULL, place, standing, seat""",
        location_id,
        key,
    )
    racers_by_race: defaultdict[Row, list[RacerRecord]] = defaultdict(list)
    for row in rows:
        *race, seat, user_id, name, place, time_ms, steps, beat, left, inputs, start_ms, held_ms, score = row
        racers = racers_by_race[tuple(race)]
        if seat is not None:  # everyone in a race may have had their data deleted
            run = place, time_ms, steps, bool(beat), bool(left), decode_inputs(inputs), start_ms, held_ms
            racers.append(RacerRecord(seat, user_id, name_of(user_id, name), *run, left == SENT_OFF, score))
    return [_record(location_id, race, racers) for race, racers in racers_by_race.items()]


def _record(location_id: int, race: Row, racers: list[RacerRecord]) -> RaceRecord:
    race_id, kind, mode, difficulty, controls, seed, started_at, event_id, in_chat, *ending = race
    layout, outcome, stopped_by, log = ending
    settings = RaceSettings(mode, difficulty, Controls(controls), Kind(kind))
    header = RaceHeader(race_id, location_id, settings, seed, started_at, event_id, bool(in_chat))
    return RaceRecord(
        header, layout, Outcome(outcome) if outcome else None, tuple(racers), stopped_by=stopped_by, log=log
    )


def decode_inputs(inputs: str) -> tuple[Input, ...]:
    """Read a racer's taps from their stored JSON."""
    return tuple(Input(*given) for given in json.loads(inputs))


async def _insert_race(transaction: Transaction, record: RaceRecord) -> None:
    header = record.header
    settings = record.header.settings
    await transaction.execute(
        """INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at, outcome,
            kind, event_id, decided, stopped_by, log)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) ON CONFLICT (id) DO UPDATE SET
        outcome = excluded.outcome, decided = excluded.decided, stopped_by = excluded.stopped_by""",
        header.id,
        header.guild_id,
        settings.mode,
        settings.difficulty,
        settings.controls.value,
        header.seed,
        record.layout,
        header.started_at,
        record.outcome.value if record.outcome else None,
        settings.kind.value,
        header.event_id,
        int(record.is_decided),
        record.stopped_by,
        record.log,
    )


async def _insert_results(transaction: Transaction, record: RaceRecord) -> None:
    header = record.header
    settings = record.header.settings
    racers = record.everyone
    race = header.id, header.guild_id, settings.kind.value, settings.mode, settings.difficulty
    await transaction.execute_many(
        """INSERT INTO results (race_id, guild_id, kind, mode, difficulty, started_at, seat, user_id, name,
            place, time_ms, steps, taps, beat_agent, left_early, inputs, start_ms, standing, held_ms, counted,
            score)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20,
            $21)
        ON CONFLICT (race_id, seat) DO UPDATE SET place = excluded.place, time_ms = excluded.time_ms,
            steps = excluded.steps, taps = excluded.taps, beat_agent = excluded.beat_agent,
            left_early = excluded.left_early, inputs = excluded.inputs, standing = excluded.standing,
            held_ms = excluded.held_ms, counted = results.counted * excluded.counted
        WHERE results.place IS NULL""",
        (
            (
                *race,
                header.started_at,
                racer.seat,
                racer.user_id,
                "" if racer.is_anonymous else racer.name,
                racer.place,
                racer.time_ms,
                racer.steps,
                len(racer.inputs),
                int(racer.beat_agent),
                SENT_OFF if racer.sent_off else int(racer.left),
                json.dumps(racer.inputs, separators=(",", ":")),
                racer.start_ms,
                standing,
                racer.held_ms,
                int(racer.held_ms is None),
                racer.score,
            )
            for standing, racer in enumerate(racers)
        ),
    )
    await transaction.execute_many(
        """INSERT INTO members (guild_id, user_id, name) VALUES ($1, $2, $3)
        ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name
        WHERE members.name <> excluded.name AND excluded.name <> ''""",
        (
            (header.guild_id, racer.user_id, racer.name)
            for racer in racers
            if racer.user_id and not racer.is_anonymous
        ),
    )


async def _earlier_bests_and_hidden(
    reader: Reader, header: RaceHeader
) -> tuple[dict[int, int], frozenset[int]]:
    rows = await reader.fetch(
        f"""SELECT mine.user_id, NOT ({IS_LISTED}), (
            SELECT MIN(other.time_ms) FROM results other
            WHERE other.guild_id = mine.guild_id AND other.mode = mine.mode
                AND other.difficulty = mine.difficulty AND other.user_id = mine.user_id
                AND other.race_id <> mine.race_id AND other.counted = 1 AND other.kind IN {RECORD_KINDS}
        )
        FROM results mine WHERE mine.race_id = $2 AND mine.user_id > 0""",
        header.guild_id,
        header.id,
    )
    bests = {user_id: time_ms for user_id, _, time_ms in rows if time_ms is not None}
    return bests, frozenset(user_id for user_id, hidden, _ in rows if hidden)


async def _server_best(reader: Reader, record: RaceRecord) -> Best | None:
    """Find the best time from other races. Of those that show alike, it is the one set first."""
    header = record.header
    times = f"""FROM results JOIN members USING (guild_id, user_id)
        WHERE guild_id = $1 AND mode = $2 AND difficulty = $3 AND race_id <> $4 AND kind IN {RECORD_KINDS}
            AND results.user_id IS NOT NULL AND time_ms IS NOT NULL AND counted = 1 AND {IS_LISTED}"""
    # Times that show alike are less than 10 ms apart, which keeps this to a few rows of the index.
    # Without the lower bound PostgreSQL expects a third of all rows, and starts a parallel worker.
    rows = await reader.fetch(
        f"""SELECT members.name, time_ms {times}
            AND time_ms BETWEEN 0 AND (SELECT time_ms + 9 {times} ORDER BY time_ms LIMIT 1)
        ORDER BY {shown_ms_sql("time_ms")}, race_id, place LIMIT 1""",
        header.guild_id,
        header.settings.mode,
        header.settings.difficulty,
        header.id,
    )
    return Best(*rows[0]) if rows else None
