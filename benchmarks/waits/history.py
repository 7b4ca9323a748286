"""A year of results, written with a few statements that both databases take.

A quarter of them belong to one busy server, whose plain races are all in one category, as that is the slowest
case for a board. The rest are spread over 999 others. A smaller history has the same people in fewer races.
"""

import json
from typing import NamedTuple

from benchmarks.waits.sample_races import agent_alone
from bot.models.times import DISCORD_EPOCH_MS
from game.daily import SECONDS_PER_DAY, day_of
from game.divisions import DIVISION_SIZE

FORMAT = 18
"""The history is written in this released format, so that the release can be measured on it too."""
HUNTS_ADDED_IN = 25
BUSY_SERVER = 1 << 22
OTHER_SERVERS = 999
FIRST_USER = 10**17
MEMBERS = 5000
"""Of the busy server."""
MEMBERS_ELSEWHERE = 200
REGULARS = 10
"""The busy server's first members. Each is in every cup, and in one in 50 of its other races."""
CHALLENGE_ID = 10**18
"""The busy server's one challenge."""
CUP_SIZE = 200
RESULTS_FOR_A_CUP = 10_000
YEAR_S = 365 * SECONDS_PER_DAY


class Races(NamedTuple):
    """Races of one sort."""

    share: float
    """Of all results."""
    kind: str
    mode: str
    difficulty: str
    people: int
    is_busy: bool = True
    is_today: bool = False

    @property
    def has_agent(self):
        return self.kind in ("race", "rival")


SORTS = (
    Races(0.125, "race", "maze", "hard", people=4),
    Races(0.03, "rival", "maze", "level 5", people=1),
    Races(0.02, "race", "ice", "easy", people=3),  # which become hunts, in a format that has them
    Races(0.03, "daily", "maze", "daily", people=1),
    Races(0.02, "challenge", "maze", "medium", people=1),
    Races(0.655, "race", "maze", "medium", people=4, is_busy=False),
    Races(0.06, "daily", "maze", "daily", people=1, is_busy=False),
    Races(0.02, "daily", "maze", "daily", people=1, is_busy=False, is_today=True),
)
"""Cups make up the last 4%."""


def _numbers(name, count):
    """Define a table of the numbers from 0, to follow WITH RECURSIVE."""
    first = "SELECT CAST(0 AS BIGINT)"
    return f"{name}({name}) AS ({first} UNION ALL SELECT {name} + 1 FROM {name} WHERE {name} + 1 < {count})"


def _scattered(number, below):
    """Give an expression that turns consecutive numbers into ones that look random."""
    return f"(({number}) * ({number}) % 1000003 * 7919 + ({number})) % {below}"


def _id_at(seconds, number):
    return f"(({seconds}) * 1000 - {DISCORD_EPOCH_MS}) * 4194304 + {number}"


def _seats_in(sort, index, results, now):
    races = round(results * sort.share / (sort.people + sort.has_agent))
    period = now % SECONDS_PER_DAY if sort.is_today else YEAR_S
    started_at = f"{now - period} + n * {period} / {races}"
    if sort.is_busy:
        server = str(BUSY_SERVER)
        member = f"{REGULARS} + ({_scattered('n', MEMBERS)} + seat * 97) % {MEMBERS - REGULARS}"
        person = f"CASE WHEN seat = 1 AND n % 50 < {REGULARS} THEN n % 50 ELSE {member} END"
    else:
        server = f"(2 + n % {OTHER_SERVERS}) * {BUSY_SERVER}"
        member = f"(n / {OTHER_SERVERS} + seat * 7) % {MEMBERS_ELSEWHERE}"
        person = f"{MEMBERS} + n % {OTHER_SERVERS} * {MEMBERS_ELSEWHERE} + {member}"
    turn = f"(seat + {_scattered('n', 1009)}) % {sort.people}"
    place = f"CASE WHEN seat = 0 THEN {sort.people + 1} ELSE 1 + {turn} END"
    return f"""WITH RECURSIVE {_numbers("n", races)}, {_numbers("seat", sort.people + 1)}
        INSERT INTO seats SELECT {_id_at(started_at, f"n * 16 + {index}")}, seat, {server},
            CASE WHEN seat > 0 THEN {FIRST_USER} + {person} END,
            '{sort.kind}', '{sort.mode}', '{sort.difficulty}', {started_at},
            {CHALLENGE_ID if sort.kind == "challenge" else "NULL"},
            {place}, 5000 + 2000 * ({place}) + {_scattered("n", 20_000)}
        FROM n, seat WHERE seat >= {int(not sort.has_agent)}"""


