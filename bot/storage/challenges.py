"""Challenges. Their runs are stored as races, so a void or a hiding needs no code here."""

import json
from collections.abc import Collection

from bot.models.challenges import (
    LAPSES_AFTER_DAYS,
    MOST_PER_LOCATION,
    MOST_PER_PERSON,
    NO_AUTHOR,
    Challenge,
    ChallengeCard,
)
from bot.models.locations import Location
from bot.models.refusals import Declined, RefusalReason
from bot.models.results import RaceRecord, SaveResult
from bot.storage.challenge_times import card_of
from bot.storage.chats import note_chat
from bot.storage.counting import IS_LISTED
from bot.storage.database import Database, Reader, Transaction
from bot.storage.erasures import erased_since
from bot.storage.races import decode_inputs, write_race
from game.course import Controls
from game.daily import SECONDS_PER_DAY
from game.modes import Kind, RaceSettings

_LAPSES_AFTER_S = LAPSES_AFTER_DAYS * SECONDS_PER_DAY
_FIRST_TRY = "INSERT INTO first_tries (challenge_id, guild_id, user_id, race_id)"


class TooManyOwn(Exception):
    """Someone has as many challenges as one person may."""

    def __init__(self, idlest_id: int) -> None:
        self.idlest_id = idlest_id


async def add_challenge(database: Database, challenge: Challenge, now: int) -> int:
    """Store a challenge, and return its id or that of the one that its race has already.

    Raises TooManyOwn or Declined. It stores nothing if its author or its location has been erased since the
    command.
    """
    location = challenge.location
    async with database.transaction() as transaction:
        if await erased_since(transaction, {challenge.author_id: challenge.id, location.id: challenge.id}):
            return challenge.id
        unlapsed = """SELECT id, user_id, from_race FROM challenges WHERE guild_id = $1 AND played_at > $2
            ORDER BY played_at"""
        existing = await transaction.fetch(unlapsed, location.id, now - _LAPSES_AFTER_S)
        if same := [int(one) for one, _, race_id in existing if race_id and race_id == challenge.from_race]:
            return same[0]
        own = [one for one, user_id, _ in existing if user_id == challenge.author_id]
        if len(own) >= MOST_PER_PERSON:
            raise TooManyOwn(idlest_id=own[0])
        if len(existing) >= MOST_PER_LOCATION:
            raise Declined(RefusalReason.TOO_MANY_CHALLENGES, MOST_PER_LOCATION)
        if not location.is_server:
            await note_chat(transaction, location.id)
        await transaction.execute(
            """INSERT INTO challenges (id, guild_id, user_id, name, mode, controls, seed, layout,
                from_race, from_file, agent_inputs, played_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)""",
            challenge.id,
            location.id,
            challenge.author_id,
            challenge.author,
            challenge.settings.mode,
            challenge.settings.controls.value,
            challenge.seed,
            challenge.layout,
            challenge.from_race,
            int(challenge.from_file),
            json.dumps(challenge.agent_inputs),
            now,
        )
        if challenge.from_race:
            # This names no server, or SQLite would look through all of that server's results for the race.
            await transaction.execute(
                f"""{_FIRST_TRY} SELECT $1, guild_id, user_id, race_id FROM results
                WHERE race_id = $2 AND user_id > 0""",
                challenge.id,
                challenge.from_race,
            )
            await _note_times(transaction, challenge.id, challenge.from_race)
        if challenge.from_file:
            await transaction.execute(
                f"{_FIRST_TRY} VALUES ($1, $2, $3, 0)", challenge.id, location.id, challenge.author_id
            )
    return challenge.id


async def load_challenge(
    reader: Reader, location: Location, challenge_id: int, now: int, also_of: Collection[int] = ()
) -> ChallengeCard | None:
    """Read a challenge with the times of its leaders, and of the people `also_of`.

    None if it has been removed or has lapsed.
    """
    rows = await reader.fetch(
        f"""SELECT user_id, CASE WHEN {IS_LISTED} THEN name ELSE '' END,
            mode, controls, seed, layout, from_race, from_file, agent_inputs
        FROM challenges WHERE guild_id = $1 AND id = $2 AND played_at > $3""",
        location.id,
        challenge_id,
        now - _LAPSES_AFTER_S,
    )
    if not rows:
        return None
    author_id, author, mode, controls, seed, layout, from_race, from_file, inputs = rows[0]
    settings = RaceSettings(mode, controls=Controls(controls), kind=Kind.CHALLENGE)
    course = settings, seed, layout, from_race, bool(from_file), decode_inputs(inputs)
    return await card_of(reader, Challenge(challenge_id, location, author_id, author, *course), also_of)


async def begin_try(database: Database, challenge_id: int, user_id: int, race_id: int, now: int) -> None:
    """Note that someone is seeing the course, so that a run which is never stored is a first try too."""
    async with database.transaction() as transaction:
        await transaction.execute("UPDATE challenges SET played_at = $2 WHERE id = $1", challenge_id, now)
        await _note_try(transaction, challenge_id, user_id, race_id)


