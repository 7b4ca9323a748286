"""Cups. Each write checks the cup's phase itself, as it may have moved on since the tap."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.models.anonymous import is_alias, name_of
from bot.models.cups import CupHeader, CupRecord
from bot.models.deliveries import Change, Topic
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.models.refusals import Declined, RefusalReason
from bot.models.times import shown_ms_sql
from bot.storage.chats import note_chat
from bot.storage.counting import COUNTED_CUP_WINS
from bot.storage.database import Database, Reader, Transaction, write
from bot.storage.deliveries import queue_change
from bot.storage.erasures import erased_since
from bot.storage.races import load_race
from bot.storage.titles import HAS_CHAMPION, banned_in
from game.cup import LAPSES_AFTER_S, MAX_ENTRANTS, MIN_ENTRANTS, Cup, CupPhase, CupRun
from game.modes import RaceSettings
from game.season import Turn

IS_UNDECIDED = f"is_over = 0 AND NOT {HAS_CHAMPION}"
WOULD_TAKE_A_TURN = """(starts_at IS NOT NULL
    OR NOT EXISTS (SELECT 1 FROM cup_schedules WHERE guild_id = cups.guild_id))"""
"""In the season, if the cup were won now. Where there is a schedule, only its cups do."""


class _Person(NamedTuple):
    user_id: int
    name: str
    is_host: int
    playing: int
    entered_by: int
    checked_in: int
    division: int | None


async def open_cup(
    database: Database,
    header: CupHeader,
    cup: Cup,
    host: Entrant,
    most: int | None = None,
    races_in: Sequence[int] = (),
) -> None:
    """Store a new cup with its host, unless the channel has one already.

    Raises Declined if the host has the `most` allowed open already, counting their cups and the channels that
    they have `races_in`.
    """
    async with database.transaction() as transaction:
        if await open_cup_id(transaction, header.channel_id):
            return
        if await erased_since(transaction, {host.user_id: header.id, header.location.id: header.id}):
            return
        owned = [*races_in, *await _hosted_in(transaction, host.user_id, at=cup.lapses_at - LAPSES_AFTER_S)]
        if most is not None and len(owned) >= most:
            raise Declined(RefusalReason.TOO_MANY_OPEN, most, owned)
        if not header.location.is_server:
            await note_chat(transaction, header.location.id)
        await insert_cup(transaction, header, cup)
        await enter_cup(transaction, header, host, header.id)
        await transaction.execute("UPDATE cup_entrants SET is_host = 1 WHERE cup_id = $1", header.id)


async def insert_cup(transaction: Transaction, header: CupHeader, cup: Cup) -> None:
    """Write a new cup's row, with no entrants."""
    await transaction.execute(
        """INSERT INTO cups (id, guild_id, channel_id, mode, difficulty, seed,
            rounds, phase, round, deadline, lapses_at, starts_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)""",
        header.id,
        header.location.id,
        header.channel_id,
        header.settings.mode,
        header.settings.difficulty,
        header.seed,
        cup.rounds,
        cup.phase.value,
        cup.round,
        cup.deadline,
        cup.lapses_at,
        cup.starts_at,
    )


async def open_cup_id(reader: Reader, channel_id: int) -> int | None:
    """Find the cup that is open in a channel."""
    rows = await reader.fetch("SELECT id FROM cups WHERE channel_id = $1 AND is_over = 0", channel_id)
    return rows[0][0] if rows else None


