"""Who wins among simulated players, with and without a handicap, and what losing on purpose buys.

They race through the real rules and the real handicap, which learns from their earlier races. They take no
wrong turn, and read the course while they wait. Their timings have log-normal noise: sigma 0.25 on reading
and 0.3 on each tap. A group starts again with no history every 40 races, so its first race, in which nobody
waits, is included.

The targets are 18 to 32% of the wins for each of four friends, and at least 15% for each of three who are far
apart. The handicap's two settings for ice were chosen with these same players. A wait rests on the group's
usual number of taps, so it fits a cave less well, as caves differ much more in length.

A cheat throws a race by playing at half speed. To win narrowly they are told when the others will finish,
which no person knows exactly.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from random import Random

from benchmarks.players import PLAYERS, Player, playing, route
from game.course import Controls
from game.difficulty import DEFAULT_DIFFICULTY, DIFFICULTY_SETTINGS
from game.handicap import FEWEST_TAPS, RECENT_RACES, PastRace, Waits, work_out_waits
from game.modes import DEFAULT_MODE, MODES, RaceSettings
from game.race import Race, Rival

AGENT = "Agent"
FRIENDS = {
    "0.7 s": Player(2, 0.7),
    "0.7 s too": Player(2, 0.7),
    "0.9 s": Player(2, 0.9),
    "0.7 s and 300 ms of ping": Player(2, 0.7, ping=0.3),
}
TARGETS = [(FRIENDS, 0.18, 0.32), (PLAYERS, 0.15, 1)]
"""A group, and the least and most that each of its people may win."""
RACES_TOGETHER = 40
"""Then the group starts again with no history, so that first races are part of every figure."""
THROWN_SLOWER = 2
NARROW_WIN_MS = 100


@dataclass(frozen=True)
class Cheat:
    """What a group's first player does to get a shorter wait."""

    throws: range = range(0)
    """The races, counted from 0, that they play at half speed."""
    eases_off: bool = False
    """Whether they know when the others will finish, and win by as little as they can."""


HONEST = Cheat()
CHEATS = {
    "Always tries": HONEST,
    "Throws the first race": Cheat(range(1)),
    "Throws every other race": Cheat(range(0, RACES_TOGETHER, 2)),
    "Throws races 11 to 15": Cheat(range(10, 15)),
    "Throws races 11 to 30": Cheat(range(10, 30)),
    "Only ever wins narrowly": Cheat(eases_off=True),
    "Throws the first 5, then only wins narrowly": Cheat(range(5), eases_off=True),
}


@cache
def course_and_route(mode, controls, seed):
    course = MODES[mode].generate(seed)
    return course, route(course, controls)


@cache
def agent(settings, seed):
    course, _ = course_and_route(settings.mode, settings.controls, seed)
    moves = course.agent_moves(settings.difficulty, Random(seed))
    limit_ms = MODES[settings.mode].limits.total_ms
    return Rival(list(takewhile(lambda move: move.at_ms <= limit_ms, moves)), AGENT)