def _cups(count, now):
    """Give the statements for won cups of one round, with a final and divisions."""
    held_at = f"{now - YEAR_S} + cup * {YEAR_S // count}"
    member = f"{REGULARS} + (cup * 37 + entrant) % {MEMBERS - REGULARS}"
    return [
        f"""CREATE TEMPORARY TABLE entries AS
        WITH RECURSIVE {_numbers("cup", count)}, {_numbers("entrant", CUP_SIZE)}
        SELECT {_id_at(held_at, 15)} AS cup_id, cup + 1 AS turn, {held_at} AS held_at,
            {FIRST_USER} + CASE WHEN entrant < {REGULARS} THEN entrant ELSE {member} END AS user_id,
            (entrant * 21 + cup * 13) % {CUP_SIZE} + 1 AS place
        FROM cup, entrant""",
        f"""INSERT INTO cups (id, guild_id, channel_id, mode, difficulty, seed, rounds, phase, round,
            deadline, is_over, final_id, contested, season_turn, placed)
        SELECT cup_id, {BUSY_SERVER}, 1, 'maze', 'easy', 0, 1, 'won', 1, held_at, 1, cup_id + 16, 1, turn, 1
        FROM entries WHERE place = 1""",
        f"""INSERT INTO cup_entrants (cup_id, user_id, guild_id, name, entered_by, division)
        SELECT cup_id, user_id, {BUSY_SERVER}, 'Racer', cup_id, 1 + (place - 1) / {DIVISION_SIZE}
        FROM entries""",
        f"""INSERT INTO cup_places (cup_id, user_id, guild_id, place, points, won_division)
        SELECT cup_id, user_id, {BUSY_SERVER}, place, {CUP_SIZE} + 1 - place,
            CASE WHEN place > 1 AND place % {DIVISION_SIZE} = 1 THEN 1 ELSE 0 END FROM entries""",
        f"""INSERT INTO cup_runs (cup_id, round, user_id, guild_id, race_id)
        SELECT cup_id, round, user_id, {BUSY_SERVER}, cup_id + 16 * (round * {CUP_SIZE} + place)
        FROM entries, (SELECT 1 AS round UNION SELECT 2) rounds WHERE round = 1 OR place > {DIVISION_SIZE}""",
        """INSERT INTO seats SELECT race_id, 1, guild_id, user_id, 'cup run', 'maze', 'easy', held_at, cup_id,
            1, 5000 + 100 * place
        FROM cup_runs JOIN entries USING (cup_id, user_id)""",
        f"""INSERT INTO seats SELECT cup_id + 16, place, {BUSY_SERVER}, user_id, 'cup final', 'maze', 'easy',
            held_at, cup_id, place, 5000 + 100 * place
        FROM entries WHERE place <= {DIVISION_SIZE}""",
    ]


