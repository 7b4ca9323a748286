"""Once the bot has said that a person's data is deleted or a server is reset, the rows must stay away.

A deletion allows for what the person entered afterwards, a moderator's hiding them, and a ban. A reset allows
for a race that was still in its lobby, a scheduled cup that was, a series' later rounds, and the name of
someone who has since run a challenge, as that stays when the challenge is removed.
"""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.support import screen
from tests.support.soak.attempts import DELETE, RESET, id_at, place_of
from tests.support.soak.english import DELETED, EMPTIED, english_text
from tests.support.soak.findings import Check

WATCHED_FOR_S = 2 * 86_400
"""A cup that was open may be taken up again a day later."""
ENTERING = re.compile(r"/(race|cup|daily|challenge)$|(race|cup|daily|challenge|help):")
DONE = {DELETE: DELETED, RESET: EMPTIED}
COLUMNS = {
    "sqlite": """SELECT tables.name, columns.name
        FROM sqlite_master tables, pragma_table_info(tables.name) columns WHERE tables.type = 'table'""",
    "postgres": """SELECT table_name, column_name FROM information_schema.columns
        WHERE table_schema = current_schema()""",
}


class Visit(NamedTuple):
    """A command or tap by which someone may enter a race or a cup."""

    at: float
    place: int
    race_id: int | None
    """Of the board that they tapped."""