async def save_try(database: Database, record: RaceRecord) -> SaveResult:
    """Save a run without its ghost, who is someone else. Nothing is stored if the challenge has gone."""
    challenge_id = record.header.event_id or 0
    async with database.transaction() as transaction:
        if not await transaction.fetch("SELECT 1 FROM challenges WHERE id = $1", challenge_id):
            return SaveResult()
        save_result = await write_race(transaction, record.as_if_without({None}))
        for racer in record.racers:
            if racer.user_id:
                await _note_try(transaction, challenge_id, racer.user_id, record.header.id)
        await _note_times(transaction, challenge_id, record.header.id)
        return save_result


async def _note_try(transaction: Transaction, challenge_id: int, user_id: int, race_id: int) -> None:
    """Store a person's first try.

    The earliest run is the first try, in whichever order a locked database lets them through.
    """
    if not await erased_since(transaction, {user_id: race_id}):
        await transaction.execute(
            f"""{_FIRST_TRY} SELECT id, guild_id, $2, $3 FROM challenges WHERE id = $1
            ON CONFLICT (challenge_id, user_id) DO UPDATE SET race_id = excluded.race_id
            WHERE excluded.race_id < first_tries.race_id""",
            challenge_id,
            user_id,
            race_id,
        )


async def _note_times(transaction: Transaction, challenge_id: int, race_id: int) -> None:
    """List a race's finishes, held ones too, as a moderator may restore those."""
    await transaction.execute(
        """INSERT INTO challenge_times (race_id, user_id, challenge_id, guild_id, seat, run_ms)
        SELECT race_id, user_id, $1, guild_id, seat, COALESCE(time_ms, held_ms) - start_ms FROM results
        WHERE race_id = $2 AND user_id > 0 AND COALESCE(time_ms, held_ms) IS NOT NULL
        ON CONFLICT DO NOTHING""",
        challenge_id,
        race_id,
    )


async def latest_try(reader: Reader, guild_id: int, user_id: int, counted: bool) -> int | None:
    """Find a person's quickest finish that counts, or does not, on the challenge they last ran."""
    own = f"""FROM results JOIN races ON id = race_id
        WHERE results.guild_id = $1 AND user_id = $2 AND results.kind = '{Kind.CHALLENGE}'"""
    rows = await reader.fetch(
        f"""SELECT race_id {own} AND results.counted = $3 AND COALESCE(time_ms, held_ms) > 0
            AND event_id = (SELECT event_id {own} ORDER BY race_id DESC LIMIT 1)
        ORDER BY COALESCE(time_ms, held_ms) LIMIT 1""",
        guild_id,
        user_id,
        int(counted),
    )
    return rows[0][0] if rows else None


async def remove_challenge(database: Database, challenge_id: int) -> None:
    """Delete a challenge and its runs."""
    async with database.transaction() as transaction:
        await _remove(transaction, "id = $1", challenge_id)


async def outlasts_author(reader: Reader, challenge_id: int) -> bool:
    """Whether a challenge stays when its author gives it up: a generated one that someone else has run."""
    rows = await reader.fetch(
        """SELECT 1 FROM challenges JOIN first_tries ON challenge_id = id
        WHERE id = $1 AND from_file = 0 AND first_tries.user_id <> challenges.user_id
            AND race_id <> COALESCE(from_race, 0) LIMIT 1""",
        challenge_id,
    )
    return bool(rows)


async def give_up_challenge(database: Database, challenge_id: int) -> bool:
    """Remove a challenge for its author, or only their name from it. Tell whether it stays."""
    async with database.transaction() as transaction:
        stays = await outlasts_author(transaction, challenge_id)
        if stays:
            await _disown(transaction, "id = $1", challenge_id)
        else:
            await _remove(transaction, "id = $1", challenge_id)
    return stays


async def remove_challenges_by(transaction: Transaction, user_id: int) -> None:
    """Take a person's challenges away from them, when they delete their data.

    An uploaded course is its author's own work, and goes; a generated one stays.
    """
    await _remove(transaction, "user_id = $1 AND from_file = 1", user_id)
    await _disown(transaction, "user_id = $1", user_id)


async def remove_challenges_in(database: Database, guild_id: int) -> None:
    """Delete all of a location's challenges."""
    await _remove_each(database, "guild_id = $1", guild_id)


async def remove_lapsed_challenges(database: Database, now: int) -> None:
    """Delete the challenges that nobody has run for too long."""
    await _remove_each(database, "played_at <= $1", now - _LAPSES_AFTER_S)


async def _remove_each(database: Database, condition: str, value: int) -> None:
    for (challenge_id,) in await database.fetch(f"SELECT id FROM challenges WHERE {condition}", value):
        await remove_challenge(database, challenge_id)


async def _disown(transaction: Transaction, condition: str, value: int) -> None:
    await transaction.execute(
        f"UPDATE challenges SET user_id = {NO_AUTHOR}, name = '' WHERE {condition}", value
    )


async def _remove(transaction: Transaction, condition: str, value: int) -> None:
    """Delete challenges with their runs, which hold the course too."""
    chosen = f"FROM challenges WHERE {condition}"
    await transaction.execute(
        f"""UPDATE idle_messages SET is_due = 1
        WHERE (guild_id, subject_id) IN (SELECT guild_id, id {chosen})""",
        value,
    )
    await transaction.execute(f"DELETE FROM races WHERE event_id IN (SELECT id {chosen})", value)
    await transaction.execute(f"DELETE {chosen}", value)
