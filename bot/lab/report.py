"""The table of results, and the lines below it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bot.lab.trial import Result, Tally

LOSSES_LISTED = 3
"""For each row of the table."""
GENERATED_CAVES = "generated cave"
_HEAD_TO_HEAD = "Head to head"
_HEADINGS = "Course", "Player", "Wins", "Turns a win", _HEAD_TO_HEAD, "Decision p50", "Decision p99"


def aligned(table: Sequence[Sequence[str]]) -> list[str]:
    """Pad a table's rows into lines. The course and the player go to the left, and figures to the right."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    formats = [f"{'<' if index < 2 else '>'}{width}" for index, width in enumerate(widths)]
    return ["  ".join(map(format, row, formats)) for row in table]


def decision_times(seconds: list[float]) -> list[str]:
    """Give the median and the 99th percentile."""
    ordered = sorted(seconds) or [0]
    return [f"{1000 * ordered[(len(ordered) - 1) * rank // 100]:.2f} ms" for rank in (50, 99)]


class Report:
    def __init__(self) -> None:
        self._games: defaultdict[str, dict[str, Mapping[str, Result]]] = defaultdict(dict)

    def add(self, course: str, game: str, results: Mapping[str, Result]) -> None:
        """Takes every player's result at once, so that all rows always cover the same games."""
        self._games[course][game] = results

    def __len__(self) -> int:
        return sum(map(len, self._games.values()))

    def __str__(self) -> str:
        rows = list(self._rows())
        has_rivals = len(rows) > len(self._games)
        shown = [heading for heading in _HEADINGS if has_rivals or heading != _HEAD_TO_HEAD]
        table = [dict(zip(_HEADINGS, row, strict=True)) for row in (_HEADINGS, *rows)]
        lines = aligned([[row[heading] for heading in shown] for row in table])
        if has_rivals:
            lines.append("Head to head counts the games won where the other lost, or won in fewer turns.")
        if GENERATED_CAVES in self._games:
            lines.append("Generated caves are ones that Hard has won, with other choices by the enemies.")
        return "\n".join([*lines, *self._losses()])

    def _tallies(self, course: str) -> dict[str, Tally]:
        games = list(self._games[course].values())
        return {player: Tally([results[player] for results in games]) for player in games[0]}

    def _rows(self) -> Iterator[tuple[str, ...]]:
        for course, games in self._games.items():
            tallies = self._tallies(course)
            for player, tally in tallies.items():
                ahead = sum(map(tally.wins_against, tallies.values()))
                turns = "-" if tally.mean_turns is None else f"{tally.mean_turns:.1f}"
                usual, slow = decision_times(tally.decision_seconds)
                yield (
                    course,
                    player,
                    f"{tally.wins}/{len(games)}",
                    turns,
                    f"{ahead}/{len(games)}",
                    usual,
                    slow,
                )

    def _losses(self) -> Iterator[str]:
        for course, games in self._games.items():
            for player in self._tallies(course):
                lost = [(game, loss) for game, results in games.items() if (loss := results[player].loss)]
                for game, loss in lost[:LOSSES_LISTED]:
                    yield f"{course}, {game}: {player} {loss}."
                if len(lost) > LOSSES_LISTED:
                    yield f"{course}: {player} lost {len(lost) - LOSSES_LISTED:,} more."
