"""A tally, a series' points and a podium must be what the stored places give.

A series crowns someone only after all its rounds, or when another racer stops it. This allows for screens
that say they are not saved, an outage during the event, and 15 s after a ruling, reset or deletion.
"""

from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from discord.utils import snowflake_time

from bot.views.words import TOKENS
from tests.support.soak import scoreboards
from tests.support.soak.attempts import RESET, TAKES_EFFECT_WITHIN_S, place_of
from tests.support.soak.findings import Check


class Result(NamedTuple):
    race_id: int
    counted: int
    """Whether its race does."""
    held_ms: int | None
    user_id: int
    """The agent's is 0, and an anonymous seat's is negative. Its lines and wins are not read."""
    seat: int
    place: int | None
    cost: int | None
    """The time, or minus the gold."""
    taps: int


class EventScores:
    def __init__(self, database, lookups, attempts, troubles, findings):
        self._database, self._lookups, self._findings = database, lookups, findings
        self._attempts, self._troubles = attempts, troubles
        self._stoppers = defaultdict(set)
        """By event: who has tapped Stop in it."""

    def note_tap(self, user_id, custom_id):
        match custom_id.split(":"):
            case ["race", _, _, _, _, _, _, event_id, "stop" | "menu-stop"]:
                self._stoppers[int(event_id)].add(user_id)

    def forget_the_evening(self):
        self._stoppers.clear()

    def read(self, reading, channel):
        text, start = reading.text, self._lookups.start
        if "⚠️" in text or reading.is_saving or reading.is_cups_race:
            return
        if reading.series_id:
            if shown := scoreboards.scores(text):
                start(self._judge_series, channel, reading.series_id, reading.race_id, shown)
                if (champion := scoreboards.crowned(text)) is not None:
                    series = channel, reading.series_id, reading.rounds, "Stopped by " in text
                    start(self._judge_champion, *series, champion, shown[0].user_id)
        elif reading.cup_id:
            if reading.details_id and reading.is_public and (champion := scoreboards.crowned(text)):
                start(self._judge_cup, channel, reading.cup_id, reading.details_id, champion)
        elif reading.race_id and reading.details_id:
            start(self._judge_tally, channel, reading.race_id, scoreboards.tally(text))
        elif reading.race_id and reading.rematch_of and (shown := scoreboards.scores(text)):
            start(self._judge_lobby, channel, reading.rematch_of, reading.race_id, shown)

    async def _judge_series(self, channel, series_id, race_id, shown):
        """A screen may be a round behind. Whether the agent scores when nobody taps is the bot's choice."""
        results = [one for one in await self._results(series_id) if one.counted]
        tapped = {one.race_id for one in results if one.user_id and (one.taps or one.user_id < 0)}
        played = [one for one in results if one.race_id in tapped]
        tables = [
            _table(one for one in rounds if one.race_id <= last)
            for rounds in (played, results)
            for last in (race_id, float("inf"))
        ]
        holds = any(_agrees(shown, table) for table in tables)
        self._judge(channel, series_id, holds, f"series {series_id} shows {shown}, not {tables[0]}")

    async def _judge_champion(self, channel, series_id, rounds, was_stopped, champion, leader):
        [(raced,)] = await self._database.fetch("SELECT COUNT(*) FROM races WHERE event_id = $1", series_id)
        reset_at = self._attempts.last(RESET, place_of(channel))
        was_reset = reset_at > _time_of(series_id) - TAKES_EFFECT_WITHIN_S
        is_conceded = was_stopped and self._stoppers[series_id] - {champion}
        holds = champion == leader and (raced == rounds or was_reset or is_conceded)
        fault = f"series {series_id} crowns {champion} after {raced} of {rounds} rounds, with {leader} on top"
        self._findings.judge(Check.SCORES, holds, lambda: fault)

    async def _judge_cup(self, channel, cup_id, final_id, champion):
        rows = await self._database.fetch(
            "SELECT user_id FROM cup_wins JOIN races ON id = race_id WHERE id = $1 AND counted = 1", final_id
        )
        stored = [user_id for (user_id,) in rows]
        self._judge(channel, final_id, stored == [champion], f"cup {cup_id} crowns {champion}, not {stored}")

    async def _judge_tally(self, channel, race_id, shown):
        """A later rematch may have ended first, if Discord kept one of the two private."""
        results = await self._chain(race_id, race_id)
        if not shown and len({one.race_id for one in results}) < 2:
            return
        rows = await self._database.fetch("SELECT user_id, seat FROM results WHERE race_id = $1", race_id)
        seats = {0: 0} | {user_id: seat for user_id, seat in rows if user_id}
        expected = _tally(results, seats)
        expected_later = _tally(await self._chain(race_id, float("inf")), seats)
        fault = f"the tally under race {race_id} is {shown}, not {expected}"
        holds = shown in (expected, expected_later) or not results
        self._judge(channel, race_id, holds, fault)

    async def _judge_lobby(self, channel, last_race_id, race_id, shown):
        results = await self._chain(last_race_id, race_id - 1)
        wins = _wins(results)
        holds = all(one.wins == wins[one.user_id] for one in shown)
        self._judge(
            channel, race_id, holds, f"the lobby of race {race_id} shows {shown}, not {dict(wins)} wins"
        )

    def _judge(self, channel, race_id, holds, fault):
        """If it could not read or save since that race opened, the bot goes on from what it has."""
        met_an_outage = not self._troubles.database_was_up_since(_time_of(race_id), channel)
        if not holds and (met_an_outage or self._attempts.may_be_taking_effect(place_of(channel))):
            self._findings.excused[Check.SCORES] += 1
        else:
            self._findings.judge(Check.SCORES, holds, lambda: fault)

    async def _chain(self, race_id, up_to):
        """The results that count in a race's chain of rematches."""
        rows = await self._database.fetch("SELECT COALESCE(event_id, id) FROM races WHERE id = $1", race_id)
        chain_id = rows[0][0] if rows else race_id
        results = await self._results(chain_id)
        return [one for one in results if one.counted and one.held_ms is None and one.race_id <= up_to]

    async def _results(self, event_id):
        rows = await self._database.fetch(
            """SELECT race_id, races.counted, held_ms, COALESCE(user_id, -seat), seat, place,
                COALESCE(time_ms, -score), taps
            FROM results JOIN races ON races.id = race_id
            WHERE race_id IN (SELECT id FROM races WHERE event_id = $1 UNION SELECT $1) ORDER BY race_id""",
            event_id,
        )
        return [Result(*row) for row in rows]


