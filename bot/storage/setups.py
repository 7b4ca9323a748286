"""Each server's defaults, morning post and champion's role."""

import secrets
from datetime import date

from bot.models.setup import NO_CHANNEL, ChampionRole, Defaults, MorningPost, RoleGrant, Schedule
from bot.storage.database import Database, Reader, Row, write
from bot.storage.erasures import erased_since

_POSTS = """SELECT guild_id, channel_id, hour, time_zone, due_at, last_day, first_try_at, refusal
    FROM morning_posts"""
_IS_RUNNING = f"channel_id <> {NO_CHANNEL} AND refusal IS NULL"
_IS_GRANT = "guild_id = $1 AND role_id = $2 AND user_id = $3"


async def all_defaults(reader: Reader) -> dict[int, Defaults]:
    rows = await reader.fetch("SELECT guild_id, difficulty, mode, language FROM server_defaults")
    return {guild_id: Defaults(*chosen) for guild_id, *chosen in rows}


async def save_defaults(database: Database, guild_id: int, defaults: Defaults) -> None:
    sql = """INSERT INTO server_defaults (guild_id, difficulty, mode, language) VALUES ($1, $2, $3, $4)
        ON CONFLICT (guild_id) DO UPDATE SET
        difficulty = excluded.difficulty, mode = excluded.mode, language = excluded.language"""
    await write(database, sql, guild_id, defaults.difficulty, defaults.mode, defaults.language)


def _post(row: Row) -> MorningPost:
    guild_id, channel_id, hour, time_zone, due_at, last_day, first_try_at, refusal = row
    day = date.fromordinal(last_day)
    return MorningPost(guild_id, channel_id, Schedule(hour, time_zone), due_at, day, first_try_at, refusal)


async def morning_post(reader: Reader, guild_id: int) -> MorningPost | None:
    post = await post_on_or_off(reader, guild_id)
    return post if post and post.is_on else None


async def post_on_or_off(reader: Reader, guild_id: int) -> MorningPost | None:
    rows = await reader.fetch(f"{_POSTS} WHERE guild_id = $1", guild_id)
    return _post(rows[0]) if rows else None


async def any_post_is_running(reader: Reader) -> bool:
    return bool(await reader.fetch(f"SELECT 1 FROM morning_posts WHERE {_IS_RUNNING} LIMIT 1"))


async def posts_due_by(reader: Reader, at: int) -> list[MorningPost]:
    """Earliest first, without those that are off or that a refusal has paused."""
    rows = await reader.fetch(f"{_POSTS} WHERE due_at <= $1 AND {_IS_RUNNING} ORDER BY due_at", at)
    return [_post(row) for row in rows]


async def posts_due_after(reader: Reader, at: int) -> list[MorningPost]:
    return [_post(row) for row in await reader.fetch(f"{_POSTS} WHERE due_at > $1 AND {_IS_RUNNING}", at)]


async def schedule_post(
    database: Database, guild_id: int, channel_id: int, schedule: Schedule, due_at: int
) -> None:
    """Also ends a pause, and the claim of a try that is under way."""
    sql = """INSERT INTO morning_posts (guild_id, channel_id, hour, time_zone, due_at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT (guild_id) DO UPDATE SET
        channel_id = excluded.channel_id, hour = excluded.hour, time_zone = excluded.time_zone,
        due_at = excluded.due_at, claim = 0, refusal = NULL"""
    await write(database, sql, guild_id, channel_id, schedule.hour, schedule.time_zone, due_at)


async def stop_post(database: Database, guild_id: int) -> None:
    """The row stays, so that turning the post on again does not repeat today's."""
    sql = "UPDATE morning_posts SET channel_id = $2 WHERE guild_id = $1"
    await write(database, sql, guild_id, NO_CHANNEL)


async def claim_post(database: Database, seen: MorningPost, claimed: MorningPost) -> int | None:
    """Gives the claim's number, or None if the post has changed since it was `seen`."""
    claim = secrets.randbelow(2**62) + 1
    async with database.transaction() as transaction:
        # One statement decides, so two processes cannot both win.
        won = await transaction.fetch(
            """UPDATE morning_posts SET claim = $5, due_at = $6, last_day = $7, first_try_at = $8
            WHERE guild_id = $1 AND channel_id = $2 AND due_at = $3 AND last_day = $4 AND refusal IS NULL
            RETURNING 1""",
            seen.guild_id,
            seen.channel_id,
            seen.due_at,
            seen.last_day.toordinal(),
            claim,
            claimed.due_at,
            claimed.last_day.toordinal(),
            claimed.first_try_at,
        )
    return claim if won else None