async def load_cup(reader: Reader, location: Location, cup_id: int) -> CupRecord | None:
    """Read a cup with its entrants, runs and final.

    Whoever is banned is neither named nor awaited in it, but their runs still count for the others.
    """
    cups = await reader.fetch(
        f"""SELECT channel_id, mode, difficulty, seed, rounds, phase, round, deadline, lapses_at, final_id,
            (SELECT user_id {COUNTED_CUP_WINS} AND race_id = cups.final_id), host_seen_at, message_id,
            contested, starts_at, called_at, season_turn, (SELECT counted FROM races WHERE id = final_id),
            CASE WHEN {HAS_CHAMPION} THEN season_turn IS NOT NULL ELSE {WOULD_TAKE_A_TURN} END
        FROM cups WHERE guild_id = $1 AND id = $2""",
        location.id,
        cup_id,
    )
    if not cups:
        return None
    channel_id, mode, difficulty, seed, rounds, phase, round, deadline, lapses_at, *rest, in_season = cups[0]
    final_id, champion_id, host_seen_at, message_id, contested, starts_at, called_at, turn, counts = rest
    # Runs first, so that each has its entrant even if someone enters between the two queries.
    runs = await _load_runs(reader, cup_id)
    everyone = await _load_people(reader, cup_id)
    banned = await banned_in(reader, location.id)
    people = [one for one in everyone if one.user_id not in banned]
    entered = {one.user_id for one in everyone}
    names = {one.user_id: name_of(one.user_id, one.name) for one in people}
    final = await load_race(reader, location.id, final_id) if final_id else None
    cup = Cup(
        rounds,
        deadline,
        CupPhase(phase),
        round,
        entrants=tuple(one.user_id for one in people if one.playing),
        checked_in=frozenset(one.user_id for one in people if one.checked_in),
        runs=tuple(run for run in runs if run.user_id in entered),
        first_deadline=lapses_at - LAPSES_AFTER_S,
        was_contested=bool(contested),
        host_id=next((one.user_id for one in people if one.is_host), None),
        starts_at=starts_at,
        called_at=called_at,
        divisions={one.user_id: one.division for one in everyone if one.division},
        banned=banned & entered,
        anonymous=frozenset(filter(is_alias, entered)),
    )
    return CupRecord(
        CupHeader(cup_id, location, channel_id, RaceSettings(mode, difficulty), seed),
        cup,
        names,
        cup.host_id,
        final_has_begun=final_id is not None,
        final=final and final.as_if_without(banned),
        final_as_raced=final,
        champion_id=champion_id,
        entered_by={one.user_id: one.entered_by for one in people},
        host_seen_at=host_seen_at,
        message_id=message_id,
        final_counts=bool(counts),
        in_season=bool(in_season),
        turn=Turn.numbered(turn) if turn else None,
    )


async def store_progress(database: Database, cup_id: int, before: Cup, after: Cup) -> None:
    """Store a cup's next phase or round, unless it has moved on from `before`."""
    async with database.transaction() as transaction:
        if await is_at(transaction, cup_id, before.phase, before.round):
            [(guild_id,)] = await transaction.fetch(
                """UPDATE cups SET phase = $2, round = $3, deadline = $4, is_over = $5, lapses_at = $6,
                called_at = $7, placed = 0
                WHERE id = $1 RETURNING guild_id""",
                cup_id,
                after.phase.value,
                after.round,
                after.deadline,
                int(after.phase.over),
                after.lapses_at,
                after.called_at,
            )
            if before.checked_in and not after.checked_in:
                await transaction.execute("UPDATE cup_entrants SET checked_in = 0 WHERE cup_id = $1", cup_id)
            if before.phase is CupPhase.DIVISIONS and after.phase is CupPhase.WON:
                await queue_change(database, transaction, guild_id, Topic.CUP, cup_id, Change.UPDATED)


async def cancel_cup(database: Database, cup_id: int, *, unless_contested: bool = False) -> None:
    """End a cup with no champion. Does nothing once it has one."""
    cancel = f"UPDATE cups SET phase = $2, is_over = 1 WHERE id = $1 AND {IS_UNDECIDED}"
    if unless_contested:
        cancel += " AND contested = 0"
    await write(database, cancel, cup_id, CupPhase.CANCELLED.value)


async def cancel_deserted_cups(transaction: Transaction, user_id: int) -> None:
    """Cancel each lobby in which this person is alone. Call it before their entries are deleted.

    A scheduled lobby is nobody's own, and waits for others.
    """
    await transaction.execute(
        """UPDATE cups SET phase = $3, is_over = 1
        WHERE phase = $2 AND starts_at IS NULL AND id IN (SELECT cup_id FROM cup_entrants WHERE user_id = $1)
            AND NOT EXISTS (SELECT 1 FROM cup_entrants WHERE cup_id = cups.id AND user_id <> $1)""",
        user_id,
        CupPhase.LOBBY.value,
        CupPhase.CANCELLED.value,
    )


async def note_host(database: Database, cup_id: int, user_id: int, at: int) -> None:
    """Make an entrant the host, and store when they were last there."""
    async with database.transaction() as transaction:
        await transaction.execute(
            "UPDATE cup_entrants SET is_host = CASE WHEN user_id = $2 THEN 1 ELSE 0 END WHERE cup_id = $1",
            cup_id,
            user_id,
        )
        await transaction.execute("UPDATE cups SET host_seen_at = $2 WHERE id = $1", cup_id, at)


