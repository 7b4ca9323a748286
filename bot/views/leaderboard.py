"""`/leaderboard`. Its controls carry the whole choice in their ids, so they outlive a restart."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.language import say_count
from bot.models.rankings import PAGE_SIZE, Board, BoardChoice, Ranking
from bot.views.frame import Button, Colour, Field, Frame, Row, Select
from bot.views.names import Namer
from bot.views.words import category, place, seconds
from game.daily import DAILY
from game.difficulty import DIFFICULTY_SETTINGS
from game.modes import MODES, RaceSettings

LEADERBOARD_ROUTE = "leaderboard"
PERIODS = {"all time": False, "this month": True}

_BOARDS: dict[str, Board | RaceSettings] = {
    **{board.value: board for board in Board},
    **{f"{mode}/{level}": RaceSettings(mode, level) for mode in MODES for level in DIFFICULTY_SETTINGS},
}


def follow_control(custom_id: str, picked: str | None) -> BoardChoice:
    """Where a select or a button leads. Raises ValueError or KeyError if this version has no such id."""
    _, board, period, page, control = custom_id.split(":")
    choice = BoardChoice(_BOARDS[board], PERIODS[period])
    if control == "board":
        return replace(choice, board=_BOARDS[picked or board])
    if control == "period":
        return replace(choice, this_month=PERIODS[picked or period])
    return replace(choice, page=max(0, int(page) + (1 if control == "next" else -1)))


def leaderboard_frame(choice: BoardChoice, rankings: Sequence[Ranking], name: Namer) -> Frame:
    lists: list[tuple[str, Callable[[int], str]]]
    match choice.board:
        case Board.RATING:
            about = "From the finishing order of races with two or more people."
            lists, empty = [("Highest rated", str)], "Start a `/race` with a friend."
        case Board.DAILY:
            about = "Gold is worth 3 points, silver 2 and bronze 1."
            lists, empty = [("Fastest today", seconds), ("Medal points", str)], "Try today's `/daily`."
        case RaceSettings(mode, difficulty):
            about = "A win is first place, ahead of the agent too."
            lists = [
                ("Most wins", lambda score: say_count("{count} win", "{count} wins", score)),
                ("Fastest times", seconds),
            ]
            empty = f"Set the first time with\n`/race difficulty:{difficulty} mode:{mode}`"
    pages = -(-max(ranking.total for ranking in rankings) // PAGE_SIZE)
    fields = tuple(
        Field(heading, _lines(ranking, score, choice.page, name))
        for (heading, score), ranking in zip(lists, rankings, strict=True)
    )
    return Frame(
        title=f"🏆 {_label(choice.board)}",
        body=about if pages else f"Nobody is on this board yet. {empty}",
        fields=fields if pages else (),
        footer=f"{_period(choice).capitalize()} · page {choice.page + 1} of {pages}" if pages else "",
        colour=Colour.GOLD,
        rows=_controls(choice, pages),
    )


def _label(board: Board | RaceSettings) -> str:
    return (
        "Rating" if board is Board.RATING else category(board if isinstance(board, RaceSettings) else DAILY)
    )


def _period(choice: BoardChoice) -> str:
    return next(period for period, this_month in PERIODS.items() if this_month == choice.this_month)


def _controls(choice: BoardChoice, pages: int) -> tuple[Row, ...]:
    key = next(key for key, board in _BOARDS.items() if board == choice.board)
    state = f"{LEADERBOARD_ROUTE}:{key}:{_period(choice)}:{choice.page}"
    boards = Select(
        f"{state}:board", "Board", tuple((key, _label(board)) for key, board in _BOARDS.items()), key
    )
    periods = Select(
        f"{state}:period", "Period", tuple((one, one.capitalize()) for one in PERIODS), _period(choice)
    )
    paging = (
        Button(f"{state}:previous", "Previous", disabled=choice.page == 0),
        Button(f"{state}:next", "Next", disabled=choice.page + 1 >= pages),
    )
    return ((boards,), (periods,), paging) if pages > 1 else ((boards,), (periods,))


def _lines(ranking: Ranking, score: Callable[[int], str], page: int, name: Namer) -> str:
    lines = [f"{place(entry.rank)} {name(entry.name)} · **{score(entry.score)}**" for entry in ranking.page]
    if own := ranking.own:
        lines.append(f"You: #{own.rank:,} of {ranking.total:,} · {score(own.score)}")
    elif lines:
        lines.append("You: not ranked yet")
    return "\n".join(lines) or ("Nobody further." if page else "Nobody yet. Be the first!")
