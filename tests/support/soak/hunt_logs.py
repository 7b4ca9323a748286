"""A stored hunt's gold and places are what its log gives, by the rules and with none of the bot's code.

Each move of a person in the log is an arrow that they tapped on that very turn's board.
"""

import math
from collections import defaultdict

from tests.support.soak.findings import Check

WORTH = {"o": 1, "x": 3, "T": 5}
STEPS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}


class HuntLogs:
    def __init__(self, database, findings):
        self._database = database
        self._findings = findings
        self._taps = defaultdict(set)
        """By hunt that has yet to be judged: the person, turn and letter of each tap on an arrow."""
        self._judged = set()

    def note_tap(self, user_id, custom_id):
        match custom_id.split(":"):
            case ["race", race_id, *settings, turn, "left" | "up" | "right" | "down" as way]:
                if "hunt" in settings and int(race_id) not in self._judged:
                    self._taps[int(race_id)].add((user_id, int(turn), way[0].upper()))

    async def look(self):
        if not self._taps:
            return
        hunts = await self._database.fetch(
            f"""SELECT id, outcome, layout, log FROM races
            WHERE id IN ({", ".join(map(str, self._taps))}) AND outcome IS NOT NULL"""
        )
        for hunt in hunts:
            await self._judge(*hunt)

    def forget_the_evening(self):
        self._taps.clear()
        self._judged.clear()

    async def _judge(self, race_id, outcome, layout, log):
        self._judged.add(race_id)
        taps = self._taps.pop(race_id)
        rows = await self._database.fetch(
            "SELECT seat, user_id, score, place FROM results WHERE race_id = $1", race_id
        )
        scores, places, moves = _replay(layout, log)
        stored = {seat: (score, place) for seat, _, score, place in rows}
        expected = {
            seat: (scores[seat], places.get(seat) if outcome == "complete" else None) for seat in scores
        }
        if stored.keys() - {0}:  # a lone hunter's deletion takes the log with it
            self._findings.judge(
                Check.HUNTS, stored == expected, lambda: f"hunt {race_id} has {stored}, not {expected}"
            )
        for seat, user_id, *_ in rows:
            if user_id and user_id > 0:
                unasked = [move for move in moves[seat] if (user_id, *move) not in taps]
                fault = f"Sim {user_id} never picked {unasked} in hunt {race_id}"
                self._findings.judge(Check.PICKS, not unasked, lambda fault=fault: fault)


def _replay(layout, log):
    """Give the gold, the place, and the turn and letter of each move, all by seat."""
    signs = {(r, c): sign for r, row in enumerate(layout.splitlines()) for c, sign in enumerate(row)}
    all_gold = {cell: WORTH[sign] for cell, sign in signs.items() if sign in WORTH}
    cells = {int(sign): cell for cell, sign in signs.items() if sign.isdigit()}
    seats = sorted(cells)
    gold = dict(all_gold)
    history = {seat: [0] for seat in seats}  # their gold after each turn, the latest first
    moves = defaultdict(list)
    turn = 0
    for word in log.split():
        if word.startswith("-"):
            del cells[int(word[1:])]
            continue
        turn += 1
        for seat, letter in zip(seats, word, strict=True):
            if letter != ".":
                moves[seat].append((turn, letter))
                cells[seat] = cells[seat][0] + STEPS[letter][0], cells[seat][1] + STEPS[letter][1]
        taken = list(cells.values())
        for seat, cell in cells.items():
            history[seat].insert(0, history[seat][0] + math.ceil(gold.get(cell, 0) / taken.count(cell)))
        gold = {cell: worth for cell, worth in gold.items() if cell not in taken}
        if max(gold.values(), default=1) == 1:
            gold = {cell: worth for cell, worth in all_gold.items() if cell not in taken}
    places = {seat: 1 + sum(history[other] > history[seat] for other in cells) for seat in cells}
    return {seat: history[seat][0] for seat in seats}, places, moves
