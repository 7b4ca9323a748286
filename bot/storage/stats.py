"""One member's record in one server."""

from bot.models.stats import CategoryStats, Stats
from bot.storage.counting import COUNTED_RESULTS, CUP_KINDS, LOST_TO_AGENT, RECORD_KINDS
from bot.storage.cups import COUNTED_WINS
from bot.storage.daily import daily_streak
from bot.storage.database import Reader
from bot.storage.ladder import rival_levels
from bot.storage.leaderboards import Rankings
from bot.storage.members import is_hidden
from game.modes import Kind, RaceSettings

RECENT_RACES = 10

_COUNTED = f"""FROM {COUNTED_RESULTS}
    WHERE results.guild_id = $1 AND user_id = $2
        AND (results.kind IN {RECORD_KINDS} OR results.kind = '{Kind.RIVAL}')"""


async def member_stats(reader: Reader, guild_id: int, user_id: int, today: int) -> Stats:
    # Grouping by the results' own columns would lead SQLite to read the whole server's, in that order.
    totals = await reader.fetch(
        f"""SELECT races.mode, races.difficulty, COUNT(*), COUNT(*) FILTER (WHERE place = 1),
            SUM(beat_agent), MIN(time_ms), COUNT(*) FILTER (WHERE {LOST_TO_AGENT})
        {_COUNTED} GROUP BY races.mode, races.difficulty""",
        guild_id,
        user_id,
    )
    recent = await reader.fetch(
        f"SELECT place {_COUNTED} ORDER BY race_id DESC LIMIT {RECENT_RACES}", guild_id, user_id
    )
    [(dailies,)] = await reader.fetch(
        "SELECT COUNT(time_ms) FROM daily_attempts WHERE guild_id = $1 AND user_id = $2 AND counted = 1",
        *(guild_id, user_id),
    )
    [(handicap_races, handicap_wins)] = await reader.fetch(
        f"""SELECT COUNT(*), COUNT(*) FILTER (WHERE place = 1) FROM {COUNTED_RESULTS}
        WHERE results.guild_id = $1 AND user_id = $2 AND results.kind = '{Kind.HANDICAP}'""",
        guild_id,
        user_id,
    )
    [(cups_played,)] = await reader.fetch(
        f"""SELECT COUNT(DISTINCT event_id) FROM {COUNTED_RESULTS}
        WHERE results.guild_id = $1 AND user_id = $2 AND results.kind IN {CUP_KINDS}""",
        guild_id,
        user_id,
    )
    [(cups_won,)] = await reader.fetch(
        f"SELECT COUNT(*) FROM {COUNTED_WINS} WHERE cup_wins.guild_id = $1 AND user_id = $2",
        guild_id,
        user_id,
    )
    return Stats(
        categories=[
            CategoryStats(RaceSettings(mode, difficulty), *rest) for mode, difficulty, *rest in totals
        ],
        recent_places=[place for (place,) in reversed(recent)],
        rating=(await Rankings(reader, guild_id, user_id).ratings()).own,
        dailies_finished=dailies,
        streak=await daily_streak(reader, user_id, today, guild_id),
        hidden=await is_hidden(reader, guild_id, user_id),
        levels=await rival_levels(reader, guild_id, user_id),
        handicap_races=handicap_races,
        handicap_wins=handicap_wins,
        cups_played=cups_played,
        cups_won=cups_won,
    )
