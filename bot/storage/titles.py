"""Keeps a cup's title and places true after a later change, such as a ban or a restored run."""

from bot.models.placings import title_holder
from bot.models.results import RaceRecord
from bot.storage.database import Reader, Transaction
from bot.storage.races import load_race
from game.cup import CupPhase
from game.modes import Kind

HAS_CHAMPION = f"phase IN ('{CupPhase.DIVISIONS}', '{CupPhase.WON}')"
"""A condition on cups. The title may since have gone, with a void or a deletion."""


async def load_final(reader: Reader, guild_id: int, race_id: int) -> RaceRecord | None:
    """As if nobody who is banned had raced."""
    final = await load_race(reader, guild_id, race_id)
    banned = await reader.fetch("SELECT user_id FROM bans WHERE guild_id = $1", guild_id)
    return final and final.as_if_without({user_id for (user_id,) in banned})


async def pass_title(transaction: Transaction, guild_id: int, race_id: int) -> None:
    """Does nothing unless this race decided a cup."""
    decided = f"SELECT id FROM cups WHERE guild_id = $1 AND final_id = $2 AND {HAS_CHAMPION}"
    for (cup_id,) in await transaction.fetch(decided, guild_id, race_id):
        await transaction.execute("DELETE FROM cup_wins WHERE race_id = $1", race_id)
        if (final := await load_final(transaction, guild_id, race_id)) and (holder := title_holder(final)):
            await give_title(transaction, cup_id, final, holder)


async def settle_finals_without(transaction: Transaction, user_id: int) -> None:
    """Before a person is deleted. Those whom a ban on them moved up would otherwise fall back."""
    finishes = await transaction.fetch(
        f"""SELECT race_id, place FROM results WHERE user_id = $1 AND kind = '{Kind.CUP_FINAL}' AND place > 0
        AND guild_id IN (SELECT guild_id FROM bans WHERE user_id = $1)""",
        user_id,
    )
    move_up = "UPDATE results SET place = place - 1 WHERE race_id = $1 AND place > $2"
    await transaction.execute_many(move_up, finishes)


async def give_title(transaction: Transaction, cup_id: int, final: RaceRecord, user_id: int) -> None:
    header = final.header
    await transaction.execute(
        "INSERT INTO cup_wins (race_id, cup_id, guild_id, user_id, won_at) VALUES ($1, $2, $3, $4, $5)",
        *(header.id, cup_id, header.guild_id, user_id, header.started_at),
    )


async def outdate_places(transaction: Transaction, cup_id: int | None) -> None:
    """`seasons.place_cups` then works them out again."""
    await transaction.execute("UPDATE cups SET placed = 0 WHERE id = $1 AND placed = 1", cup_id)


async def outdate_places_of(transaction: Transaction, user_id: int) -> None:
    entered = "SELECT cup_id FROM cup_entrants WHERE user_id = $1"
    await transaction.execute(f"UPDATE cups SET placed = 0 WHERE id IN ({entered})", user_id)
