"""Wording and symbols that several views share."""

from collections.abc import Callable

from bot.language import decimal, say, say_as, say_count
from bot.models.state import Reason
from bot.models.times import shown_ms
from bot.views.names import plain_name
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import level_of
from game.modes import ALL_MODES, Kind, RaceSettings
from game.race import AGENT_SEAT, QUICKEST_PACE_MS

AGENT = "🤖"
START_AGAIN = "🔄"
TOKENS = (AGENT, "🦊", "🐸", "🐙", "🐼", "🐝", "🐧", "🦄", "🐳", "👻")
"""By seat. They differ in shape, never in colour alone."""

_TITLES: dict[Kind, Callable[[RaceSettings], str]] = {
    Kind.DAILY: lambda _settings: say("Daily puzzle"),
    Kind.HANDICAP: lambda settings: f"{_race_title(settings)} · {say('Handicap')}",
    Kind.CUP_RUN: lambda settings: f"{say('Cup')} · {mode_label(settings.mode)}",
    Kind.CUP_FINAL: lambda settings: f"{say('Cup final')} · {mode_label(settings.mode)}",
    Kind.CHALLENGE: lambda settings: (
        f"{say_as('a course to beat', 'Challenge')} · {mode_label(settings.mode)}"
    ),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def seconds(time_ms: int) -> str:
    """Write a time to the hundredth, with a no-break space so that a line never wraps inside it."""
    # Translators: s stands for seconds.
    return say("{seconds}\u00a0s", seconds=decimal(shown_ms(time_ms) / 1000, places=2))


def gold(amount: int) -> str:
    """Give a score in a hunt."""
    # Translators: a score, like "12 gold".
    return say("{amount}\u00a0gold", amount=amount)


def mark(time_ms: int | None, score: int | None) -> str:
    """Give what earned a place: a time, or in a hunt the gold."""
    return seconds(time_ms or 0) if score is None else gold(score)


def place(number: int) -> str:
    """Write a finisher's place, as a medal if it has one."""
    return _MEDALS.get(number, f"`#{number}`")


def category(settings: RaceSettings) -> str:
    """Name what was raced. It needs no feature, so a worker can title a film, and old results keep theirs."""
    return _TITLES.get(settings.kind, _race_title)(settings)


def _race_title(settings: RaceSettings) -> str:
    return f"{mode_label(settings.mode)} · {difficulty_label(settings.difficulty)}"


def mode_label(mode: str) -> str:
    return say(ALL_MODES[mode].label)


def round_label(round: int, rounds: int) -> str:
    return say("Round {round} of {rounds}", round=round, rounds=rounds)


def season_label(season: int) -> str:
    return say("Season {season}", season=season)


def division_label(division: int) -> str:
    return say("Division {division}", division=division)


def points(amount: int) -> str:
    return say_count("{count} point", "{count} points", amount)


def difficulty_label(difficulty: str) -> str:
    """Name one of the agent's difficulties, or a level of the rival's."""
    if level := level_of(difficulty):
        return say("Level {level}", level=level)
    return say(DIFFICULTY_SETTINGS[difficulty].label)


def short_seconds(time_ms: int) -> str:
    """Write a time to the tenth of a second."""
    return say("{seconds}\u00a0s", seconds=decimal(time_ms / 1000, places=1))


def labelled(seat: int, stored_name: str) -> str:
    """Write a racer's animal and name."""
    return f"{TOKENS[seat]} {say('Agent') if seat == AGENT_SEAT else plain_name(stored_name)}"


def relative_time(unix_seconds: float) -> str:
    """Write a moment that clients count down to by themselves, which costs no edits."""
    return f"<t:{round(unix_seconds)}:R>"


def ends_at(unix_seconds: float) -> str:
    """Say when something ends."""
    # Translators: {when} reads like "in 2 minutes".
    return say("Ends {when}", when=relative_time(unix_seconds))


def too_quick(in_server: bool) -> str:
    """Explain a held run. Only in a server is there a moderator to restore it."""
    pace = short_seconds(QUICKEST_PACE_MS)
    held = say("⚡ Your run averaged under {pace} a tap, which is too quick to count.", pace=pace)
    # Translators: "it" is a run that was too quick to count.
    return f"{held} {say('A moderator can restore it.')}" if in_server else held


def race_number(race_id: int) -> str:
    """Name a race by its id."""
    # Translators: a noun, with the race's id.
    return say("Race {number}", number=race_id)


def racer_name(seat: int, stored_name: str) -> str:
    """Give a racer's name unescaped, or the agent's."""
    # Translators: the computer's racer.
    return say("Agent") if seat == AGENT_SEAT else stored_name


def reason_for(reason: Reason | None) -> str:
    """Say why a race ended early, if it did."""
    if reason is None:
        return ""
    return {
        Reason.HOST_STOPPED: say("Stopped by the host."),
        Reason.MODERATOR_STOPPED: say("Stopped by a moderator."),
        Reason.EVERYONE_LEFT: say("Everyone left."),
        Reason.NEVER_SHOWN: say("The board could not be shown."),
        Reason.BOARD_LOST: say("The board could no longer be reached."),
        Reason.RESTART: say("The bot is restarting. Back in a moment!"),
        Reason.CUP_CANCELLED: say("The cup was cancelled."),
        Reason.FAULT: say("Something went wrong in this race. Sorry!"),
    }[reason]
