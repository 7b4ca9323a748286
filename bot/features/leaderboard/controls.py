"""A leaderboard's selects and buttons. Their ids carry the whole choice, so they outlive a restart."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.language import later, say, say_as
from bot.models.rankings import AnyLeaderboard, Leaderboard, LeaderboardChoice, RivalLeaderboard
from bot.views.frame import Button, Row, Select
from bot.views.words import category, mode_label, season_label
from game.difficulty import DEFAULT_DIFFICULTY
from game.ladder import DIFFICULTIES, RIVAL
from game.modes import ALL_MODES, DEFAULT_MODE, MODES, RaceSettings

LEADERBOARD_ROUTE = "leaderboard"
TABLE_ROUTE = "season"
MOST_OPTIONS = 25
ALL_TIME = later("all time")
THIS_MONTH = later("this month")
PERIODS = {ALL_TIME: False, THIS_MONTH: True}
"""The values of the command's option, each with whether it means this month alone."""
_PERIOD_CODES = {False: "all", True: "month"}
_PERIODS_IN_IDS = {code: this_month for this_month, code in _PERIOD_CODES.items()} | PERIODS
"""Controls on old messages carry the option's values."""


def leaderboard_of(mode: str, difficulty: str) -> AnyLeaderboard:
    """Return the leaderboard of the races in a mode at a difficulty. Only a timed mode has a rival."""
    if difficulty != RIVAL:
        return RaceSettings(mode, difficulty)
    return RivalLeaderboard(mode) if mode in MODES else RaceSettings(mode, DEFAULT_DIFFICULTY)


_BY_KEY: dict[str, AnyLeaderboard] = {one.value: one for one in Leaderboard}
_BY_KEY |= {
    f"{mode}/{difficulty}": leaderboard_of(mode, difficulty)
    for mode in ALL_MODES
    for difficulty in DIFFICULTIES
    if mode in MODES or difficulty != RIVAL
}


def is_offered(leaderboard: AnyLeaderboard, offered: Collection[Leaderboard]) -> bool:
    """Return whether this bot has a leaderboard. A mode's always exists; the others come with a feature."""
    return not isinstance(leaderboard, Leaderboard) or leaderboard in offered


def leaderboard_label(leaderboard: AnyLeaderboard) -> str:
    """Name a leaderboard, for its title and in the select."""
    match leaderboard:
        case Leaderboard.RATING:
            # Translators: a number for a player's skill, as in chess.
            return say("Rating")
        case Leaderboard.DAILY:
            return say("Daily puzzle")
        case Leaderboard.CUPS:
            return say("Cups")
        case Leaderboard.SEASON:
            return say("Season")
        case RivalLeaderboard(mode):
            return f"{mode_label(mode)} · {say('Rival')}"
        case RaceSettings():
            return category(leaderboard)


def period_label(this_month: bool) -> str:
    """Name a period, for the footer and in the select."""
    return say("This month") if this_month else say("All time")


def follow_control(custom_id: str, picked: str | None) -> LeaderboardChoice:
    """Find where a select or a button leads. Raises ValueError or KeyError if this version has no such id."""
    _route, key, period, page, control = custom_id.split(":")
    choice = _in_period(_BY_KEY[key], period)
    if control == "board":
        return LeaderboardChoice(_BY_KEY[picked or key], choice.this_month)
    if control == "period":
        return _in_period(choice.leaderboard, picked or period)
    step = 1 if control == "next" else -1
    return replace(choice, page=max(0, int(page) + step))


def _in_period(leaderboard: AnyLeaderboard, code: str) -> LeaderboardChoice:
    if code.isdecimal():
        return LeaderboardChoice(leaderboard, season=int(code))
    return LeaderboardChoice(leaderboard, _PERIODS_IN_IDS[code])


def leaderboard_rows(
    choice: LeaderboardChoice, pages: int, offered: Collection[Leaderboard]
) -> tuple[Row, ...]:
    """Make the controls of any leaderboard but the season's."""
    periods = [(code, period_label(this_month)) for this_month, code in _PERIOD_CODES.items()]
    return _rows(choice, pages, offered, _PERIOD_CODES[choice.this_month], periods)


def season_rows(
    choice: LeaderboardChoice, pages: int, offered: Collection[Leaderboard], seasons: int, may_download: bool
) -> tuple[Row, ...]:
    """Make the controls of a season's leaderboard, whose periods are the seasons around it."""
    newest = min(seasons, choice.season + MOST_OPTIONS // 2)
    periods = [(str(season), season_label(season)) for season in range(newest, 0, -1)[:MOST_OPTIONS]]
    download = None
    if may_download and pages:
        download = Button(f"{TABLE_ROUTE}:{choice.season}", say("CSV"))
    return _rows(choice, pages, offered, str(choice.season), periods, download)


def _rows(
    choice: LeaderboardChoice,
    pages: int,
    offered: Collection[Leaderboard],
    period: str,
    periods: Sequence[tuple[str, str]],
    download: Button | None = None,
) -> tuple[Row, ...]:
    key = next(key for key, leaderboard in _BY_KEY.items() if leaderboard == choice.leaderboard)
    prefix = f"{LEADERBOARD_ROUTE}:{key}:{period}:{choice.page}"
    leaderboards = tuple(
        (other, leaderboard_label(_BY_KEY[other]))
        for other in _keys_near(key)
        if is_offered(_BY_KEY[other], offered)
    )
    leaderboard_select = Select(f"{prefix}:board", say_as("leaderboard", "Board"), leaderboards, key)
    # Translators: a menu: all time or this month, or a season.
    period_select = Select(f"{prefix}:period", say("Period"), tuple(periods), period)
    buttons = []
    if pages > 1:
        buttons.append(Button(f"{prefix}:previous", say("Previous"), disabled=choice.page == 0))
        # Translators: a button: the next page.
        buttons.append(Button(f"{prefix}:next", say("Next"), disabled=choice.page + 1 >= pages))
    if download:
        buttons.append(download)
    rows: list[Row] = [(leaderboard_select,), (period_select,)]
    if buttons:
        rows.append(tuple(buttons))
    return tuple(rows)


def _keys_near(key: str) -> list[str]:
    """List those that differ in mode or in difficulty alone, so a new mode adds one option and not four."""
    mode, difficulty = key.split("/") if "/" in key else (DEFAULT_MODE, DEFAULT_DIFFICULTY)
    return [
        other
        for other in _BY_KEY
        if "/" not in other or other.startswith(f"{mode}/") or other.endswith(f"/{difficulty}")
    ]