def _time_of(snowflake):
    return snowflake_time(snowflake).timestamp()


def _wins(results):
    return Counter(one.user_id for one in results if one.place == 1 and one.user_id >= 0)


def _tally(results, seats):
    """`seats` are those of the race under which it stands, by user id."""
    labels = {user_id: TOKENS[seat] for user_id, seat in seats.items()}
    return tuple(sorted((labels.get(one, f"Sim {one}"), count) for one, count in _wins(results).items()))


def _table(results):
    """By racer: points, wins, finishes and less time or more gold, so that greater is better."""
    table = defaultdict(lambda: (0, 0, 0, 0))
    for _, grouped in groupby(results, key=lambda one: one.race_id):
        field = list(grouped)
        for one in (one for one in field if one.place and one.user_id >= 0):
            gained = len(field) + 1 - one.place, one.place == 1, 1, -one.cost
            table[one.user_id] = tuple(map(sum, zip(table[one.user_id], gained, strict=True)))
    return dict(table)


def _agrees(shown, table):
    merits = [table.get(one.user_id, (0, 0, 0, 0)) for one in shown]
    if any(one.wins not in (None, merit[1]) for one, merit in zip(shown, merits, strict=True)):
        return False
    scorers = {one.user_id: one.points for one in shown if one.points}
    is_in_order = merits == sorted(merits, reverse=True)
    return is_in_order and scorers == {user_id: merit[0] for user_id, merit in table.items()}
