"""`/leaderboard`. Its controls carry the whole choice in their ids, so they outlive a restart."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.language import later, number, say, say_as, say_count
from bot.models.rankings import PAGE_SIZE, AnyBoard, Board, BoardChoice, Ranking, RivalBoard
from bot.views.frame import Button, Colour, Field, Frame, Row, Select
from bot.views.names import Namer
from bot.views.words import category, mode_label, place, seconds
from game.daily import DAILY
from game.ladder import DIFFICULTIES, RIVAL
from game.modes import MODES, RaceSettings

LEADERBOARD_ROUTE = "leaderboard"
ALL_TIME, THIS_MONTH = later("all time"), later("this month")
PERIODS = {ALL_TIME: False, THIS_MONTH: True}
"""The values of the command's option, each with whether it means this month alone."""
_PERIOD_CODES = {False: "all", True: "month"}
_PERIODS_IN_IDS = {code: this_month for this_month, code in _PERIOD_CODES.items()} | PERIODS
"""Controls on old messages carry the option's values."""


def board_of(mode: str, difficulty: str) -> AnyBoard:
    return RivalBoard(mode) if difficulty == RIVAL else RaceSettings(mode, difficulty)


_BOARDS: dict[str, AnyBoard] = {
    **{board.value: board for board in Board},
    **{f"{mode}/{difficulty}": board_of(mode, difficulty) for mode in MODES for difficulty in DIFFICULTIES},
}


def follow_control(custom_id: str, picked: str | None) -> BoardChoice:
    """Where a select or a button leads. Raises ValueError or KeyError if this version has no such id."""
    _, board, period, page, control = custom_id.split(":")
    choice = BoardChoice(_BOARDS[board], _PERIODS_IN_IDS[period])
    if control == "board":
        return replace(choice, board=_BOARDS[picked or board])
    if control == "period":
        return replace(choice, this_month=_PERIODS_IN_IDS[picked or period])
    return replace(choice, page=max(0, int(page) + (1 if control == "next" else -1)))


def leaderboard_frame(
    choice: BoardChoice, rankings: Sequence[Ranking], asker: str | None, name: Namer
) -> Frame:
    """`asker` is the name of whoever asked, or None if they must not be named."""
    lists: list[tuple[str, Callable[[int], str]]]
    match choice.board:
        case Board.RATING:
            about = say("From the finishing order of races with two or more people.")
            lists, empty = [(say("Highest rated"), str)], say("Start a `/race` with a friend.")
        case Board.DAILY:
            about = say("Gold earns ⭐⭐⭐, silver ⭐⭐ and bronze ⭐.")
            lists, empty = (
                [(say("Fastest today"), seconds), (say("Most stars"), lambda stars: f"{number(stars)} ⭐")],
                say("Try today's `/daily`."),
            )
        case Board.CUPS:
            about = say("The first person home in a cup's final wins it.")
            lists = [(say("Most cups won"), lambda won: say_count("{count} cup", "{count} cups", won))]
            empty = say("Hold a `/cup`.")
        case RivalBoard(mode):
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
        Field(heading, _lines(ranking, score, choice.page, asker, name))
        for (heading, score), ranking in zip(lists, rankings, strict=True)
    )
    page = say("page {page} of {pages}", page=choice.page + 1, pages=pages)
    return Frame(
        title=f"🏆 {_label(choice.board)}",
        body=about if pages else f"{say('Nobody is on this board yet.')} {empty}",
        fields=fields if pages else (),
        footer=f"{_period_label(choice.this_month)} · {page}" if pages else "",
        colour=Colour.GOLD,
        rows=_controls(choice, pages),
    )


def _label(board: AnyBoard) -> str:
    match board:
        case Board.RATING:
            # Translators: a number for a player's skill, as in chess.
            return say("Rating")
        case Board.DAILY:
            return category(DAILY)
        case Board.CUPS:
            return say("Cups")
        case RivalBoard(mode):
            return f"{mode_label(mode)} · {say('Rival')}"
        case RaceSettings():
            return category(board)


def _period_label(this_month: bool) -> str:
    return say("This month") if this_month else say("All time")


def _controls(choice: BoardChoice, pages: int) -> tuple[Row, ...]:
    key = next(key for key, board in _BOARDS.items() if board == choice.board)
    period = _PERIOD_CODES[choice.this_month]
    state = f"{LEADERBOARD_ROUTE}:{key}:{period}:{choice.page}"
    boards = Select(
        f"{state}:board",
        say_as("leaderboard", "Board"),
        tuple((key, _label(board)) for key, board in _BOARDS.items()),
        key,
    )
    periods = Select(
        f"{state}:period",
        # Translators: a menu: all time, or this month.
        say("Period"),
        tuple((code, _period_label(this_month)) for this_month, code in _PERIOD_CODES.items()),
        period,
    )
    paging = (
        Button(f"{state}:previous", say("Previous"), disabled=choice.page == 0),
        # Translators: a button: the next page.
        Button(f"{state}:next", say("Next"), disabled=choice.page + 1 >= pages),
    )
    return ((boards,), (periods,), paging) if pages > 1 else ((boards,), (periods,))


def _lines(ranking: Ranking, score: Callable[[int], str], page: int, asker: str | None, name: Namer) -> str:
    lines = [f"{place(entry.rank)} {name(entry.name)} · **{score(entry.score)}**" for entry in ranking.page]
    own = ranking.own
    if own and own not in ranking.page:
        lines.append(
            say(
                "{name}: #{rank} of {total} · {score}",
                name=name(own.name),
                rank=number(own.rank),
                total=number(ranking.total),
                score=score(own.score),
            )
        )
    elif lines and asker and not own:
        lines.append(say("{name}: not ranked yet", name=name(asker)))
    return "\n".join(lines) or (say("Nobody further.") if page else say("Nobody yet. Be the first!"))
