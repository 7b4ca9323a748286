"""Simulated players. Their timings are assumptions; nobody has measured them on live Discord."""

from dataclasses import dataclass

from benchmarks.cave_baseline import NearestSafeGem
from game.cave.course import RESTART, CaveCourse
from game.grid import Direction

READING_NOISE, TAP_NOISE = 0.25, 0.3
"""The σ of the log-normal noise on each."""
MAX_TAPS = 400
THINKING_TAPS, THINKING_NOISE = 2, 0.4
"""On ice, finding each slide takes as long as this many of the player's taps, with this σ on the whole."""
SLIP_RATE, SLIP_TAPS = 0.25, 3
"""The share of rinks on which a plan goes wrong. That costs half the thinking again, and this many taps."""


@dataclass(frozen=True)
class Player:
    """Seconds to read the board, for each tap, and of extra ping on each tap."""

    reading: float
    per_tap: float
    ping: float = 0

    def tap_times_ms(self, taps, rng, start_ms=0):
        """When each tap arrives. The course is in view during a wait, so they read it meanwhile."""
        at = max(start_ms / 1000, self.reading * rng.lognormvariate(0, READING_NOISE))
        times = []
        for _ in range(taps):
            at += self.per_tap * rng.lognormvariate(0, TAP_NOISE) + self.ping
            times.append(round(at * 1000))
        return times


@dataclass(frozen=True)
class Thinker(Player):
    """On ice, a player works out the whole route before the first tap, and may have to think again."""

    def tap_times_ms(self, taps, rng, start_ms=0):
        thinking = self.reading + THINKING_TAPS * taps * self.per_tap * rng.lognormvariate(0, THINKING_NOISE)
        times = Player(0, self.per_tap, self.ping).tap_times_ms(taps, rng, max(start_ms, 1000 * thinking))
        if rng.random() < SLIP_RATE:
            slip, lost_ms = rng.randrange(taps), round(1000 * (thinking / 2 + SLIP_TAPS * self.per_tap))
            times[slip:] = [at_ms + lost_ms for at_ms in times[slip:]]
        return times


def playing(mode, player):
    """The same person, as they go about this mode."""
    return Thinker(player.reading, player.per_tap, player.ping) if mode == "ice" else player


PLAYERS = {"quick": Player(1, 0.55), "typical": Player(2, 0.85), "slow": Player(3, 1.3)}


def route(course, controls):
    """What a simulated player taps: the best route, or in a cave the nearest safe gem."""
    run, actions = course.new_run(controls), []
    while not run.finished and len(actions) < MAX_TAPS:
        if isinstance(course, CaveCourse):
            action = RESTART if run.cave.over else NearestSafeGem().act(run.cave)
        else:
            action = max(Direction, key=lambda way: _progress(course, controls, [*actions, way.value])).value
        run.play(action)
        actions.append(action)
    return actions


def _progress(course, controls, actions):
    run = course.new_run(controls)
    for action in actions:
        run.play(action)
    return run.progress