async def note_message(database: Database, cup_id: int, message_id: int) -> None:
    """Store the id of a cup's public message."""
    await write(database, "UPDATE cups SET message_id = $2 WHERE id = $1", cup_id, message_id)


async def join_cup(database: Database, header: CupHeader, entrant: Entrant, interaction_id: int) -> None:
    """Enter someone in a cup, unless it is full."""
    async with database.transaction() as transaction:
        await enter_cup(transaction, header, entrant, interaction_id)


async def leave_cup(database: Database, cup_id: int, user_id: int) -> None:
    """Take someone out of a cup that is still in its lobby. A host stays its host."""
    async with database.transaction() as transaction:
        if await is_at(transaction, cup_id, CupPhase.LOBBY, 0):
            entrant = "cup_id = $1 AND user_id = $2"
            await transaction.execute(f"UPDATE cup_entrants SET playing = 0 WHERE {entrant}", cup_id, user_id)
            await transaction.execute(
                f"DELETE FROM cup_entrants WHERE {entrant} AND is_host = 0", cup_id, user_id
            )


async def check_in(database: Database, cup_id: int, user_id: int) -> None:
    """Store that an entrant is ready for the final."""
    await write(
        database, "UPDATE cup_entrants SET checked_in = 1 WHERE cup_id = $1 AND user_id = $2", cup_id, user_id
    )


async def _load_runs(reader: Reader, cup_id: int) -> list[CupRun]:
    """Read a cup's runs. A void run is done, with no time."""
    rows = await reader.fetch(
        f"""SELECT cup_runs.user_id, round, results.race_id IS NOT NULL,
            CASE WHEN counted = 1 THEN {shown_ms_sql("time_ms")} END, held_ms IS NOT NULL
        FROM cup_runs LEFT JOIN results ON results.race_id = cup_runs.race_id WHERE cup_id = $1""",
        cup_id,
    )
    return [CupRun(user, round, bool(done), time_ms, bool(held)) for user, round, done, time_ms, held in rows]


async def _load_people(reader: Reader, cup_id: int) -> list[_Person]:
    rows = await reader.fetch(
        f"SELECT {', '.join(_Person._fields)} FROM cup_entrants WHERE cup_id = $1 ORDER BY entered_by", cup_id
    )
    return [_Person(*row) for row in rows]


async def is_contested(reader: Reader, cup_id: int) -> bool:
    """Tell whether enough people have finished a run for the cup to have a champion."""
    query = f"""SELECT 1 FROM cups WHERE id = $1 AND (contested = 1 OR {MIN_ENTRANTS} <= (
        SELECT COUNT(DISTINCT cup_runs.user_id) FROM cup_runs JOIN results USING (race_id)
        WHERE cup_id = $1 AND counted = 1 AND place > 0
    ))"""
    return bool(await reader.fetch(query, cup_id))


async def _hosted_in(reader: Reader, user_id: int, at: int) -> list[int]:
    cups = await reader.fetch(
        """SELECT channel_id FROM cup_entrants JOIN cups ON id = cup_id
        WHERE user_id = $1 AND is_host = 1 AND is_over = 0 AND lapses_at > $2""",
        user_id,
        at,
    )
    return [channel_id for (channel_id,) in cups]


async def is_at(reader: Reader, cup_id: int, phase: CupPhase, round: int) -> bool:
    """Tell whether a cup is still in this phase and round."""
    query = "SELECT 1 FROM cups WHERE id = $1 AND phase = $2 AND round = $3"
    return bool(await reader.fetch(query, cup_id, phase.value, round))


async def enter_cup(
    transaction: Transaction, header: CupHeader, entrant: Entrant, interaction_id: int
) -> bool:
    """Add an entrant. False if there is no room, or they have deleted their data since the tap."""
    if await erased_since(transaction, {entrant.user_id: interaction_id}):
        return False
    return bool(
        await transaction.fetch(
            f"""INSERT INTO cup_entrants (cup_id, user_id, guild_id, name, entered_by)
            SELECT id, $2, guild_id, $3, $4 FROM cups WHERE id = $1 AND is_over = 0 AND {MAX_ENTRANTS} > (
                SELECT COUNT(*) FROM cup_entrants WHERE cup_id = $1 AND playing = 1 AND user_id <> $2
            )
            ON CONFLICT (cup_id, user_id) DO UPDATE SET name = excluded.name, playing = 1 RETURNING 1""",
            header.id,
            entrant.user_id,
            entrant.name,
            interaction_id,
        )
    )
