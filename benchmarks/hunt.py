"""Whether thinking wins a hunt, whether the seats are fair, and what Hard costs.

Every game is a `Hunt` on a generated board, played by the simulated people of `game/hunt/players.py`. A slip
is an open arrow other than the one that they meant. A win is first place alone. For the seats' shares, a tie
for first is split. Equal players weigh worth and rivals, with 8% slips. The lead has changed if two players
have each had strictly the most gold.

For the row on speed, each takes 2 s to read a turn and then taps (log-normal, as in `benchmarks/players.py`).
Picks arrive in that order, and one that comes after six seconds is lost.

Starts are dealt by lot, which evens out the seats over many boards. So the last rows replay single boards,
and give the standard deviation of a start's share of the wins, less what chance explains.

The rules were tuned on seeds below 10,000.
"""

import argparse
import time
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean

from benchmarks.figures import milliseconds
from game.hunt.agent import HuntAgent
from game.hunt.board import MIN_SEATS, SEATS
from game.hunt.clock import TURN_MS
from game.hunt.generator import generate_board
from game.hunt.match import Hunt
from game.hunt.players import GRABBER, NEWCOMER, THINKER, SimulatedPlayer, greedy, nearest, wary

READING_MS = 2000
QUICK_TAP_MS = 550
SLOW_TAP_MS = 1300
REPLAYS_OF_A_BOARD = 25
CROWD = range(MIN_SEATS, len(SEATS) + 1)


def play(board, people, seed, difficulty=None):
    """Play a whole hunt. The agent, if there is one, has seat 0."""
    hunt = Hunt(board, HuntAgent(board, difficulty, seed) if difficulty else None)
    rng = Random(f"people {seed}")
    while not hunt.over:
        for seat, person in enumerate(people, start=1 if difficulty else 0):
            hunt.pick(seat, person.pick(hunt.position, seat, rng), hunt.turn_number)
        hunt.end_turn()
    return hunt


def play_against_the_clock(seed, tap_ms_by_seat):
    hunt = Hunt(generate_board(seed, range(len(tap_ms_by_seat))))
    rng = Random(f"people {seed}")
    while not hunt.over:
        arrivals = [
            (READING_MS * rng.lognormvariate(0, 0.25) + tap_ms * rng.lognormvariate(0, 0.3), seat)
            for seat, tap_ms in enumerate(tap_ms_by_seat)
        ]
        for at_ms, seat in sorted(arrivals):
            if at_ms <= TURN_MS and not hunt.ready:
                hunt.pick(seat, THINKER.pick(hunt.position, seat, rng), hunt.turn_number)
        hunt.end_turn()
    return hunt


def win_rate(seat, people, seeds, difficulty=None):
    seats = len(people) + bool(difficulty)
    hunts = (play(generate_board(seed, range(seats)), people, seed, difficulty) for seed in seeds)
    return fmean(hunt.position.leaders() == [seat] for hunt in hunts)


def lead_changed(hunt):
    ahead = set()
    for turn in hunt.turns:
        scores = list(turn.after.scores.values())
        if scores.count(max(scores)) == 1:
            ahead.add(scores.index(max(scores)))
    return len(ahead) > 1


def credit_winners(wins, hunt):
    leaders = hunt.position.leaders()
    for seat in leaders:
        wins[seat] += 1 / len(leaders)


def report_skill(seeds):
    rows = [
        ("Hard against the most gold for each step (70%)", 0, [SimulatedPlayer(greedy)], "hard"),
        ("Hard against the nearest gold (85%)", 0, [SimulatedPlayer(nearest)], "hard"),
        ("Hard against one who weighs worth and rivals, and never slips", 0, [SimulatedPlayer(wary)], "hard"),
        ("A newcomer against Easy (70%)", 1, [NEWCOMER], "easy"),
        ("One who weighs worth and rivals against Medium (55-75%)", 1, [THINKER], "medium"),
        ("The same among seven who ignore rivals", 0, [THINKER] + [GRABBER] * 7, None),
        ("One who never slips among three who do", 0, [SimulatedPlayer(wary)] + [THINKER] * 3, None),
    ]
    for label, seat, people, difficulty in rows:
        print(f"{label}: wins {win_rate(seat, people, seeds, difficulty):.1%}", flush=True)


def report_equals(seeds):
    print("Equal players (each seat within 3 points, 10% ties; for two, the lead changes in 50%):")
    for seats in CROWD:
        wins = Counter()
        games = Counter()
        for seed in seeds:
            hunt = play(generate_board(seed, range(seats)), [THINKER] * seats, seed)
            scores = list(hunt.position.scores.values())
            credit_winners(wins, hunt)
            games["ties"] += len(hunt.position.leaders()) > 1
            games["equal gold at the top"] += scores.count(max(scores)) > 1
            games["lead changes"] += lead_changed(hunt)
            games["turns with a find"] += fmean(bool(turn.finds) for turn in hunt.turns)
        worst = max(abs(wins[seat] / len(seeds) - 1 / seats) for seat in range(seats))
        shares = ", ".join(f"{name} {count / len(seeds):.1%}" for name, count in games.items())
        print(f"  {seats}: seats within {100 * worst:.1f} points, {shares}", flush=True)


def report_speed(seeds):
    wins = Counter()
    for seed in seeds:
        credit_winners(wins, play_against_the_clock(seed, [QUICK_TAP_MS, SLOW_TAP_MS]))
    print(f"At 0.55 s and at 1.3 s a tap (equal): {wins[0] / len(seeds):.1%} and {wins[1] / len(seeds):.1%}")


def report_cost(seeds):
    for seats in CROWD[0], CROWD[-1]:
        setting_up = []
        deciding = []
        for seed in seeds[:50]:
            started = time.process_time()
            board = generate_board(seed, range(seats))
            agent = HuntAgent(board, "hard", seed)
            setting_up.append(time.process_time() - started)
            for turn in play(board, [THINKER] * (seats - 1), seed, "hard").turns:
                started = time.process_time()
                agent.decide(turn.before)
                deciding.append(time.process_time() - started)
        print(f"CPU with {seats} seats: Hard's turn (20 ms) {milliseconds(deciding, 50, 100)}")
        print(f"  making the board and the agent {milliseconds(setting_up, 50, 100)}", flush=True)


def report_luck(seeds):
    for seats in CROWD:
        fair = 1 / seats
        squares = []
        for seed in seeds[: max(1, len(seeds) // REPLAYS_OF_A_BOARD)]:
            board = generate_board(seed, range(seats))
            wins = Counter()
            for replay in range(REPLAYS_OF_A_BOARD):
                credit_winners(wins, play(board, [THINKER] * seats, seed * REPLAYS_OF_A_BOARD + replay))
            squares += [(wins[seat] / REPLAYS_OF_A_BOARD - fair) ** 2 for seat in range(seats)]
        variance = fmean(squares) - fair * (1 - fair) / REPLAYS_OF_A_BOARD
        print(
            f"The luck of the start with {seats} seats: {100 * sqrt(max(0, variance)):.0f} points", flush=True
        )


REPORTS = {
    "skill": report_skill,
    "equals": report_equals,
    "speed": report_speed,
    "cost": report_cost,
    "luck": report_luck,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each row")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--only", nargs="+", choices=REPORTS, default=list(REPORTS))
    options = parser.parse_args()
    for name in options.only:
        REPORTS[name](range(options.first_seed, options.first_seed + options.games))


if __name__ == "__main__":
    main()
