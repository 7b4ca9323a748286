"""Ratings and cup points, worked out from the stored results with none of the bot's code."""

import math
from collections import defaultdict
from itertools import groupby
from statistics import fmean

from openskill.models import PlackettLuce

from tests.support.soak.findings import Check

MODEL = PlackettLuce(limit_sigma=True)
UNFINISHED, LEFT, SET_ASIDE = 10, 11, 12
SENT_OFF = 2
RATED_KINDS = "('race', 'rival')"


async def cup_points(database, cup_id, last_round):
    """The user id or alias, and the points, of everyone who ran. Best first. A division's run earns none."""
    rows = await database.fetch(
        """SELECT round, results.user_id, time_ms, counted FROM cup_runs JOIN results USING (race_id)
        WHERE cup_id = $1 AND round <= $2 AND round <= (SELECT rounds FROM cups WHERE id = $1)
        ORDER BY round""",
        cup_id,
        last_round,
    )
    totals = defaultdict(lambda: {"points": 0, "wins": 0, "finishes": 0, "time": 0})
    first_run = {}
    for round, runs in groupby(rows, key=lambda row: row[0]):
        times = {
            user: (ms + 5) // 10 if counted and ms is not None else math.inf for _, user, ms, counted in runs
        }
        for user, time in times.items():
            first_run.setdefault(user, (round, time, user))
            total, ahead = totals[user], sum(other < time for other in times.values())
            if time < math.inf:
                total["points"] += len(times) - ahead
                total["wins"] += not ahead
                total["finishes"] += 1
                total["time"] += time

    def merit(user):
        total = totals[user]
        return -total["points"], -total["wins"], -total["finishes"], total["time"], first_run[user]

    return [(user, totals[user]["points"]) for user in sorted(totals, key=merit)]


async def check_ratings(database, place, findings):
    """The history says in which order races were rated."""
    history = await database.fetch(
        """SELECT race_id, races.counted, COALESCE(user_id, alias), finish
        FROM rating_changes JOIN races ON races.id = race_id WHERE races.guild_id = $1 ORDER BY turn, seat""",
        place,
    )
    skills, rated = {}, {}
    for (race_id, counted), rows in groupby(history, key=lambda row: row[:2]):
        finishes = rated[race_id] = {person: finish for *_, person, finish in rows}
        if counted:
            _rate(skills, finishes)
    await _check_history(database, place, rated, findings)
    expected = {
        person: max(100, round(1000 + 40 * skill.ordinal())) for person, skill in skills.items() if person > 0
    }
    stored = dict(await database.fetch("SELECT user_id, points FROM ratings WHERE guild_id = $1", place))
    for person in stored.keys() | expected.keys():
        _compare(findings, f"the rating of {person} in {place}", stored.get(person), expected.get(person))


def _rate(skills, finishes):
    known = {member: skills.get(member) or MODEL.rating() for member in finishes}
    finishes = dict(sorted(finishes.items(), key=lambda one: (known[one[0]].mu, known[one[0]].sigma)))
    before = [known[member] for member in finishes]
    placed = [finish for finish in finishes.values() if finish < UNFINISHED]
    outcomes = []
    for turn in range(math.lcm(*map(placed.count, placed))):  # those who share a place take turns in front
        ahead = dict.fromkeys(placed, turn)
        ranks = []
        for finish in finishes.values():
            ranks.append(10.0 * min(finish, LEFT))
            if finish in ahead:
                ranks[-1] += ahead[finish] % placed.count(finish)
                ahead[finish] += 1
        outcomes.append(MODEL.rate([[MODEL.rating(one.mu, one.sigma)] for one in before], ranks=ranks))
    pooled = defaultdict(list)  # equals with the same finish fare the same
    for finish, old, *own in zip(finishes.values(), before, *outcomes, strict=True):
        pooled[finish, old.mu, old.sigma] += own
    for (member, finish), old in zip(finishes.items(), before, strict=True):
        own = pooled[finish, old.mu, old.sigma]
        new = MODEL.rating(fmean(one.mu for [one] in own), fmean(one.sigma for [one] in own))
        if finish != SET_ASIDE:
            skills[member] = old if finish == LEFT and new.ordinal() > old.ordinal() else new


async def _check_history(database, place, rated, findings):
    results = await database.fetch(
        f"""SELECT id, outcome, user_id, place, left_early, held_ms IS NOT NULL, EXISTS (
            SELECT 1 FROM results them
            WHERE them.race_id = id AND them.user_id IS NOT NULL AND them.time_ms <= results.held_ms
        ) FROM races JOIN results ON race_id = id
        WHERE races.guild_id = $1 AND races.kind IN {RATED_KINDS} ORDER BY id""",
        place,
    )
    for (race_id, outcome), rows in groupby(results, key=lambda row: row[:2]):
        racers = [row[2:] for row in rows]
        finishes = {user: _finish(*run) for user, *run in racers if user}
        is_decided = outcome == "time up" or any(
            place or (left and outcome == "stopped") for _, place, left, *_ in racers
        )
        is_rated = is_decided and len({min(finish, LEFT) for finish in finishes.values()}) > 1
        _compare(
            findings,
            f"the rated order of race {race_id}",
            rated.pop(race_id, {}),
            finishes if is_rated else {},
        )
    for race_id, history in rated.items():
        _compare(findings, f"who is rated in race {race_id}", list(history), [])


def _finish(place, left, is_held, was_beaten):
    if left == SENT_OFF or (is_held and not was_beaten):
        return SET_ASIDE
    return place or (LEFT if left or is_held else UNFINISHED)


def _compare(findings, what, found, expected):
    findings.judge(Check.RATINGS, found == expected, lambda: f"{what} is {found}, not {expected}")
