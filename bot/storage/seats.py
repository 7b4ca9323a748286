"""Which seat, and so which animal, a person should get."""

from collections import Counter

from bot.storage.counting import PRIVATE_KINDS
from bot.storage.database import Reader
from game.modes import Kind
from game.race import PEOPLES_SEATS

RECENT_RACES = 30


async def preferred_seats(reader: Reader, location_id: int, user_id: int) -> tuple[int, ...]:
    """Their last one here, then those that the fewest of the location's recent racers think of as theirs."""
    rows = await reader.fetch(
        f"""SELECT user_id, seat, race_id FROM results WHERE user_id IS NOT NULL AND race_id IN (
            SELECT id FROM races WHERE guild_id = $1 AND kind NOT IN {PRIVATE_KINDS}
            ORDER BY id DESC LIMIT {RECENT_RACES}
        )
        UNION ALL SELECT * FROM (
            SELECT user_id, seat, race_id FROM results
            WHERE user_id = $2 AND guild_id = $1 AND kind <> '{Kind.DAILY}' ORDER BY race_id DESC LIMIT 1
        ) own
        ORDER BY race_id""",
        location_id,
        user_id,
    )
    last_seats = {racer: seat for racer, seat, _ in rows}
    owners = Counter(last_seats.values())
    return tuple(sorted(PEOPLES_SEATS, key=lambda seat: (seat != last_seats.get(user_id), owners[seat])))
