"""`/stats` must be what the stored places give.

It allows for rows that change while it is answered, and for races cut short before anyone finished.
"""

import re

from tests.support.soak import scoreboards
from tests.support.soak.findings import Check
from tests.support.soak.recount import SENT_OFF

PLAIN, HANDICAP = ("race", "rival"), ("handicap",)


class MemberStats:
    def __init__(self, database, lookups, findings):
        self._database, self._lookups, self._findings = database, lookups, findings
        self._when_asked = {}

    async def note_question(self, asker_id, place, user_id):
        """Their rows may change before the answer comes, and it may show either."""
        self._when_asked.setdefault((asker_id, place, user_id), await self._rows(place, user_id))

    def read(self, reading, asker_id, place):
        if reading.asked_by == "/stats" and (named := re.search(r"Sim (\d+)", reading.text)):
            before = self._when_asked.pop((asker_id, place, int(named[1])), None)
            if before is not None:
                self._lookups.start(self._judge, place, int(named[1]), reading.text, before)

    def forget_the_evening(self):
        self._when_asked.clear()

    async def _judge(self, place, user_id, text, before):
        rows = await self._rows(place, user_id)
        faults = list(_faults(text, rows))
        if faults and rows != before:
            self._findings.excused[Check.STATS] += 1
        else:
            self._findings.judge(
                Check.STATS, not faults, lambda: f"/stats of Sim {user_id} in {place} {' and '.join(faults)}"
            )

    async def _rows(self, place, user_id):
        """Oldest first. A race that was cut short may count or not, unless someone had finished."""
        rows = await self._database.fetch(
            """SELECT races.kind, place,
                place > 0 OR left_early = 1 OR outcome = 'time up'
                    OR EXISTS (SELECT 1 FROM results them WHERE them.race_id = races.id AND them.place > 0),
                CASE WHEN races.kind LIKE 'cup%'
                    AND event_id NOT IN (SELECT id FROM cups WHERE phase = 'cancelled') THEN event_id END,
                EXISTS (SELECT 1 FROM cup_wins WHERE race_id = races.id AND user_id = $2)
            FROM results JOIN races ON races.id = race_id
            WHERE results.guild_id = $1 AND user_id = $2 AND races.counted = 1 AND left_early <> $3
                AND (held_ms IS NULL OR EXISTS (
                    SELECT 1 FROM results them
                    WHERE them.race_id = races.id AND them.time_ms <= results.held_ms
                ))
            ORDER BY races.id""",
            place,
            user_id,
            SENT_OFF,
        )
        return tuple(map(tuple, rows))


def _faults(text, rows):
    headline = next(line for line in text.splitlines() if "Sim " in line)
    plain = scoreboards.figure("race", headline) or 0, scoreboards.figure("win", headline) or 0
    for kinds, (races, wins) in (PLAIN, plain), (HANDICAP, scoreboards.played_and_won("handicap", text)):
        results = [(place, must_count) for kind, place, must_count, *_ in rows if kind in kinds]
        fewest, won = sum(bool(must) for _, must in results), sum(place == 1 for place, _ in results)
        if wins != won or not fewest <= races <= len(results):
            yield f"shows {wins} wins in {races} of {kinds}, not {won} in {fewest} to {len(results)}"
    form = scoreboards.recent_places(text)
    recent, stored = list(filter(None, form)), [place for kind, place, *_ in rows if kind in PLAIN and place]
    if stored[len(stored) - len(recent) :] != recent or (plain[0] and not form):
        yield f"shows the recent places {form}, not the last of {stored}"
    played, won = scoreboards.played_and_won(r"cups\n", text)
    cups, titles = {cup for *_, cup, _ in rows if cup}, sum(is_title for *_, is_title in rows)
    if won != titles or not titles <= played <= len(cups):
        yield f"shows {won} of {played} cups won, not {titles} of at most {len(cups)}"
