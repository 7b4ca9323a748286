"""Words a daily puzzle's medals and scores, which the leaderboard and replays show too."""

from bot.language import later, say, say_count
from bot.models.daily import unpack_score
from bot.views.words import seconds
from game.daily import Medal
from game.daily_course import DailyScore

_MEDALS = {
    Medal.GOLD: later("⭐⭐⭐ Gold"),
    Medal.SILVER: later("⭐⭐ Silver"),
    Medal.BRONZE: later("⭐ Bronze"),
    Medal.NONE: later("✅ Finished"),
}


def medal_label(medal: Medal) -> str:
    """Word a medal, with its stars."""
    return say(_MEDALS[medal])


def taps_label(count: int) -> str:
    """Word a number of taps."""
    return say_count("{count} tap", "{count} taps", count)


def ranked_score(packed: int) -> str:
    """Word a score from a day's ranking."""
    return score_label(unpack_score(packed))


def score_label(score: DailyScore) -> str:
    """Word a score: its taps, unless the day had a maze, and its time."""
    time = seconds(score.time_ms)
    return f"{taps_label(score.taps)} · {time}" if score.taps else time
