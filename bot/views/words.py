"""Wording and symbols that several views share."""

from bot.models.times import shown_ms
from game.daily import DAILY
from game.difficulty import DIFFICULTY_SETTINGS
from game.modes import MODES, RaceSettings

AGENT = "🤖"
TOKENS = (AGENT, "🦊", "🐸", "🐙", "🐼", "🐝", "🐧", "🦄", "🐳", "👻")
"""By seat. They differ in shape, never in colour alone."""

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def seconds(time_ms: int) -> str:
    """Joined by a no-break space, so that a line never wraps inside it."""
    return f"{shown_ms(time_ms) / 1000:.2f}\u00a0s"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def place(number: int) -> str:
    return _MEDALS.get(number, f"`#{number}`")


def category(settings: RaceSettings) -> str:
    if settings == DAILY:
        return "Daily maze"
    return f"{MODES[settings.mode].label} · {DIFFICULTY_SETTINGS[settings.difficulty].label}"


def relative_time(unix_seconds: float) -> str:
    """Clients count this down by themselves, which costs no edits."""
    return f"<t:{round(unix_seconds)}:R>"