async def settle_post(database: Database, claim: int, post: MorningPost) -> None:
    """Stores how a try ended, unless a moderator or a later try has taken over."""
    sql = """UPDATE morning_posts SET due_at = $3, last_day = $4, first_try_at = $5, refusal = $6
        WHERE guild_id = $1 AND claim = $2"""
    outcome = post.due_at, post.last_day.toordinal(), post.first_try_at, post.refusal
    await write(database, sql, post.guild_id, claim, *outcome)


async def champion_role(reader: Reader, guild_id: int) -> ChampionRole | None:
    rows = await reader.fetch("SELECT role_id, refusal FROM champion_roles WHERE guild_id = $1", guild_id)
    return ChampionRole(*rows[0]) if rows else None


async def save_champion_role(database: Database, guild_id: int, role_id: int) -> None:
    """Also ends a pause."""
    sql = """INSERT INTO champion_roles (guild_id, role_id) VALUES ($1, $2)
        ON CONFLICT (guild_id) DO UPDATE SET role_id = excluded.role_id, refusal = NULL"""
    await write(database, sql, guild_id, role_id)


async def pause_champion_role(database: Database, guild_id: int, role_id: int, refusal: int) -> None:
    sql = "UPDATE champion_roles SET refusal = $3 WHERE guild_id = $1 AND role_id = $2"
    await write(database, sql, guild_id, role_id, refusal)


async def stop_champion_role(database: Database, guild_id: int) -> None:
    await write(database, "DELETE FROM champion_roles WHERE guild_id = $1", guild_id)


async def servers_with_roles(reader: Reader) -> list[int]:
    rows = await reader.fetch("SELECT guild_id FROM champion_roles UNION SELECT guild_id FROM role_holders")
    return [guild_id for (guild_id,) in rows]


async def grants_in(reader: Reader, guild_id: int) -> dict[RoleGrant, bool]:
    """Read a server's grants, each with whether Discord has confirmed it."""
    rows = await reader.fetch(
        "SELECT role_id, user_id, settled FROM role_holders WHERE guild_id = $1", guild_id
    )
    return {RoleGrant(guild_id, role_id, user_id): bool(settled) for role_id, user_id, settled in rows}


async def grants_of(reader: Reader, user_id: int) -> list[RoleGrant]:
    """Read a person's grants in all servers."""
    rows = await reader.fetch("SELECT guild_id, role_id FROM role_holders WHERE user_id = $1", user_id)
    return [RoleGrant(guild_id, role_id, user_id) for guild_id, role_id in rows]


async def note_grant(database: Database, grant: RoleGrant) -> bool:
    """Store a grant as unconfirmed, before Discord is asked to give or take the role.

    Returns False, with nothing stored, if the person has deleted their data since they last won a cup.
    """
    async with database.transaction() as transaction:
        won = "SELECT MAX(race_id) FROM cup_wins WHERE user_id = $1"
        [(final_id,)] = await transaction.fetch(won, grant.user_id)
        if await erased_since(transaction, {grant.user_id: final_id or 0}):
            return False
        await transaction.execute(
            """INSERT INTO role_holders (guild_id, role_id, user_id) VALUES ($1, $2, $3)
            ON CONFLICT (guild_id, role_id, user_id) DO UPDATE SET settled = 0""",
            *grant,
        )
    return True


async def confirm_grant(database: Database, grant: RoleGrant) -> bool:
    """Store that Discord has given the role. False if the grant has gone with its holder's data."""
    async with database.transaction() as transaction:
        settle = f"UPDATE role_holders SET settled = 1 WHERE {_IS_GRANT} RETURNING 1"
        return bool(await transaction.fetch(settle, *grant))


async def forget_grant(database: Database, grant: RoleGrant) -> None:
    """Delete a grant whose role has been taken back, or never can be."""
    await write(database, f"DELETE FROM role_holders WHERE {_IS_GRANT}", *grant)
