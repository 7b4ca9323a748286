"""A season's table, worked out from its cups' stored runs with none of the bot's code.

It takes from the bot which cups are in the season, who was dealt to which division, and the order of a
final's unfinished racers. It allows for rows that change while the table is drawn, for 15 s after a ruling or
a deletion, and for a final that was never stored as ended, as that order is then unknown.
"""

import math
from collections import defaultdict

from tests.support.soak.bans import unlisted_in
from tests.support.soak.findings import Check
from tests.support.soak.recount import cup_points

CUPS, CUPS_THAT_COUNT, PAGE = 8, 6, 5


class SeasonTables:
    def __init__(self, database, lookups, attempts, findings):
        self._database, self._lookups, self._attempts, self._findings = database, lookups, attempts, findings
        self._when_asked = {}

    async def note_question(self, asker_id, place):
        self._when_asked.setdefault((asker_id, place), await self._sums(place))

    def read(self, reading, asker_id, place):
        before = self._when_asked.pop((asker_id, place), None) if reading.is_leaderboard else None
        if before and reading.season_page:
            shown = tuple((rank, who, int(points)) for rank, who, points in reading.ranking())
            self._lookups.start(self._judge, place, *reading.season_page, shown, before)

    def forget_the_evening(self):
        self._when_asked.clear()

    async def _judge(self, place, season, page, shown, before):
        cups = await self._database.fetch(
            """SELECT cups.id, rounds, final_id, outcome FROM cups LEFT JOIN races ON races.id = final_id
            WHERE cups.guild_id = $1 AND season_turn > $2 AND season_turn <= $3""",
            *(place, CUPS * (season - 1), CUPS * season),
        )
        orders = [await self._order(*cup[:3]) for cup in cups]
        lines = _table(orders, await unlisted_in(self._database, place))[page * PAGE :][:PAGE]
        expected = tuple(line for line in lines if line[1] > 0)  # an anonymous seat's line is not read
        if shown != expected and (
            any(outcome is None for *_, outcome in cups)
            or before != await self._sums(place)
            or self._attempts.may_be_taking_effect(place)
        ):
            self._findings.excused[Check.SEASON] += 1
        elif shown or expected:
            fault = f"season {season} in {place} shows {shown}, not {expected}, from {orders}"
            self._findings.judge(Check.SEASON, shown == expected, lambda: fault)

    async def _order(self, cup_id, rounds, final_id):
        """Those with a finish that counts, unless their last run was too quick, and the size of the field."""
        fetch = self._database.fetch
        runs = await fetch(
            """SELECT cup_runs.user_id, round > $2, CASE WHEN counted = 1 THEN time_ms END, held_ms
            FROM cup_runs JOIN results USING (race_id) WHERE cup_id = $1""",
            *(cup_id, rounds),
        )
        final = await fetch(
            """SELECT user_id, place, held_ms FROM results JOIN races ON id = race_id
            WHERE id = $1 AND races.counted = 1 AND user_id IS NOT NULL
            ORDER BY place IS NULL, place, left_early, standing""",
            final_id,
        )
        dealt = await fetch("SELECT user_id, division FROM cup_entrants WHERE cup_id = $1", cup_id)
        division = defaultdict(lambda: math.inf, (row for row in dealt if row[1]))
        placed = {who for who, _, time, _ in runs if time} | {who for who, place, _ in final if place}
        field = placed | {who for who, *_, held in (*runs, *final) if held}
        placed -= {who for who, is_last, _, held in runs if is_last and held}
        placed -= {who for who, _, held in final if held}
        last = {
            who: (time + 5) // 10 for who, is_last, time, _ in runs if is_last and time and division[who] > 1
        }
        last |= {who: turn for turn, (who, *_) in enumerate(final)}
        qualified = [who for who, _ in await cup_points(self._database, cup_id, rounds) if who in placed]
        return sorted(qualified, key=lambda who: (division[who], last.get(who, math.inf))), len(field)

    async def _sums(self, place):
        [sums] = await self._database.fetch(
            """SELECT COUNT(*), SUM(place), SUM(counted), SUM(taps) FROM results
            WHERE guild_id = $1 AND kind IN ('cup run', 'cup final')""",
            place,
        )
        return tuple(sums)


def _table(orders, unlisted):
    """The rank, person and points of each line."""
    points, places = defaultdict(list), defaultdict(list)
    for order, field in orders:
        for ahead, who in enumerate(order):
            points[who].append(field - ahead)
            places[who].append(ahead)
    merits = {
        who: (-sum(sorted(points[who])[-CUPS_THAT_COUNT:]), *sorted(places[who]), math.inf)
        for who in points.keys() - unlisted
    }
    ranks = {who: 1 + sum(other < merit for other in merits.values()) for who, merit in merits.items()}
    return tuple(sorted((rank, who, -merits[who][0]) for who, rank in ranks.items()))
