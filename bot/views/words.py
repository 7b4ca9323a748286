"""Wording and symbols that several views share."""

from bot.models.state import Reason
from bot.models.times import shown_ms
from game.difficulty import DIFFICULTY_SETTINGS
from game.modes import MODES, Kind, RaceSettings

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
    if settings.kind is Kind.DAILY:
        return "Daily maze"
    return f"{MODES[settings.mode].label} · {DIFFICULTY_SETTINGS[settings.difficulty].label}"


def relative_time(unix_seconds: float) -> str:
    """Clients count this down by themselves, which costs no edits."""
    return f"<t:{round(unix_seconds)}:R>"


def reason_for(reason: Reason | None) -> str:
    return {
        None: "",
        Reason.HOST_STOPPED: "Stopped by the host.",
        Reason.MODERATOR_STOPPED: "Stopped by a moderator.",
        Reason.EVERYONE_LEFT: "Everyone left.",
        Reason.NEVER_SHOWN: "The board could not be shown.",
        Reason.BOARD_LOST: "The board could no longer be reached.",
        Reason.RESTART: "The bot is restarting. Back in a moment!",
        Reason.FAULT: "Something went wrong in this race. Sorry!",
    }[reason]
