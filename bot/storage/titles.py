"""Keeps a cup's title and places true after a later change, such as a ban or a restored run."""

from bot.models.placings import placings, title_holder
from bot.models.results import RaceRecord
from bot.storage.database import Reader, Transaction
from bot.storage.races import load_race
from game.cup import CupPhase
from game.modes import Kind

HAS_CHAMPION = f"phase IN ('{CupPhase.DIVISIONS}', '{CupPhase.WON}')"
"""A condition on cups. The title may since have gone, with a void."""


async def banned_in(reader: Reader, guild_id: int) -> frozenset[int]:
    """Read the user ids of a server's banned members."""
    rows = await reader.fetch("SELECT user_id FROM bans WHERE guild_id = $1", guild_id)
    return frozenset(user_id for (user_id,) in rows)


async def pass_title(transaction: Transaction, guild_id: int, race_id: int) -> bool:
    """Give the title to whoever has it now, and tell whether it has moved. Only a deciding final has one."""
    decided = f"SELECT id FROM cups WHERE guild_id = $1 AND final_id = $2 AND {HAS_CHAMPION}"
    cups = await transaction.fetch(decided, guild_id, race_id)
    if not cups:
        return False
    [(cup_id,)] = cups
    former = await transaction.fetch("DELETE FROM cup_wins WHERE race_id = $1 RETURNING user_id", race_id)
    final = await load_race(transaction, guild_id, race_id)
    banned = await banned_in(transaction, guild_id)
    holder = title_holder(final.as_if_without(banned)) if final else None
    if final and holder:
        await give_title(transaction, cup_id, final, holder)
    return holder != (former[0][0] if former else None)


async def store_order_of_finals(transaction: Transaction, user_id: int) -> None:
    """Store the order of each final that a person did not finish. Call it before their taps are deleted.

    Those are ordered by how far each racer got, which an old or interrupted final has not stored.
    """
    unfinished = await transaction.fetch(
        "SELECT guild_id, race_id FROM results WHERE user_id = $1 AND kind = $2 AND place IS NULL",
        user_id,
        Kind.CUP_FINAL.value,
    )
    for guild_id, race_id in unfinished:
        final = await load_race(transaction, guild_id, race_id)
        assert final
        await transaction.execute_many(
            "UPDATE results SET standing = $3 WHERE race_id = $1 AND seat = $2",
            ((race_id, one.racer.seat, standing) for standing, one in enumerate(placings(final))),
        )


async def give_title(transaction: Transaction, cup_id: int, final: RaceRecord, user_id: int) -> None:
    """Store who has won a cup."""
    header = final.header
    await transaction.execute(
        "INSERT INTO cup_wins (race_id, cup_id, guild_id, user_id, won_at) VALUES ($1, $2, $3, $4, $5)",
        header.id,
        cup_id,
        header.guild_id,
        user_id,
        header.started_at,
    )


async def outdate_places(transaction: Transaction, cup_id: int | None) -> None:
    """Mark a cup's stored places as stale, so that `seasons.place_cups` works them out again."""
    await transaction.execute("UPDATE cups SET placed = 0 WHERE id = $1 AND placed = 1", cup_id)
