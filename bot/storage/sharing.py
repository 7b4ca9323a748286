"""What of a race may be posted in public."""

from dataclasses import replace

from bot.models.results import RaceRecord
from bot.storage.counting import IS_LISTED
from bot.storage.database import Reader


async def public_part(reader: Reader, record: RaceRecord) -> RaceRecord | None:
    """The race without its hidden members. None if it is void, or that leaves no person."""
    rows = await reader.fetch(
        f"SELECT user_id FROM results WHERE race_id = $2 AND user_id > 0 AND counted = 1 AND {IS_LISTED}",
        record.header.guild_id,
        record.header.id,
    )
    shown = {user_id for (user_id,) in rows}
    hidden = {one.user_id for one in record.racers if one.user_id and not one.is_anonymous} - shown
    racers = tuple(one for one in record.racers if one.user_id not in hidden)
    return replace(record, racers=racers) if shown else None