def _races_and_what_follows(now):
    """Give the statements that turn `seats` into rows. All races are on one maze."""
    sample = agent_alone("maze", seed=0)
    inputs = json.dumps([move[:2] for move in sample.moving_agent.inputs], separators=(",", ":"))
    return [
        f"""INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at, outcome,
            kind, event_id, decided)
        SELECT race_id, guild_id, mode, difficulty, 'run', 0, '{sample.layout}', started_at, 'complete', kind,
            event_id, 1
        FROM seats WHERE seat = 1 ORDER BY race_id""",
        f"""INSERT INTO results (race_id, seat, guild_id, mode, difficulty, started_at, user_id, name, place,
            time_ms, steps, taps, beat_agent, left_early, inputs, kind)
        SELECT race_id, seat, guild_id, mode, difficulty, started_at, user_id, 'Racer', place,
            time_ms, 18, 11, CASE WHEN seat > 0 THEN 1 ELSE 0 END, 0, '{inputs}', kind
        FROM seats ORDER BY race_id, seat""",
        """INSERT INTO members (guild_id, user_id, name)
        SELECT DISTINCT guild_id, user_id, 'Racer' FROM seats WHERE seat > 0""",
        """INSERT INTO rating_changes (race_id, seat, guild_id, turn, started_at, user_id, finish,
            old_mu, old_sigma, mu, sigma, points)
        SELECT race_id, seat, guild_id, race_id, started_at, user_id, place, 25, 4, 25, 4, time_ms / 20
        FROM seats WHERE kind = 'race' AND seat > 0 ORDER BY race_id, seat""",
        """INSERT INTO ratings (guild_id, user_id, started_at, mu, sigma, points)
        SELECT guild_id, user_id, MAX(started_at), 25, 4, MAX(points) FROM rating_changes
        GROUP BY guild_id, user_id""",
        f"""INSERT INTO level_changes (race_id, seat, guild_id, user_id, mode, turn, started_at, raced_level,
            won, old_level, level, moves)
        SELECT race_id, seat, guild_id, user_id, mode, started_at - {now - YEAR_S}, started_at, 5, 1,
            5, 1 + time_ms % 12, 1
        FROM seats WHERE kind = 'rival' AND seat > 0""",
        f"""INSERT INTO daily_attempts (user_id, day, guild_id, race_id, started_at, closed, time_ms,
            extra_taps, medal)
        SELECT user_id, started_at / {SECONDS_PER_DAY}, guild_id, race_id, started_at, 1, time_ms, 0,
            time_ms % 4
        FROM seats WHERE kind = 'daily'
            AND (user_id >= {FIRST_USER + REGULARS} OR started_at / {SECONDS_PER_DAY} < {day_of(now)})
        ORDER BY race_id ON CONFLICT DO NOTHING""",
        """INSERT INTO cup_wins (race_id, cup_id, guild_id, user_id, won_at)
        SELECT race_id, event_id, guild_id, user_id, started_at FROM seats
        WHERE kind = 'cup final' AND place = 1""",
        f"""INSERT INTO challenges (id, guild_id, user_id, name, mode, controls, seed, layout, from_file,
            agent_inputs, played_at)
        VALUES ({CHALLENGE_ID}, {BUSY_SERVER}, {FIRST_USER + REGULARS}, 'Racer', 'maze', 'run', 0,
            '{sample.layout}', 0, '[]', {now})""",
        """INSERT INTO first_tries (challenge_id, user_id, guild_id, race_id)
        SELECT event_id, user_id, guild_id, MIN(race_id) FROM seats WHERE kind = 'challenge'
        GROUP BY event_id, user_id, guild_id""",
    ]


def statements(results, now):
    """List the statements that fill an empty database of `FORMAT` with about so many results."""
    return [
        """CREATE TEMPORARY TABLE seats (race_id BIGINT, seat INTEGER, guild_id BIGINT, user_id BIGINT,
            kind TEXT, mode TEXT, difficulty TEXT, started_at BIGINT, event_id BIGINT, place INTEGER,
            time_ms INTEGER)""",
        *(_seats_in(sort, index, results, now) for index, sort in enumerate(SORTS)),
        *_cups(max(1, results // RESULTS_FOR_A_CUP), now),
        *_races_and_what_follows(now),
    ]


ADD_HUNTS = (
    f"UPDATE races SET mode = 'hunt', log = '' WHERE guild_id = {BUSY_SERVER} AND mode = 'ice'",
    f"""UPDATE results SET mode = 'hunt', time_ms = NULL, score = 20 - place
    WHERE race_id IN (SELECT id FROM races WHERE guild_id = {BUSY_SERVER} AND mode = 'hunt')""",
)
"""For a history that has reached the format `HUNTS_ADDED_IN`."""
