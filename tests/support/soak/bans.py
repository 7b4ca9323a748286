"""From a ban's confirmation until anyone asks to lift it, the member is out, even if they delete their data.

They are in no race that begins there, and on no leaderboard or challenge card. It allows for frames, and for
the start of a race, within 15 s of the ban, and for a frame that is only sent again as it already shows.
"""

import re

from tests.support.soak.attempts import BAN, TAKES_EFFECT_WITHIN_S
from tests.support.soak.findings import Check


async def banned_in(database, place):
    return {
        user_id for (user_id,) in await database.fetch("SELECT user_id FROM bans WHERE guild_id = $1", place)
    }


async def unlisted_in(database, place):
    hidden = await database.fetch("SELECT user_id FROM members WHERE guild_id = $1 AND hidden = 1", place)
    return {user_id for (user_id,) in hidden} | await banned_in(database, place)


class Bans:
    def __init__(self, world, database, findings):
        self._world, self._database, self._findings = world, database, findings
        self._since, self._lifted_at = {}, {}
        """By place and person."""
        self._shown = {}

    async def note_unban(self, place, user_id):
        self._lifted_at[place, user_id] = self._world.time()
        if since := self._since.pop((place, user_id), None):
            self._findings.uses["bans that someone asked to lift"] += 1
            await self._judge_rows(place, user_id, since)

    def read(self, reading, message_id, place):
        at = self._world.time()
        if reading.asked_by == BAN and (named := re.search(r"Sim (\d+)\*\* is banned", reading.text)):
            key = place, int(named[1])
            if (
                key not in self._since
                and self._lifted_at.get(key, 0) < reading.asked_at - TAKES_EFFECT_WITHIN_S
            ):
                self._since[key] = at
                self._findings.uses["bans"] += 1
        elif (reading.is_leaderboard or reading.challenge_id) and self._shown.get(message_id) != reading.text:
            self._shown[message_id] = reading.text
            settled_by = at - TAKES_EFFECT_WITHIN_S
            out = {
                who for (where, who), since in self._since.items() if where == place and since < settled_by
            }
            if out and (ranked := {user_id for _, user_id, _ in reading.ranking()}):
                self._findings.judge(
                    Check.BANS, not out & ranked, lambda: f"{out} banned, yet on\n{reading.text}"
                )

    async def close_the_books(self):
        """A ban that is still in force is then watched no longer."""
        for (place, user_id), since in self._since.items():
            await self._judge_rows(place, user_id, since)
        self._since.clear()
        self._lifted_at.clear()
        self._shown.clear()

    async def _judge_rows(self, place, user_id, since):
        races = await self._database.fetch(
            """SELECT kind, race_id, taps FROM results
            WHERE guild_id = $1 AND user_id = $2 AND started_at > $3""",
            *(place, user_id, int(since + TAKES_EFFECT_WITHIN_S)),
        )
        is_stored = user_id in await banned_in(self._database, place)
        self._findings.judge(
            Check.BANS,
            is_stored and not races,
            lambda: f"Sim {user_id} is banned in {place}; stored: {is_stored}, races since: {races}",
        )
