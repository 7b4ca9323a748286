"""Bans. One passes titles on, but deletes nothing and changes no points, so lifting it undoes it."""

from bot.models.deliveries import Change
from bot.storage.database import Database, Reader
from bot.storage.rulings import queue_ruling
from bot.storage.seasons import pass_division_wins, place_again_with
from bot.storage.titles import pass_title
from game.modes import Kind


async def all_bans(reader: Reader) -> set[tuple[int, int]]:
    """Read every ban, as the ids of a server and a member."""
    return {
        (guild_id, user_id) for guild_id, user_id in await reader.fetch("SELECT guild_id, user_id FROM bans")
    }


async def set_banned(database: Database, guild_id: int, user_id: int, banned: bool) -> None:
    """Ban or unban a member, and move the titles and division wins that this affects."""
    change = (
        "INSERT INTO bans (guild_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        if banned
        else "DELETE FROM bans WHERE guild_id = $1 AND user_id = $2"
    )
    finals = f"SELECT race_id FROM results WHERE guild_id = $1 AND user_id = $2 AND kind = '{Kind.CUP_FINAL}'"
    async with database.transaction() as transaction:
        await transaction.execute(change, guild_id, user_id)
        await pass_division_wins(transaction, guild_id, user_id)
        if not banned:
            await place_again_with(transaction, guild_id, user_id)
        for (race_id,) in await transaction.fetch(finals, guild_id, user_id):
            if await pass_title(transaction, guild_id, race_id):
                await queue_ruling(database, transaction, race_id, Change.UPDATED)