class Erasures:
    def __init__(self, world, database, engine, attempts, findings):
        self._world, self._database, self._engine = world, database, engine
        self._attempts, self._findings = attempts, findings
        self._asked, self._queries, self._closed_at = {}, [], 0
        self._deleted, self._reset = {}, {}
        """When each was asked for, by person and by place."""
        self.confirmed = Counter()
        self._visits, self._moderated = {}, set()
        self._ran_a_challenge = {}
        self._spared_cups = set()
        world.watchers.append(self._on_frame)

    def note_attempt(self, name, person, channel, message, named):
        at, place = self._world.time(), place_of(channel)
        if name in DONE:
            self._asked[message] = name, person.id if name == DELETE else place, at
        if name in ("challenge:play", "challenge:again"):
            self._ran_a_challenge[person.id, place] = at
        if name == DELETE:
            self._visits.setdefault(person.id, [])
        elif name == "/race-admin hide":  # which stores whoever the moderator names
            self._moderated |= {(one.id, place) for one in named}
        elif person.id in self._visits and ENTERING.match(name):
            is_on_board = name.startswith("race:") and name != "race:rematch"
            self._visits[person.id].append(Visit(at, place, _race_on(message) if is_on_board else None))

    async def note_scheduled_lobbies(self, place):
        """A reset spares them."""
        lobbies = await self._database.fetch(
            "SELECT id FROM cups WHERE guild_id = $1 AND starts_at > 0 AND phase = 'lobby'", place
        )
        self._spared_cups |= {cup_id for (cup_id,) in lobbies}

    async def look(self):
        """Often, as the next deletion or reset would hide what has come back."""
        deleted = dict(self._deleted)
        for person, rows in (await self._rows_of(deleted)).items():
            if back := [row for row in rows if not self._is_new(person, deleted[person], *row)]:
                found = ", ".join(f"{table} (race {race})" if race else table for table, _, race, _ in back)
                self._fail(Check.DELETED, self._deleted, person, f"Sim {person} deleted", found)
        for place, asked_at in list(self._reset.items()):
            if back := await self._older_than(place, asked_at):
                self._fail(Check.RESET, self._reset, place, f"{place} was reset", ", ".join(back))

    async def close_the_books(self):
        await self.look()
        long_ago = self._world.time() - WATCHED_FOR_S
        for check, watched in (Check.DELETED, self._deleted), (Check.RESET, self._reset):
            self._findings.passed[check] += sum(at > self._closed_at for at in watched.values())
            for key in [key for key, at in watched.items() if at < long_ago]:
                del watched[key]
        self._visits = {person: visits for person, visits in self._visits.items() if person in self._deleted}
        self._ran_a_challenge = {key: at for key, at in self._ran_a_challenge.items() if at >= long_ago}
        self._asked.clear()
        self._closed_at = self._world.time()

    def _on_frame(self, message, _sent_at):
        if message in self._asked and not (message.deleted or screen.components(message.body)):
            (name, scope, at), text = self._asked.pop(message), english_text(message.body)
            if DONE[name] in text:
                (self._deleted if name == DELETE else self._reset)[scope] = at
                self.confirmed[name] += 1

    def _fail(self, check, watched, key, what, found):
        ago = self._world.time() - watched.pop(key)
        self._findings.judge(check, False, lambda: f"{what} {ago:.0f} s ago, yet has rows in {found}")

    async def _rows_of(self, people):
        found = defaultdict(list)
        if people:
            for table, query in self._queries or await self._write_queries():
                rows = await self._database.fetch(f"{query} ({', '.join(map(str, people))})")
                for person, *row in rows:
                    found[person].append((table, *row))
        return found

    async def _write_queries(self):
        """The database says which tables hold people, so a new one needs no change here."""
        tables = defaultdict(set)
        for table, column in await self._database.fetch(COLUMNS[self._engine]):
            tables[table].add(column)
        for table, columns in sorted(tables.items()):
            if "user_id" in columns and table != "bans":
                place, race = (f"mine.{one}" if one in columns else "0" for one in ("guild_id", "race_id"))
                query = f"""SELECT user_id, {place}, {race}, (SELECT started_at FROM races WHERE id = {race})
                    FROM {table} mine WHERE user_id IN"""
                self._queries.append((table, query))
        return self._queries

    def _is_new(self, person, deleted_at, table, place, race_id, started_at):
        """Whether they came back there: before the row's race began, or to tap its board."""
        if table == "members" and (person, place) in self._moderated:
            return True
        return any(
            started_at is None or visit.at < started_at + 1 or visit.race_id == race_id
            for visit in self._visits.get(person, ())
            if visit.at >= deleted_at and place in (visit.place, 0)
        )

    async def _older_than(self, place, at):
        """A race that was still in its lobby, or a later round of a series, is a new one."""
        rows = await self._database.fetch(
            """SELECT 'races (' || kind || ' ' || id || ')', CASE WHEN started_at >= $2 THEN event_id END
                FROM races
                WHERE guild_id = $1 AND (started_at < $2 OR (kind LIKE 'cup%' AND event_id < $3))
            UNION ALL SELECT 'cups (' || id || ')', id FROM cups WHERE guild_id = $1 AND id < $3
            UNION ALL SELECT 'challenges (' || id || ')', NULL FROM challenges WHERE guild_id = $1 AND id < $3
            UNION ALL SELECT 'daily_attempts (race ' || race_id || ')', NULL FROM daily_attempts
                WHERE guild_id = $1 AND started_at < $2 AND closed = 1 AND counted = 1
                    AND NOT EXISTS (SELECT 1 FROM races WHERE id = race_id)""",
            *(place, int(at), id_at(at)),
        )
        if rows:
            await self.note_scheduled_lobbies(place)
        # A hiding outlasts a reset, also that of an anonymous seat.
        names = await self._database.fetch(
            """SELECT user_id FROM members WHERE guild_id = $1
                AND NOT (user_id < 0 AND hidden = 1 AND name = '')
                AND NOT EXISTS (SELECT 1 FROM results WHERE guild_id = $1 AND user_id = members.user_id)""",
            place,
        )
        if self._attempts.last(RESET, place) > at:  # an unfinished reset leaves names without results
            names = []
        old = [person for (person,) in names if self._ran_a_challenge.get((person, place), 0) < at]
        unmoderated = [person for person in old if (person, place) not in self._moderated]
        back = [row for row, cup_id in rows if cup_id not in self._spared_cups]
        return back + [f"members (Sim {person})" for person in unmoderated]


def _race_on(message):
    ids = (part.get("custom_id", "").split(":") for part in screen.components(message.body))
    return next((int(parts[1]) for parts in ids if parts[0] == "race"), None)