class Group:
    """People who race together again and again. Their user ids count from 0."""

    def __init__(self, players, settings, rng, handicap=True, cheat=HONEST):
        self._players, self._settings, self._rng = players, settings, rng
        self._handicap, self._cheat = handicap, cheat
        self._recent = {user_id: [] for user_id in range(len(players))}
        self._races_played = 0

    def race(self, seed):
        """Plays one race, and returns the winner's name."""
        settings, mode = self._settings, MODES[self._settings.mode]
        course, actions = course_and_route(settings.mode, settings.controls, seed)
        race = Race(course, settings.controls, mode.limits, agent(settings, seed))
        waits = Waits()
        if self._handicap:
            waits = work_out_waits(self._recent, race.rival_time_ms(), mode.limits, mode.spread)
        race.delay_rival(waits.rival_ms)
        times = {}
        for user_id, (name, player) in enumerate(self._players.items()):
            racer = race.join(user_id, name, start_ms=waits.people.get(user_id, 0))
            times[user_id] = playing(settings.mode, player).tap_times_ms(
                len(actions), self._rng, racer.start_ms
            )
        times[0] = self._cheats_times(race, times)
        taps = sorted((at, user_id, index) for user_id in times for index, at in enumerate(times[user_id]))
        for at_ms, user_id, index in taps:
            race.play(race.people[user_id], actions[index], at_ms)
        self._remember(race)
        return race.leaders()[0].name

    def _cheats_times(self, race, times):
        own, start_ms, slower = times[0], race.people[0].start_ms, 1
        if self._races_played in self._cheat.throws:
            slower = THROWN_SLOWER
        elif self._cheat.eases_off:
            finishes = [theirs[-1] for user_id, theirs in times.items() if user_id]
            to_beat_ms = min(*finishes, race.rival_time_ms() or race.deadline_ms)
            slower = max(1, (to_beat_ms - NARROW_WIN_MS - start_ms) / (own[-1] - start_ms))
        return [round(start_ms + (at_ms - start_ms) * slower) for at_ms in own]

    def _remember(self, race):
        self._races_played += 1
        for user_id, racer in race.people.items():
            if len(racer.inputs) >= FEWEST_TAPS:
                newest = PastRace(
                    taps=len(racer.inputs),
                    last_tap_ms=racer.inputs[-1].at_ms,
                    finished=racer.place is not None,
                    start_ms=racer.start_ms,
                    won_handicap=racer.place == 1 and len(race.people) > 1,
                )
                self._recent[user_id] = [newest, *self._recent[user_id]][:RECENT_RACES]


def winners(players, settings, races, courses, **how):
    """Each race's winner, in the order played."""
    rng, names = Random(1), []
    for number in range(races):
        if number % RACES_TOGETHER == 0:
            group = Group(players, settings, rng, **how)
        names.append(group.race(rng.randrange(courses)))
    return names


def shares(names):
    return Counter({name: wins / len(names) for name, wins in Counter(names).items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=2000)
    parser.add_argument("--courses", type=int, default=200)
    parser.add_argument("--mode", choices=MODES, default=DEFAULT_MODE)
    parser.add_argument("--difficulty", choices=DIFFICULTY_SETTINGS, default=DEFAULT_DIFFICULTY)
    parser.add_argument("--controls", choices=list(Controls), type=Controls, default=Controls.RUN)
    parser.add_argument("--skip-cheats", action="store_true")
    options = parser.parse_args()
    settings = RaceSettings(options.mode, options.difficulty, options.controls)

    def play(players, **how):
        return winners(players, settings, options.races, options.courses, **how)

    all_met = True
    for players, least, most in TARGETS:
        names = play(players)
        level, evened = shares(play(players, handicap=False)), shares(names)
        early = shares([name for number, name in enumerate(names) if number % RACES_TOGETHER in (1, 2, 3)])
        print("| Racer | No handicap | Handicap | Races 2 to 4 alone |")
        for name in [*players, AGENT]:
            print(f"| {name} | {level[name]:.1%} | {evened[name]:.1%} | {early[name]:.0%} |")
        met = all(least <= evened[name] <= most for name in players)
        print(f"Each wins {least:.0%} to {most:.0%}: {'met' if met else 'MISSED'}\n")
        all_met &= met
    alone = (f"{name} {shares(play({name: player}))[name]:.0%}" for name, player in PLAYERS.items())
    print(f"Alone against the agent: {', '.join(alone)}\n")
    if not options.skip_cheats:
        print("| The first player | Wins among the friends | Wins as the quick one of three |")
        for label, cheat in CHEATS.items():
            won = [shares(play(players, cheat=cheat))[next(iter(players))] for players in (FRIENDS, PLAYERS)]
            print(f"| {label} | {won[0]:.0%} | {won[1]:.0%} |")
    raise SystemExit(0 if all_met else 1)


if __name__ == "__main__":
    main()
