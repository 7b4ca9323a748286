"""What moderators can change. They reach only their own server's rows."""

from collections.abc import Awaitable, Callable

from bot.models.anonymous import name_of
from bot.models.deliveries import Change, Topic
from bot.models.refusals import Declined, RefusalReason
from bot.models.results import RaceSummary, Winner
from bot.storage.batches import change_rows, delete_cup, delete_races
from bot.storage.challenges import remove_challenges_in
from bot.storage.counting import PRIVATE_KINDS
from bot.storage.database import Database, Reader, Transaction, write
from bot.storage.deliveries import queue_change
from bot.storage.erasures import mark_erased
from bot.storage.held_runs import HAS_HELD_RUN, restore_held_runs
from bot.storage.ladder import climb_again_from
from bot.storage.ratings import rate_again_from, rated_since
from bot.storage.rulings import queue_ruling
from bot.storage.titles import outdate_places
from bot.tasks import unix_now
from game.cup import CupPhase
from game.daily import day_of
from game.modes import Kind, RaceSettings

MAX_LATER_RACES = 1000
"""Voiding a race rates the later ones again, and the process's other saves wait for that."""
_LISTED = f"(kind NOT IN {PRIVATE_KINDS} OR counted = 0)"
"""Private runs are many, so a moderator picks one that counts by its member."""
_RESTORES_HELD_RUN = f"""{HAS_HELD_RUN} AND (counted = 1 OR NOT EXISTS (
    SELECT 1 FROM results WHERE race_id = races.id AND user_id IS NOT NULL AND held_ms IS NULL
))"""
"""Whether restoring a race counts a held run. Where others raced too, undoing a void leaves it held."""
_IS_VOID_OR_HELD = f"""id IN (
    SELECT id FROM races WHERE guild_id = $1 AND counted = 0
    UNION SELECT id FROM races WHERE {HAS_HELD_RUN}
)"""
"""With an OR, all of the server's races would be read."""


async def latest_race(reader: Reader, guild_id: int, counted: bool) -> int | None:
    """Find the newest race that counts, or the void race that was voided last."""
    order = "id DESC" if counted else "void_turn DESC, id DESC"
    rows = await reader.fetch(
        f"SELECT id FROM races WHERE guild_id = $1 AND counted = $2 AND {_LISTED} ORDER BY {order} LIMIT 1",
        guild_id,
        int(counted),
    )
    return rows[0][0] if rows else None


async def latest_held_race(reader: Reader, guild_id: int) -> int | None:
    """Find the newest race that has a run too quick to count."""
    query = "SELECT MAX(race_id) FROM results WHERE guild_id = $1 AND held_ms IS NOT NULL"
    [(race_id,)] = await reader.fetch(query, guild_id)
    return int(race_id) if race_id else None


async def recent_races(reader: Reader, guild_id: int, counted: bool, limit: int) -> list[RaceSummary]:
    """List races newest first, without the private runs that count. A race with a held run is on both lists.

    Each goes by its winner, or by its held runner if picking it would count that run.
    """
    wanted = f"counted = 1 AND {_LISTED}" if counted else _IS_VOID_OR_HELD
    by_held_run = "FALSE" if counted else _RESTORES_HELD_RUN
    rows = await reader.fetch(
        f"""SELECT id, recent.kind, recent.mode, recent.difficulty, recent.started_at, seat, name,
            COALESCE(time_ms, held_ms), held_ms IS NOT NULL, score, user_id
        FROM (
            SELECT id, kind, mode, difficulty, started_at, {by_held_run} AS by_held_run FROM races
            WHERE guild_id = $1 AND {wanted} ORDER BY id DESC LIMIT $2
        ) recent
        LEFT JOIN results ON race_id = id
            AND seat = (
                SELECT MIN(seat) FROM results
                WHERE race_id = id AND CASE WHEN by_held_run THEN held_ms IS NOT NULL ELSE place = 1 END
            )
        ORDER BY id DESC""",
        guild_id,
        limit,
    )
    return [
        RaceSummary(
            race_id,
            RaceSettings(mode, difficulty, kind=Kind(kind)),
            started_at,
            None if seat is None else Winner(seat, name_of(user_id, name), time_ms, bool(held), score),
        )
        for race_id, kind, mode, difficulty, started_at, seat, name, time_ms, held, score, user_id in rows
    ]


async def latest_daily(reader: Reader, guild_id: int, user_id: int) -> int | None:
    """Find a member's latest daily attempt that is over."""
    rows = await reader.fetch(
        """SELECT race_id FROM daily_attempts WHERE guild_id = $1 AND user_id = $2 AND closed = 1
        ORDER BY day DESC LIMIT 1""",
        guild_id,
        user_id,
    )
    return rows[0][0] if rows else None


