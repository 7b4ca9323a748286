"""Each person's level against the rival, in each location and mode."""

from bot.storage.counting import LOST_TO_AGENT, RESULT_COUNTS
from bot.storage.database import Reader, Transaction, Value
from game.ladder import Rung, level_of
from game.modes import Kind

_HISTORY = "FROM level_changes WHERE guild_id = $1 AND user_id = $2 AND mode = $3"


async def rival_level(reader: Reader, location_id: int, user_id: int, mode: str) -> int:
    """Read the level at which a person races the rival in a mode."""
    return (await _current_rung(reader, location_id, user_id, mode)).level


async def rival_levels(reader: Reader, location_id: int, user_id: int) -> dict[str, int]:
    """Read a person's level in each mode in which they have beaten the rival or lost to it."""
    rows = await reader.fetch(
        """SELECT mode, level FROM level_changes WHERE guild_id = $1 AND user_id = $2 AND (mode, turn) IN (
            SELECT mode, MAX(turn) FROM level_changes
            WHERE guild_id = $1 AND user_id = $2 AND counted = 1 GROUP BY mode
        )""",
        location_id,
        user_id,
    )
    return {mode: int(level) for mode, level in rows}


async def _current_rung(reader: Reader, location_id: int, user_id: int, mode: str) -> Rung:
    rows = await reader.fetch(
        f"SELECT level, moves {_HISTORY} AND counted = 1 ORDER BY turn DESC LIMIT 1",
        location_id,
        user_id,
        mode,
    )
    return Rung(*rows[0]) if rows else Rung()


async def move_levels(transaction: Transaction, race_id: int) -> dict[int, tuple[int, int]]:
    """Move each person whom a stored race has newly decided for or against, and nobody twice.

    Returns the level before and after for every seat that is decided so far.
    """
    decided = await transaction.fetch(
        f"""SELECT guild_id, user_id, mode, seat, started_at, difficulty, beat_agent FROM results
        WHERE race_id = $1 AND kind = $2 AND user_id > 0 AND {RESULT_COUNTS}
            AND (beat_agent = 1 OR {LOST_TO_AGENT})
            AND seat NOT IN (SELECT seat FROM level_changes WHERE race_id = $1)""",
        race_id,
        Kind.RIVAL.value,
    )
    for location_id, user_id, mode, seat, started_at, difficulty, won in decided:
        if (raced_level := level_of(difficulty)) is None:
            raise ValueError(f"A race against the rival needs a level, not {difficulty!r}.")
        before = await _current_rung(transaction, location_id, user_id, mode)
        after = before.after(raced_level, bool(won))
        await transaction.execute(
            f"""INSERT INTO level_changes
                (guild_id, user_id, mode, race_id, seat, started_at, raced_level, won,
                old_level, level, moves, turn)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8,
                $9, $10, $11, (SELECT COALESCE(MAX(turn), 0) + 1 {_HISTORY}))""",
            location_id,
            user_id,
            mode,
            race_id,
            seat,
            started_at,
            raced_level,
            won,
            before.level,
            after.level,
            after.moves,
        )
    return await level_changes(transaction, race_id)


async def level_changes(reader: Reader, race_id: int) -> dict[int, tuple[int, int]]:
    """Read each seat's level before and after a race. A void race has none."""
    rows = await reader.fetch(
        "SELECT seat, old_level, level FROM level_changes WHERE race_id = $1 AND counted = 1", race_id
    )
    return {seat: (old_level, level) for seat, old_level, level in rows}


async def climb_again_from(transaction: Transaction, race_id: int) -> None:
    """Work out its racers' levels anew, after this race has begun or ceased to count."""
    racers = await transaction.fetch(
        "SELECT guild_id, user_id, mode, turn FROM level_changes WHERE race_id = $1", race_id
    )
    for location_id, user_id, mode, turn in racers:
        await _climb_again(transaction, location_id, user_id, mode, turn)
    await move_levels(transaction, race_id)  # it may have been void when it was decided


async def _climb_again(
    transaction: Transaction, location_id: int, user_id: int, mode: str, turn: int
) -> None:
    earlier = await transaction.fetch(
        f"SELECT level, moves {_HISTORY} AND counted = 1 AND turn < $4 ORDER BY turn DESC LIMIT 1",
        location_id,
        user_id,
        mode,
        turn,
    )
    later = await transaction.fetch(
        f"SELECT race_id, seat, raced_level, won {_HISTORY} AND counted = 1 AND turn >= $4 ORDER BY turn",
        location_id,
        user_id,
        mode,
        turn,
    )
    rung = Rung(*earlier[0]) if earlier else Rung()
    updates: list[tuple[Value, ...]] = []
    for race_id, seat, raced_level, won in later:
        before = rung
        rung = rung.after(raced_level, bool(won))
        updates.append((race_id, seat, before.level, rung.level, rung.moves))
    await transaction.execute_many(
        "UPDATE level_changes SET old_level = $3, level = $4, moves = $5 WHERE race_id = $1 AND seat = $2",
        updates,
    )
