"""Who uses the bot, and where."""

from benchmarks.waits.history import (
    FIRST_USER,
    MEMBERS,
    REGULARS,
)
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.world import Person
from tests.support.setups import STAFF
from tests.support.wire import Wire

SERVERS = 31
CHANNELS_IN_A_SERVER = 50
WORLD = {"channels": SERVERS * CHANNELS_IN_A_SERVER, "per_server": CHANNELS_IN_A_SERVER}
"""The options for a `Wire` that has the channels below."""
_CHANNELS = Wire(Conditions(), **WORLD).channels
BUSY_CHANNELS = _CHANNELS[:CHANNELS_IN_A_SERVER]
OTHER_CHANNELS = _CHANNELS[CHANNELS_IN_A_SERVER::CHANNELS_IN_A_SERVER]
"""One in each of the other servers."""


def member(number):
    """Give a member of the busy server. The first are its regulars. All may moderate."""
    return Person(FIRST_USER + number, f"Racer{number}", STAFF.permissions, roles=(STAFF.id,))


def ordinary_members(rng):
    """Yield the members who are no regulars, in a random order."""
    for number in rng.sample(range(REGULARS + 1, MEMBERS), MEMBERS - REGULARS - 1):
        yield member(number)
