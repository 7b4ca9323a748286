"""One use of everything, by several people side by side."""

import asyncio

from benchmarks.waits import pages, play
from benchmarks.waits.history import BUSY_SERVER, CHALLENGE_ID, REGULARS
from benchmarks.waits.people import BUSY_CHANNELS, OTHER_CHANNELS, member, ordinary_members
from bot.storage.database_location import connected, locate
from tests.support.setups import CHAMPION, EVERYTHING, STAFF

RACES_BACK = 200


async def use_everything(watch, url, rng, players=REGULARS // 2):
    """Play first, so that even an empty database has something to show and to moderate."""
    regulars = [member(number) for number in range(2 * players)]
    others = ordinary_members(rng)
    old_race = await _old_race(url)
    await _play(watch, regulars[:players], others, has_history=old_race is not None)
    await asyncio.gather(*(pages.browse(watch, who, next(others)) for who in regulars))
    for who in regulars[players:]:
        await pages.moderate(watch, next(others), target=who)
    for who in regulars[:2] if old_race else ():
        await pages.void_long_ago(watch, who, old_race)
    places = [pages.HERE, *OTHER_CHANNELS[: players - 1]]
    await asyncio.gather(*(_set_up(watch, who, where) for who, where in zip(regulars, places, strict=False)))
    await asyncio.gather(
        *(pages.leave_for_good(watch, next(others), "an ordinary member") for _ in regulars),
        *(pages.leave_for_good(watch, who, "a regular") for who in regulars[:players]),
        *(pages.reset(watch, next(others), players + number) for number in range(players)),
    )


async def _play(watch, regulars, others, has_history):
    channels = iter(BUSY_CHANNELS[1:])
    most_played = None
    if has_history:
        most_played = watch.old_message(next(others), pages.HERE, f"challenge:{CHALLENGE_ID}:play")

    async def short_games(who):
        await play.daily(watch, who, next(channels))
        await play.challenge(watch, who, next(channels), most_played)

    async def other_modes(who):
        if watch.offers("race", "mode", "hunt"):
            await play.hunt(watch, who, next(channels))
        await play.lobby(watch, who, next(channels), difficulty="rival")
        await play.lobby(watch, who, next(channels), mode="ice")
        await play.lobby(watch, who, next(channels), mode="cave")

    async with asyncio.TaskGroup() as playing:
        for who in regulars:
            playing.create_task(play.race(watch, who, next(others), next(channels)))
            playing.create_task(short_games(who))
            playing.create_task(other_modes(next(others)))
            playing.create_task(play.cup(watch, next(others), next(others), next(channels)))


async def _set_up(watch, who, where):
    servers = watch.wire.discord.servers
    await servers.grant_bot(where.guild_id, EVERYTHING)
    for role in CHAMPION, STAFF:
        await servers.save_role(where.guild_id, role)
    await pages.set_up(watch, who, where)


async def _old_race(url):
    query = "SELECT id FROM races WHERE guild_id = $1 AND kind = 'race' ORDER BY id DESC LIMIT 1 OFFSET $2"
    async with connected(locate(url)) as database:
        rows = await database.fetch(query, BUSY_SERVER, RACES_BACK)
    return rows[0][0] if rows else None
