"""`/leaderboard`. Its controls carry the whole choice in their ids, so they outlive a restart."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from bot.language import later, number, say, say_as, say_count
from bot.models.rankings import PAGE_SIZE, AnyLeaderboard, BoardChoice, Leaderboard, Ranking, RivalLeaderboard
from bot.models.seasons import Season
from bot.views.daily import ranked_score
from bot.views.frame import Button, Colour, Field, Frame, Row, Select
from bot.views.names import plain_name
from bot.views.season import about_season
from bot.views.words import category, mode_label, place, points, season_label, seconds
from game.difficulty import DEFAULT_DIFFICULTY
from game.ladder import DIFFICULTIES, RIVAL
from game.modes import DEFAULT_MODE, MODES, RaceSettings

LEADERBOARD_ROUTE, TABLE_ROUTE = "leaderboard", "season"
MOST_OPTIONS = 25
ALL_TIME, THIS_MONTH = later("all time"), later("this month")
PERIODS = {ALL_TIME: False, THIS_MONTH: True}
"""The values of the command's option, each with whether it means this month alone."""
_PERIOD_CODES = {False: "all", True: "month"}
_PERIODS_IN_IDS = {code: this_month for this_month, code in _PERIOD_CODES.items()} | PERIODS
"""Controls on old messages carry the option's values."""


def board_of(mode: str, difficulty: str) -> AnyLeaderboard:
    return RivalLeaderboard(mode) if difficulty == RIVAL else RaceSettings(mode, difficulty)


_BOARDS: dict[str, AnyLeaderboard] = {
    **{board.value: board for board in Leaderboard},
    **{f"{mode}/{difficulty}": board_of(mode, difficulty) for mode in MODES for difficulty in DIFFICULTIES},
}


def follow_control(custom_id: str, picked: str | None) -> BoardChoice:
    """Where a select or a button leads. Raises ValueError or KeyError if this version has no such id."""
    _, board, period, page, control = custom_id.split(":")
    choice = _in_period(_BOARDS[board], period)
    if control == "board":
        return BoardChoice(_BOARDS[picked or board], choice.this_month)
    if control == "period":
        return _in_period(choice.board, picked or period)
    return replace(choice, page=max(0, int(page) + (1 if control == "next" else -1)))


def _in_period(board: AnyLeaderboard, code: str) -> BoardChoice:
    return (
        BoardChoice(board, season=int(code))
        if code.isdecimal()
        else BoardChoice(board, _PERIODS_IN_IDS[code])
    )


