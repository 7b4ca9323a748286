"""Every table, declared once. Backups, copies, exports and deletions all work from this list."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class Exempt:
    reason: str


class Purge(Enum):
    """How a table's rows go when their location is deleted."""

    AS_DATA = auto()
    """By `guild_id`. While it has such a row, a location has data."""
    AS_NOTE = auto()
    """By `guild_id`. The row only says something about the location."""
    WITH_RACE = auto()
    """By a foreign key to `races`."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    added_in: int
    """The number of its migration."""
    personal: str | Exempt
    """The columns that a person's export holds. Their rows are found, and deleted, by `user_id`."""
    purge: Purge | Exempt
    outlasts_deletion: bool = False
    """Whether a person's rows stay when they delete their data."""


_ABOUT_A_LOCATION = Exempt("It describes a location, and names nobody.")

TABLES = (
    Table(
        "races",
        added_in=1,
        personal=Exempt("It names nobody; a person's part in a race is in results."),
        purge=Purge.AS_DATA,
    ),
    Table(
        "results",
        added_in=1,
        personal="guild_id race_id kind mode difficulty started_at seat name place time_ms steps taps "
        "beat_agent left_early counted inputs start_ms standing held_ms score",
        purge=Purge.WITH_RACE,
    ),
    Table("members", added_in=1, personal="guild_id name hidden", purge=Purge.AS_DATA),
    Table(
        "rating_changes",
        added_in=2,
        personal="guild_id race_id started_at finish old_mu old_sigma mu sigma points counted",
        purge=Purge.WITH_RACE,
    ),
    Table("ratings", added_in=2, personal="guild_id started_at mu sigma points", purge=Purge.AS_DATA),
    Table(
        "daily_mazes",
        added_in=2,
        personal=Exempt("A day's course is the same for everyone."),
        purge=Exempt("A day's course is the same in every location."),
    ),
    Table(
        "daily_attempts",
        added_in=2,
        personal="guild_id race_id day started_at closed counted time_ms extra_taps medal extra_time_s "
        "ranked_taps",
        purge=Purge.AS_DATA,
    ),
    Table("daily_shares", added_in=11, personal="guild_id day channel_id", purge=Purge.AS_DATA),
    Table(
        "spent_attempts",
        added_in=2,
        personal=Exempt("Deletion leaves this hash for a day or two, to give no second attempt."),
        purge=Exempt("It names no location, and is cleared when its day is over."),
    ),
    Table(
        "erasures",
        added_in=12,
        personal=Exempt("Deletion leaves this hash for a day or two, to stop an open race from undoing it."),
        purge=Exempt("A reset leaves this hash for a day or two, for the same reason."),
    ),
    Table("departures", added_in=2, personal=_ABOUT_A_LOCATION, purge=Purge.AS_NOTE),
    Table("chats", added_in=4, personal=_ABOUT_A_LOCATION, purge=Purge.AS_NOTE),
    Table(
        "level_changes",
        added_in=6,
        personal="guild_id race_id mode started_at raced_level won old_level level moves counted",
        purge=Purge.WITH_RACE,
    ),
    Table("cups", added_in=7, personal=Exempt("Its people are in cup_entrants."), purge=Purge.AS_DATA),
    Table(
        "cup_entrants",
        added_in=7,
        personal="guild_id cup_id name entered_by is_host playing checked_in division",
        purge=Purge.AS_DATA,
    ),
    Table("cup_runs", added_in=7, personal="guild_id cup_id round race_id attempt", purge=Purge.AS_DATA),
    Table("cup_wins", added_in=7, personal="guild_id cup_id race_id won_at", purge=Purge.WITH_RACE),
    Table("server_defaults", added_in=8, personal=_ABOUT_A_LOCATION, purge=Purge.AS_DATA),
    Table("morning_posts", added_in=8, personal=_ABOUT_A_LOCATION, purge=Purge.AS_DATA),
    Table("champion_roles", added_in=8, personal=_ABOUT_A_LOCATION, purge=Purge.AS_DATA),
    Table("role_holders", added_in=8, personal="guild_id role_id settled", purge=Purge.AS_DATA),
    Table(
        "preferences",
        added_in=14,
        personal="text_board told_of_rival",
        purge=Exempt("They hold in every location."),
    ),
    Table("bans", added_in=15, personal="guild_id", purge=Purge.AS_DATA, outlasts_deletion=True),
    Table(
        "cup_places",
        added_in=16,
        personal="guild_id cup_id place points won_division",
        purge=Purge.AS_DATA,
    ),
    Table("cup_schedules", added_in=17, personal=_ABOUT_A_LOCATION, purge=Purge.AS_DATA),
    Table(
        "challenges",
        added_in=18,
        personal="id guild_id name mode controls seed layout from_race from_file agent_inputs played_at",
        purge=Purge.AS_DATA,
    ),
    Table("first_tries", added_in=18, personal="guild_id challenge_id race_id", purge=Purge.AS_DATA),
    Table("idle_messages", added_in=19, personal=_ABOUT_A_LOCATION, purge=Purge.AS_DATA),
    Table(
        "challenge_times",
        added_in=20,
        personal="guild_id challenge_id race_id seat run_ms",
        purge=Purge.WITH_RACE,
    ),
    Table("daily_streak_days", added_in=23, personal=_ABOUT_A_LOCATION, purge=Purge.AS_DATA),
    Table(
        "deliveries",
        added_in=24,
        personal=Exempt("It names a race or a cup, whose people are read when it is sent."),
        purge=Purge.AS_NOTE,
    ),
    Table("kept_results", added_in=24, personal="guild_id delivery_id turn fields", purge=Purge.AS_NOTE),
    Table(
        "kept_streak_days",
        added_in=27,
        personal="day",
        purge=Exempt("It names no location, and is cleared when its streak has ended."),
    ),
)
"""Each comes after any that it refers to. `schema_versions` and `processes` are left out: they describe one
database and name nobody, so a copy starts its own."""
