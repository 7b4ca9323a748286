"""The table of hunts, and the player's losses below it."""

from statistics import fmean

from bot.lab.hunters import PLAYERS_SEAT, HuntResult
from bot.lab.report import LOSSES_LISTED, aligned, decision_times
from game.race import AGENT_SEAT

_HEADINGS = "Course", "Player", "Wins", "Gold a game", "Decision p50", "Decision p99"
_COURSE = "generated hunt"


class HuntReport:
    def __init__(self, agent: str, player: str) -> None:
        self._names = {AGENT_SEAT: agent, PLAYERS_SEAT: player}
        self._games: dict[str, HuntResult] = {}

    def add(self, game: str, result: HuntResult) -> None:
        self._games[game] = result

    def __len__(self) -> int:
        return len(self._games)

    def __str__(self) -> str:
        lines = aligned([_HEADINGS, *map(self._row, self._names)])
        ties = sum(len(result.leaders) > 1 for result in self._games.values())
        if ties:
            lines.append(f"Tied: {ties}/{len(self)}.")
        return "\n".join(lines + self._losses())

    def _row(self, seat: int) -> tuple[str, ...]:
        results = self._games.values()
        wins = sum(result.leaders == [seat] for result in results)
        gold = fmean(result.scores[seat] for result in results)
        seconds = [taken for result in results for taken in result.decision_seconds[seat]]
        return _COURSE, self._names[seat], f"{wins}/{len(self)}", f"{gold:.1f}", *decision_times(seconds)

    def _losses(self) -> list[str]:
        player = self._names[PLAYERS_SEAT]
        lost = [game for game, result in self._games.items() if PLAYERS_SEAT not in result.leaders]
        lines = []
        for game in lost[:LOSSES_LISTED]:
            own = self._games[game].scores[PLAYERS_SEAT]
            agents = self._games[game].scores[AGENT_SEAT]
            why = ", as the agent was ahead last" if own == agents else ""
            lines.append(f"{_COURSE}, {game}: {player} lost by {own} gold to {agents}{why}.")
        if len(lost) > LOSSES_LISTED:
            lines.append(f"{_COURSE}: {player} lost {len(lost) - LOSSES_LISTED:,} more.")
        return lines
