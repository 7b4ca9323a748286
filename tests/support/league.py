"""A server with a schedule, and cups that are stored without being played on screen."""

from bot.demo.seasons import SimulatedCups
from bot.models.locations import Location
from tests.support import screen
from tests.support.setups import MOD, posts


async def schedule(wire, channel=0, who=MOD, **options):
    return (await wire.discord.slash(who, wire.channels[channel], "race-admin schedule", **options)).message


async def schedule_at(wire, time="20:00", day="Daily", channel=0, **options):
    place = wire.channels[channel]
    asked = await wire.discord.slash(
        MOD, place, "race-admin schedule", channel=place, day=day, time=time, **options
    )
    return asked.message


def lobbies(wire):
    return [one for one in posts(wire) if screen.button(wire.frames[one][0].body, "join")]


def calls(wire):
    return [one for one in wire.discord.world.messages.values() if screen.button(one.body, "arrive")]


def stored_cups(wire, people, pace_ms=lambda user_id, _round: 300 + 10 * user_id):
    def tap_times(user_id, round, taps):
        return [pace_ms(user_id, round) * tap for tap in range(1, taps + 1)]

    world, names = wire.discord.world, {one.id: one.name for one in people}
    location = Location(wire.channels[0].guild_id)
    return SimulatedCups(wire.database, location, names, tap_times, world.new_id, int(world.time()))
