"""The least that each member has earned, by the manual's rules and none of the bot's code."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from openskill.models import PlackettLuce

CUPS_IN_A_SEASON = 8
CUPS_THAT_COUNT = 6
MODEL = PlackettLuce(limit_sigma=True)
NEWCOMER = MODEL.mu, MODEL.sigma


def rating_of(mu, sigma):
    return max(100, round(1000 + 40 * (mu - 3 * sigma)))


def fair_ratings(skills):
    """By member, had they all finished in the order of `skills`, which holds each one's mu and sigma."""
    teams = MODEL.rate([[MODEL.rating(mu, sigma)] for mu, sigma in skills.values()])
    return {who: rating_of(one.mu, one.sigma) for who, [one] in zip(skills, teams, strict=True)}


def round_points(who, order):
    """In a series: one for a finish, and one for each racer behind, of whom the agent is always one."""
    return 1 + len(order) - order.index(who)


@dataclass
class Earnings:
    counts: Counter = field(default_factory=Counter)
    cup_places: list = field(default_factory=list)
    points_by_season: defaultdict = field(default_factory=lambda: defaultdict(list))
    second_to: list = field(default_factory=list)
    """The champion of each cup in which they came second."""


class Ledger:
    def __init__(self):
        self.hidden = set()
        self.banned = set()
        self.cups_held = 0
        self._earnings = defaultdict(Earnings)

    @property
    def seasons(self):
        return range(1, (self.cups_held - 1) // CUPS_IN_A_SEASON + 2)

    def is_shown(self, who):
        return who not in self.hidden | self.banned

    def note_moderation(self, command, who):
        group = self.banned if command.endswith("ban") else self.hidden
        if command.startswith("un"):
            group.discard(who)
        else:
            group.add(who)

    def forget(self, who):
        """A deletion takes all that they earned, and nothing else."""
        self._earnings[who] = Earnings()
        for earnings in self._earnings.values():
            earnings.second_to = [champion for champion in earnings.second_to if champion != who]

    def add_race(self, finished):
        for who in finished:
            self._earnings[who].counts["races"] += 1
        for winner in finished[:1]:
            self._earnings[winner].counts["wins"] += 1

    def add_cup(self, order, finished, division):
        """Whoever finished the final or the division is owed their place in `order`, at least."""
        self.cups_held += 1
        for who in finished + division:
            ahead = order.index(who)
            earnings = self._earnings[who]
            earnings.counts["cups played"] += 1
            earnings.cup_places.append(ahead + 1)
            earnings.points_by_season[self.seasons[-1]].append(len(order) - ahead)
        for winner in division[:1]:
            self._earnings[winner].counts["divisions won"] += 1
        champion, *others = finished
        self._earnings[champion].counts["cups won"] += 1
        for runner_up in others[:1]:
            self._earnings[runner_up].second_to.append(champion)

    def add_challenge_run(self, who, number):
        self._earnings[who].counts[f"on challenge {number}"] = 1

    def owed_to(self, who):
        """Figures under the names that `read_figures` gives them."""
        earnings = self._earnings[who]
        owed = earnings.counts.copy()
        owed["cups won"] += sum(champion in self.banned for champion in earnings.second_to)
        if earnings.cup_places:
            owed["best cup place"] = -min(earnings.cup_places)
        for season, points in earnings.points_by_season.items():
            owed[f"points in season {season}"] = sum(sorted(points)[-CUPS_THAT_COUNT:])
        return {name: figure for name, figure in owed.items() if figure}
