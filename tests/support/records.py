"""Stored races, made without playing them."""

from bot.models.results import RaceHeader, RaceRecord, RacerRecord
from game.course import Input
from game.modes import RaceSettings
from game.race import Outcome

GUILD = 9 * 10**17
NOON = 1_800_014_400


def record(race_id, *user_ids, guild_id=GUILD, outcome=Outcome.COMPLETE, started_at=NOON, first_ms=5000):
    """A race that these people finished in this order, a second apart."""
    racers = tuple(
        RacerRecord(
            seat, user, f"user {user}", seat, first_ms + 1000 * (seat - 1), 16, True, False, (Input(9, "up"),)
        )
        for seat, user in enumerate(user_ids, 1)
    )
    return RaceRecord(RaceHeader(race_id, guild_id, RaceSettings(), 2**62, started_at), "..", outcome, racers)
