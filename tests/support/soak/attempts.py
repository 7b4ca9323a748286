"""When people last asked for something that changes stored results."""

import math
from datetime import UTC, datetime

from discord.utils import time_snowflake

DELETE, RESET = "privacy:confirm", "admin:reset"
RESTORE, BAN, UNBAN = "/race-admin restore", "/race-admin ban", "/race-admin unban"
REMOVE = "challenge:confirm-removal"
RULINGS = "/race-admin void", "/race-admin hide", "/race-admin unhide", RESTORE, BAN, UNBAN, REMOVE
TAKES_EFFECT_WITHIN_S = 15
"""For a deletion or a ruling, and for a frame that was drawn before it."""
OLDEST_RESULT_SHOWN_S = 7 * 86_400


def place_of(channel):
    return channel.guild_id or channel.id


def id_at(time):
    return time_snowflake(datetime.fromtimestamp(time, UTC))


class Attempts:
    """Times are Discord's. An attempt may have been refused, or have met an outage."""

    def __init__(self, world):
        self._world = world
        self._last, self._been_in = {}, {}

    def note(self, name, person, channel):
        self._been_in[person.id, place_of(channel)] = self._world.time()
        if name in (DELETE, RESET, *RULINGS):
            self._last[name, person.id if name == DELETE else place_of(channel)] = self._world.time()

    def last(self, name, scope):
        """The scope of a deletion is its person's id, and that of the others is their place."""
        return self._last.get((name, scope), -math.inf)

    def last_deletion(self, place):
        """By anyone who has been there."""
        return max(
            (
                at
                for (name, who), at in self._last.items()
                if name == DELETE and (who, place) in self._been_in
            ),
            default=-math.inf,
        )

    def may_be_taking_effect(self, place):
        latest = max(self.last_deletion(place), *(self.last(name, place) for name in (RESET, *RULINGS)))
        return latest > self._world.time() - TAKES_EFFECT_WITHIN_S

    def forget_the_past(self):
        long_ago = self._world.time() - OLDEST_RESULT_SHOWN_S
        self._last = {key: at for key, at in self._last.items() if at >= long_ago}
        self._been_in = {key: at for key, at in self._been_in.items() if at >= long_ago}