def season_frame(season: Season, page: int, viewer_id: int, asker: str | None, may_download: bool) -> Frame:
    number, ranking = season.turn.season, season.ranking(viewer_id, page)
    choice, pages = BoardChoice(Leaderboard.SEASON, page=page, season=number), -(-ranking.total // PAGE_SIZE)
    newest = min(season.seasons, number + MOST_OPTIONS // 2)
    seasons = [(str(one), season_label(one)) for one in range(newest, 0, -1)[:MOST_OPTIONS]]
    rows, title = _controls(choice, pages, str(number), seasons), f"🏆 {season_label(number)}"
    if not pages:
        return Frame(say("Nobody is on this board yet."), title, colour=Colour.GOLD, rows=rows)
    if may_download:
        download = Button(f"{TABLE_ROUTE}:{number}", say("CSV"))
        rows = (*rows[:2], (*chain(*rows[2:]), download))
    fields = (Field(say("Most points"), _lines(ranking, points, page, asker)),)
    footer = say("page {page} of {pages}", page=page + 1, pages=pages)
    return Frame(about_season(season), title, fields, footer, Colour.GOLD, rows)


def leaderboard_frame(choice: BoardChoice, rankings: Sequence[Ranking], asker: str | None) -> Frame:
    """`asker` is the name of whoever asked, or None if they must not be named."""
    lists: list[tuple[str, Callable[[int], str]]]
    match choice.board:
        case Leaderboard.RATING:
            about = say("From the finishing order of races with two or more people.")
            lists, empty = [(say("Highest rated"), str)], say("Start a `/race` with a friend.")
        case Leaderboard.DAILY:
            about = say("Gold earns ⭐⭐⭐, silver ⭐⭐ and bronze ⭐.")
            lists, empty = (
                [(say("Best today"), ranked_score), (say("Most stars"), lambda stars: f"{number(stars)} ⭐")],
                say("Try today's `/daily`."),
            )
        case Leaderboard.CUPS:
            about = say("The first person home in a cup's final wins it.")
            lists = [(say("Most cups won"), lambda won: say_count("{count} cup", "{count} cups", won))]
            empty = say("Hold a `/cup`.")
        case RivalLeaderboard(mode):
            about = say("A win over the rival moves you up, and a loss down.")
            lists = [(say("Highest level"), lambda level: say("Level {level}", level=level))]
            empty = say(
                "Find your level with\n`/race difficulty:{difficulty} mode:{mode}`",
                difficulty=say("rival"),
                mode=say(mode),
            )
        case RaceSettings(mode, difficulty):
            about = say("To win, beat the agent too.")
            lists = [
                (say("Most wins"), lambda score: say_count("{count} win", "{count} wins", score)),
                (say("Fastest times"), seconds),
            ]
            empty = say(
                "Set the first time with\n`/race difficulty:{difficulty} mode:{mode}`",
                difficulty=say(difficulty),
                mode=say(mode),
            )
    pages = -(-max(ranking.total for ranking in rankings) // PAGE_SIZE)
    fields = tuple(
        Field(heading, _lines(ranking, score, choice.page, asker))
        for (heading, score), ranking in zip(lists, rankings, strict=True)
    )
    page = say("page {page} of {pages}", page=choice.page + 1, pages=pages)
    periods = [(code, _period_label(this_month)) for this_month, code in _PERIOD_CODES.items()]
    return Frame(
        title=f"🏆 {_label(choice.board)}",
        body=about if pages else f"{say('Nobody is on this board yet.')} {empty}",
        fields=fields if pages else (),
        footer=f"{_period_label(choice.this_month)} · {page}" if pages else "",
        colour=Colour.GOLD,
        rows=_controls(choice, pages, _PERIOD_CODES[choice.this_month], periods),
    )


def _label(board: AnyLeaderboard) -> str:
    match board:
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
            return category(board)


def _period_label(this_month: bool) -> str:
    return say("This month") if this_month else say("All time")


def _within_reach(key: str) -> list[str]:
    """Those that differ in mode or in difficulty alone, so that a new mode adds one option and not four."""
    mode, difficulty = key.split("/") if "/" in key else (DEFAULT_MODE, DEFAULT_DIFFICULTY)
    return [
        one
        for one in _BOARDS
        if "/" not in one or one.startswith(f"{mode}/") or one.endswith(f"/{difficulty}")
    ]


def _controls(
    choice: BoardChoice, pages: int, period: str, options: Sequence[tuple[str, str]]
) -> tuple[Row, ...]:
    key = next(key for key, board in _BOARDS.items() if board == choice.board)
    state = f"{LEADERBOARD_ROUTE}:{key}:{period}:{choice.page}"
    listed = tuple((one, _label(_BOARDS[one])) for one in _within_reach(key))
    boards = Select(f"{state}:board", say_as("leaderboard", "Board"), listed, key)
    # Translators: a menu: all time or this month, or a season.
    periods = Select(f"{state}:period", say("Period"), tuple(options), period)
    paging = (
        Button(f"{state}:previous", say("Previous"), disabled=choice.page == 0),
        # Translators: a button: the next page.
        Button(f"{state}:next", say("Next"), disabled=choice.page + 1 >= pages),
    )
    return ((boards,), (periods,), paging) if pages > 1 else ((boards,), (periods,))


def _lines(ranking: Ranking, score: Callable[[int], str], page: int, asker: str | None) -> str:
    lines = [
        f"{place(entry.rank)} {plain_name(entry.name)} · **{score(entry.score)}**" for entry in ranking.page
    ]
    own = ranking.own
    if own and own not in ranking.page:
        lines.append(
            say(
                "{name}: #{rank} of {total} · {score}",
                name=plain_name(own.name),
                rank=number(own.rank),
                total=number(ranking.total),
                score=score(own.score),
            )
        )
    elif lines and asker and not own:
        lines.append(say("{name}: not ranked yet", name=plain_name(asker)))
    return "\n".join(lines) or (say("Nobody further.") if page else say("Nobody yet. Be the first!"))
