"""Whether a season gives everyone something to win, and how quickly its board answers.

Forty simulated members at 0.55 to 1.3 s a tap play eight cups of three rounds, by the bot's rules and into
its database. To price sandbagging, five seasons are played again with the same luck, but with one member
taking twice as long in qualifying. The board is timed from the command to its answer, with 500
cups of 200 people.
"""

import argparse
import asyncio
import tempfile
from itertools import count
from random import Random
from statistics import fmean

from benchmarks.figures import milliseconds
from benchmarks.players import Player
from bot.demo.offline.conditions import Conditions
from bot.demo.seasons import SimulatedCups
from bot.models.cup_places import cup_places
from bot.models.locations import Location
from bot.storage.opening import open_database
from game.cup import DEFAULT_ROUNDS, MAX_ENTRANTS
from game.season import CUPS_IN_A_SEASON, season_table
from tests.support.shortcuts import shortcuts, sqlite_without_threads
from tests.support.wire import ANN, bot_on_the_wire

MEMBERS, QUICKEST_S, SLOWEST_S = 40, 0.55, 1.3
SANDBAGGERS = 1, 9, 17, 25
"""By their rank in pace."""
STORED_CUPS = 500


async def season(seed, sandbagger=None):
    """Everyone's place in each cup."""
    random = Random(seed)
    paces = sorted(random.uniform(QUICKEST_S, SLOWEST_S) for _ in range(MEMBERS))
    players, places = {n: Player(2 * pace, pace) for n, pace in enumerate(paces, 1)}, []

    def tap_times(user_id, round, taps):
        times = players[user_id].tap_times_ms(taps, Random(f"{seed} {len(places)} {user_id} {round}"))
        return [2 * at for at in times] if user_id == sandbagger and round <= DEFAULT_ROUNDS else times

    with tempfile.TemporaryDirectory() as folder:
        async with open_database(f"sqlite:///{folder}/races.db") as database:
            names, ids = {n: f"Simulated {n}" for n in players}, count(seed * 10**6 + 1)
            cups = SimulatedCups(database, Location(1), names, tap_times, ids.__next__, now=1)
            for _ in range(CUPS_IN_A_SEASON):
                places += cup_places(await cups.play())
    return places


def points_of(user_id, places):
    return next(one.points for one in season_table(places) if one.user_id == user_id)


async def fairness(seasons):
    honest = [await season(seed) for seed in range(seasons)]
    for what, wins in (
        ("a division below the final", lambda one: one.won_division),
        ("a division or the final", lambda one: one.won_division or one.place == 1),
    ):
        winners = [len({one.user_id for one in places if wins(one)}) for places in honest]
        print(f"Members who win {what}: mean {fmean(winners):.1f}, {min(winners)} to {max(winners)}")
    for who in SANDBAGGERS:
        changes = [
            points_of(who, await season(seed, who)) - points_of(who, places)
            for seed, places in enumerate(honest[:5])
        ]
        print(f"Sandbagging by #{who} in pace: {fmean(changes):+.0f} points, at best {max(changes):+}")


async def board(database_url):
    async with bot_on_the_wire(database_url, Conditions()) as wire:
        guild_id, people = wire.channels[0].guild_id, range(1, MAX_ENTRANTS + 1)
        async with wire.database.transaction() as transaction:
            await transaction.execute_many(
                "INSERT INTO members (guild_id, user_id, name) VALUES ($1, $2, 'Simulated')",
                ((guild_id, one) for one in people),
            )
            for cup in range(1, STORED_CUPS + 1):
                await transaction.execute(
                    """INSERT INTO cups (id, guild_id, channel_id, mode, difficulty, seed, rounds, phase,
                        round, deadline, is_over, season_turn, placed)
                    VALUES ($1, $2, 1, 'maze', 'medium', 1, 3, 'won', 3, 0, 1, $3, 1)""",
                    *(cup, guild_id, cup + 4),  # so that the latest season is whole
                )
                order = enumerate(Random(cup).sample(people, len(people)), 1)
                await transaction.execute_many(
                    "INSERT INTO cup_places VALUES ($1, $2, $3, $4, $5, 0)",
                    ((cup, one, guild_id, place, MAX_ENTRANTS + 1 - place) for place, one in order),
                )
        asked = [await wire.slash(ANN, "leaderboard", board="season") for _ in range(50)]
        print(f"The season's board: {milliseconds([one.origin.handled_in for one in asked], 50, 100)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=20)
    parser.add_argument("--database", metavar="URL", help="an empty one for the board; default SQLite")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(board(options.database or f"sqlite:///{folder}/races.db"))
    with shortcuts(), sqlite_without_threads():
        asyncio.run(fairness(options.seasons))


if __name__ == "__main__":
    main()
