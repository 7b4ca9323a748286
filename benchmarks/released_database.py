"""A large database in a release's format, made of copies of the races that the release itself stored."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from random import Random

import asyncpg

from bot.models.ratings import Skill
from bot.storage.database_location import SqliteFile, locate
from game.daily import day_of
from tests.support.releases import FORMAT_2

FIRST_USER = 10**17
SHARE_IN_THIS_SERVER = 0.1
REGULAR_SHARE = 0.02
"""Of this server's races, those that its first member enters."""
YEAR_S = 365 * 86_400
OTHER_SERVERS, MEMBERS_ELSEWHERE = 999, 200
KEPT_AS_THEY_ARE = {
    *("schema_versions", "chats", "cups", "cup_entrants", "cup_runs"),
    *("server_defaults", "morning_posts", "champion_roles", "role_holders"),
    *("erasures", "processes", "preferences", "bans", "cup_places", "cup_schedules"),
    *("challenges", "first_tries"),
}


class History:
    """A year of races that ends now. `rows` holds each table's rows, in the order of its `columns`."""

    def __init__(self, results, guild_id, members, now, release=FORMAT_2):
        with closing(sqlite3.connect(":memory:")) as sample:
            sample.executescript(release.text("database.sql"))
            sample.row_factory = sqlite3.Row
            parts = sample.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
            self.tables = {name: sql for kind, name, sql in parts if kind == "table"}
            self.indexes = [sql for kind, _, sql in parts if kind == "index"]
            cursors = {table: sample.execute(f"SELECT * FROM {table}") for table in self.tables}
            self.columns = {table: [c[0] for c in cursor.description] for table, cursor in cursors.items()}
            self._samples = {table: list(map(dict, cursor)) for table, cursor in cursors.items()}
        self._rng, self._by_race = Random(1), defaultdict(list)
        for table in ("results", "rating_changes", "daily_attempts", "level_changes", "cup_wins"):
            for row in self._samples.get(table, ()):
                self._by_race[table, row["race_id"]].append(row)
        self.rows = {table: [] for table in self.tables}
        self._members, self._ratings, self._attempts = {}, {}, set()
        self._cups_held = Counter()
        while (done := len(self.rows["results"])) < results:
            started_at = now - YEAR_S * (results - done) // results
            if self._rng.random() < SHARE_IN_THIS_SERVER:
                self._copy_race(guild_id, range(FIRST_USER, FIRST_USER + members), started_at, REGULAR_SHARE)
            else:
                server = self._rng.randint(1, OTHER_SERVERS)
                first = FIRST_USER + members + server * MEMBERS_ELSEWHERE
                self._copy_race(server, range(first, first + MEMBERS_ELSEWHERE), started_at, 0)
        self.rows["members"], self.rows["ratings"] = (
            list(self._members.values()),
            list(self._ratings.values()),
        )
        for day in range(day_of(now - YEAR_S), day_of(now) + 1):
            self._add("daily_mazes", self._rng.choice(self._samples["daily_mazes"]), day=day)
        self.rows["spent_attempts"] = [(day_of(now), f"{self._rng.getrandbits(256):064x}")]
        self.rows["departures"] = [(OTHER_SERVERS, now)]
        for table in self.tables.keys() & KEPT_AS_THEY_ARE:
            self.rows[table] += [tuple(row.values()) for row in self._samples[table]]

    def _add(self, table, sample, **changes):
        self.rows[table].append(tuple(changes.get(column, value) for column, value in sample.items()))

    def _copy_race(self, guild_id, people, started_at, regular_share):
        rng, race = self._rng, self._rng.choice(self._samples["races"])
        first = people[0] if rng.random() < regular_share else rng.choice(people[1:])
        seats = [result["seat"] for result in self._by_race["results", race["id"]] if result["seat"]]
        racers = [first, *[one for one in rng.sample(people, len(seats) + 1) if one != first]]
        seated = defaultdict(lambda: None, zip(seats, racers, strict=False))
        attempts, day = self._by_race["daily_attempts", race["id"]], day_of(started_at)
        if attempts and (first, day) in self._attempts:
            return
        turn, pace = len(self.rows["races"]) + 1, rng.uniform(0.8, 2)
        shared = {"race_id": 10**18 + turn, "guild_id": guild_id, "started_at": started_at}
        event_id = self._copy_challenge(shared, first) if race.get("kind") == "challenge" else None
        self._add("races", race, **shared, id=shared["race_id"], event_id=event_id)
        for result in self._by_race["results", race["id"]]:
            user_id, time_ms = seated[result["seat"]], result["time_ms"] and int(result["time_ms"] * pace)
            self._add("results", result, **shared, user_id=user_id, time_ms=time_ms)
            if user_id:
                self._members[guild_id, user_id] = guild_id, user_id, "Racer 🦊", int(user_id % 500 == 499)
            for attempt in attempts:
                self._attempts.add((user_id, day))
                self._add("daily_attempts", attempt, **shared, user_id=user_id, day=day, time_ms=time_ms)
                for share in self._samples.get("daily_shares", ()):
                    self._add("daily_shares", share, **shared, user_id=user_id, day=day)
        for change in self._by_race["rating_changes", race["id"]]:
            if user_id := seated[change["seat"]]:
                self._copy_rating_change(change | shared | {"turn": turn, "user_id": user_id})
        for change in self._by_race["level_changes", race["id"]]:
            self._add("level_changes", change, **shared, turn=turn, user_id=seated[change["seat"]])
        for win in self._by_race["cup_wins", race["id"]]:
            self._copy_cup(win, shared | {"cup_id": shared["race_id"]}, seated.values())

    def _copy_cup(self, win, shared, finalists):
        [cup] = (one for one in self._samples["cups"] if one["id"] == win["cup_id"])
        champion, *_ = finalists = list(filter(None, finalists))
        self._cups_held[shared["guild_id"]] += 1
        turn = self._cups_held[shared["guild_id"]]
        self._add("cups", cup, **shared, id=shared["cup_id"], final_id=shared["race_id"], season_turn=turn)
        self._add("cup_wins", win, **shared, user_id=champion, won_at=shared["started_at"])
        for user_id in finalists:
            self._add("cup_entrants", self._samples["cup_entrants"][0], **shared, user_id=user_id)
        places = [one for one in self._samples.get("cup_places", ()) if one["cup_id"] == cup["id"]]
        for user_id, place in zip(finalists, places, strict=False):
            self._add("cup_places", place, **shared, user_id=user_id)

    def _copy_challenge(self, shared, user_id):
        """Adds a challenge whose one run is this race, and returns its id."""
        key = shared["race_id"]
        challenge = self._rng.choice(self._samples["challenges"])
        self._add("challenges", challenge, **shared, id=key, user_id=user_id)
        self._add("first_tries", self._samples["first_tries"][0], **shared, challenge_id=key, user_id=user_id)
        return key

    def _copy_rating_change(self, change):
        """Each person's changes form a chain, with the sample's gain or loss at each link."""
        member = change["guild_id"], change["user_id"]
        old = Skill(*self._ratings[member][3:5]) if member in self._ratings else Skill()
        new = Skill(old.mu + (change["mu"] - change["old_mu"]) / 10, max(old.sigma * 0.98, 1))
        if change["counted"]:
            self._ratings[member] = *member, change["started_at"], *new, new.points
        else:
            new = old
        skills = {"old_mu": old.mu, "old_sigma": old.sigma, "mu": new.mu, "sigma": new.sigma}
        self._add("rating_changes", change, **skills, points=new.points)

    async def write(self, url):
        """Through the drivers, so that none of today's storage code has touched it."""
        if isinstance(location := locate(url), SqliteFile):
            with closing(sqlite3.connect(location.path)) as connection:
                for table, create in self.tables.items():
                    connection.execute(create)
                    places = ", ".join("?" * len(self.columns[table]))
                    connection.executemany(f"INSERT INTO {table} VALUES ({places})", self.rows[table])
                connection.executescript(";".join([*self.indexes, "PRAGMA journal_mode = WAL"]))
            return
        connection = await asyncpg.connect(url)
        for table, create in self.tables.items():
            await connection.execute(create)
            await connection.copy_records_to_table(table, records=self.rows[table])
        await connection.execute(";".join(self.indexes))
        await connection.close()
