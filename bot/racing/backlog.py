"""Keeps each person's results in the order of play while the database is down."""

from bot.models.results import RaceRecord

_Member = tuple[int, int]
"""A location's id and a user's."""


class Backlog:
    """Knows the races whose saves have failed.

    Ratings and levels depend on the order in which races are stored, and each race retries by its own clock.
    """

    def __init__(self) -> None:
        self._members_by_race: dict[int, set[_Member]] = {}

    def add(self, record: RaceRecord) -> None:
        """Note that a race could not be stored."""
        self._members_by_race[record.header.id] = _members_of(record)

    def remove(self, race_id: int) -> None:
        """Note that a race has been stored, or given up on."""
        self._members_by_race.pop(race_id, None)

    def has_race_before(self, record: RaceRecord) -> bool:
        """Tell whether one of a race's people has an earlier race waiting. Ids grow with time."""
        members = _members_of(record)
        return any(
            race_id < record.header.id and not members.isdisjoint(others)
            for race_id, others in self._members_by_race.items()
        )


def _members_of(record: RaceRecord) -> set[_Member]:
    return {(record.header.guild_id, racer.user_id) for racer in record.everyone if racer.user_id}
