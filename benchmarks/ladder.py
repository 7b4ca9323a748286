"""Where simulated players settle on the rival's ladder, how often they win there, and how soon.

They tap every 0.5 to 1.5 s, in steps of 0.1 s. At each speed 200 newcomers run 60 races, and count as settled
after ten. The target is 40 to 60% wins at every speed. A ladder that moves one step each way gives half the
wins to anyone who is not stuck at an end, so that shows only that it is long enough. How close the races are
depends on the gaps between the agent's median times.
"""

import argparse
import statistics
from random import Random

from benchmarks.players import Player, playing, route
from game.course import Controls
from game.ladder import LEVELS, Rung, level_key
from game.modes import MODES, RaceSettings, prepare_race

PLAYERS = [Player(reading=2.3 * tenths / 10 - 0.1, per_tap=tenths / 10) for tenths in range(5, 16)]
"""Their reading times follow those of the quick, typical and slow players."""
NEWCOMERS, RACES_EACH = 200, 60
FINDING_RACES, SETTLING_RACES = 5, 10
TARGET = 0.4, 0.6


class Pool:
    """Courses that are raced again and again, each with one game by every level."""

    def __init__(self, mode, size):
        self.limit_ms = MODES[mode].limits.total_ms
        self.taps, self.rival_ms = [], {level: [] for level in LEVELS}
        for seed in range(size):
            course = MODES[mode].generate(seed)
            self.taps.append(len(route(course, Controls.RUN)))
            for level, times in self.rival_ms.items():
                race = prepare_race(RaceSettings(mode, level_key(level)), seed, course.layout)
                times.append(race.rival_time_ms() or self.limit_ms)

    def wins(self, player, level, rng):
        course = rng.randrange(len(self.taps))
        return player.tap_times_ms(self.taps[course], rng)[-1] < self.rival_ms[level][course]


def career(pool, player, rng):
    """The level of each of a newcomer's races, and whether they won it."""
    rung, races = Rung(), []
    for _ in range(RACES_EACH):
        won = pool.wins(player, rung.level, rng)
        races.append((rung.level, won))
        rung = rung.after(rung.level, won)
    return races


def measure(pool, player, rng):
    """Their mean level and share of wins once settled, and how many are near that level at first."""
    careers = [career(pool, player, rng) for _ in range(NEWCOMERS)]
    settled = [race for races in careers for race in races[SETTLING_RACES:]]
    own_level = statistics.fmean(level for level, _ in settled)

    def share_near(races):
        return statistics.fmean(abs(level - round(own_level)) <= 1 for level, _ in races)

    wins = statistics.fmean(won for _, won in settled)
    return own_level, wins, share_near(races[FINDING_RACES] for races in careers), share_near(settled)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--courses", type=int, default=300)
    parser.add_argument("--slow-courses", type=int, default=40, help="for a mode that is slow to prepare")
    parser.add_argument("--mode", choices=MODES, help="default: all")
    arguments, missed = parser.parse_args(), []
    for key in [arguments.mode] if arguments.mode else MODES:
        mode = MODES[key]
        pool = Pool(key, arguments.slow_courses if mode.slow_to_prepare else arguments.courses)
        medians = (f"{statistics.median(times) / 1000:.1f}" for times in pool.rival_ms.values())
        print(f"\n{mode.label}. Median seconds by level: {', '.join(medians)}")
        print(f"| Tap | Level | Wins | Within one level after {FINDING_RACES} races | Once settled |")
        for player in PLAYERS:
            level, wins, found, settled = measure(pool, playing(key, player), Random(1))
            print(f"| {player.per_tap} s | {level:.1f} | {wins:.0%} | {found:.0%} | {settled:.0%} |")
            if not TARGET[0] <= wins <= TARGET[1]:
                missed.append(f"{mode.label} at {player.per_tap} s")
    if missed:
        raise SystemExit(f"Outside {TARGET[0]:.0%}–{TARGET[1]:.0%} wins: {', '.join(missed)}")


if __name__ == "__main__":
    main()