async def set_counted(database: Database, guild_id: int, race_id: int, counted: bool) -> bool:
    """Void or restore a race, or its held runs.

    Returns whether that changed anything, or raises Declined if the race is too old.
    """
    async with database.transaction() as transaction:
        query = f"SELECT counted, {_RESTORES_HELD_RUN}, event_id FROM races WHERE guild_id = $1 AND id = $2"
        if not (found := await transaction.fetch(query, guild_id, race_id)):
            return False
        [(was_counted, has_run_to_restore, event_id)] = found
        restores_run = counted and has_run_to_restore
        if was_counted == counted and not restores_run:
            return False
        if await rated_since(transaction, guild_id, race_id, MAX_LATER_RACES + 1) > MAX_LATER_RACES:
            raise Declined(
                RefusalReason.TOO_OLD_TO_RESTORE if counted else RefusalReason.TOO_OLD_TO_VOID,
                MAX_LATER_RACES,
            )
        if was_counted != counted:
            await _count(transaction, guild_id, race_id, counted)
        if restores_run:
            await restore_held_runs(transaction, guild_id, race_id)
        await outdate_places(transaction, event_id)
        await queue_ruling(database, transaction, race_id, Change.RESTORED if counted else Change.VOIDED)
    return True


async def _count(transaction: Transaction, guild_id: int, race_id: int, counted: bool) -> None:
    await transaction.execute(
        """UPDATE races SET counted = $3, void_turn = CASE WHEN $3 = 1 THEN 0 ELSE (
            SELECT COALESCE(MAX(void_turn), 0) + 1 FROM races WHERE guild_id = $1 AND counted = 0
        ) END WHERE guild_id = $1 AND id = $2""",
        guild_id,
        race_id,
        int(counted),
    )
    # These name no server, or SQLite would look through all of that server's rows for the race.
    for change in (
        "results SET counted = $2 WHERE race_id = $1 AND held_ms IS NULL",
        "rating_changes SET counted = $2 WHERE race_id = $1",
        "level_changes SET counted = $2 WHERE race_id = $1",
        """daily_attempts SET counted = $2
        WHERE race_id = $1 AND user_id IN (SELECT user_id FROM results WHERE race_id = $1)""",
    ):
        await transaction.execute(f"UPDATE {change}", race_id, int(counted))
    await rate_again_from(transaction, guild_id, race_id)
    await climb_again_from(transaction, race_id)


async def hide_member(database: Database, guild_id: int, user_id: int, name: str) -> None:
    """Keep a member off the server's leaderboards."""
    await write(
        database,
        """INSERT INTO members (guild_id, user_id, name, hidden) VALUES ($1, $2, $3, 1)
        ON CONFLICT (guild_id, user_id) DO UPDATE SET hidden = 1""",
        guild_id,
        user_id,
        name,
    )


async def unhide_member(database: Database, guild_id: int, user_id: int) -> None:
    """Show a member on the leaderboards again.

    Someone of whom a deletion or a reset has left only the hiding is forgotten.
    """
    member = "guild_id = $1 AND user_id = $2"
    async with database.transaction() as transaction:
        await transaction.execute(f"UPDATE members SET hidden = 0 WHERE {member}", guild_id, user_id)
        await transaction.execute(
            f"""DELETE FROM members WHERE {member} AND name = ''
                AND NOT EXISTS (SELECT 1 FROM results WHERE {member})""",
            guild_id,
            user_id,
        )


async def reset_leaderboards(
    database: Database,
    guild_id: int,
    as_of: int,
    before_deleting: Callable[[int], Awaitable[None]] | None = None,
) -> None:
    """Delete a server's results. `before_deleting` is given its id once no open race can add to them.

    Daily attempts stay, uncounted, so that people keep their streaks and get no second try.
    Hidden members stay hidden, without a name. If this is interrupted, calling it again does the rest.
    Nothing that opened by the interaction `as_of` is stored again.
    """
    async with database.transaction() as transaction:
        await mark_erased(transaction, guild_id, as_of, day_of(unix_now()))
        await queue_change(database, transaction, guild_id, Topic.SERVER, guild_id, Change.RESET)
    if before_deleting:
        await before_deleting(guild_id)
    await _delete_played_cups(database, guild_id)
    await remove_challenges_in(database, guild_id)
    await delete_races(database, guild_id)
    await change_rows(
        database,
        guild_id,
        "SELECT user_id, day FROM daily_attempts WHERE guild_id = $1 AND closed = 1 AND counted = 1",
        "UPDATE daily_attempts SET counted = 0 WHERE user_id = $1 AND day = $2",
    )
    # Someone who has finished a race in the meantime needs their name.
    without_results = """SELECT guild_id, user_id FROM members WHERE guild_id = $1
        AND NOT EXISTS (SELECT 1 FROM results WHERE guild_id = $1 AND user_id = members.user_id)"""
    await change_rows(
        database,
        guild_id,
        f"{without_results} AND hidden = 0",
        "DELETE FROM members WHERE guild_id = $1 AND user_id = $2",
    )
    await change_rows(
        database,
        guild_id,
        f"{without_results} AND hidden = 1 AND name <> ''",
        "UPDATE members SET name = '' WHERE guild_id = $1 AND user_id = $2",
    )
    await database.erase_remnants()


async def _delete_played_cups(database: Database, guild_id: int) -> None:
    """Delete a server's cups.

    A scheduled lobby stays with its entrants, as it holds no result and would not open again.
    """
    cups = await database.fetch(
        "SELECT id FROM cups WHERE guild_id = $1 AND (starts_at IS NULL OR phase <> $2)",
        guild_id,
        CupPhase.LOBBY.value,
    )
    for (cup_id,) in cups:
        await delete_cup(database, cup_id)
