"""What a soak leaves out of the bot's surroundings, so that it is quick and a seed always plays the same."""

import asyncio
import itertools
import random
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

import aiosqlite
from discord.gateway import KeepAliveHandler

from bot.storage import sqlite
from bot.workers import Worker
from game import modes
from game.cave.course import CaveCourse
from game.cave.generator import generate_cave
from game.cave.world import Cave
from game.ice.generator import generate_rink, rink_par
from tests.support.shortcuts import commands_translated_once

COURSES_IN_STOCK = 8
"""Of caves, and of rinks with each par. Every maze is new."""
_seed_of_cave = {}
_agent_turns = CaveCourse.agent_turns


@contextmanager
def shortcuts(seed):
    random.seed(seed)  # for the bot's pauses between tries
    secret = random.Random(f"secrets {seed}")
    with ExitStack() as stack:
        for change in [
            patch.multiple("secrets", randbits=secret.getrandbits, randbelow=secret.randrange),
            commands_translated_once(),
            patch.object(Worker, "run", _in_this_process),
            patch.multiple(modes, generate_cave=_cave_from_stock, generate_rink=_rink_from_stock),
            patch.multiple(CaveCourse, new_cave=_new_cave, agent_turns=_agent_turns_from_stock),
            patch.object(KeepAliveHandler, "run", lambda _thread: None),  # it beats on the real clock
            patch.object(aiosqlite.Connection, "_execute", _in_this_thread),
            # The bot is killed, but its machine never is.
            patch.object(sqlite, "_WRITER_PRAGMAS", (*sqlite._WRITER_PRAGMAS, "synchronous = OFF")),
        ]:
            stack.enter_context(change)
        yield


async def _in_this_process(_worker, job, *arguments):
    """Each restart would otherwise start two interpreters. The pause lets taps fall within the job."""
    await asyncio.sleep(0.2)
    return job(*arguments)


async def _in_this_thread(_connection, query, *arguments, **options):
    return query(*arguments, **options)


def _cave_from_stock(seed):
    return _cave(seed % COURSES_IN_STOCK)


def _rink_from_stock(seed):
    return _rink(rink_par(seed), seed % COURSES_IN_STOCK)


def _new_cave(course):
    """Its enemies move as they did when it was made, so one route wins it every time."""
    return Cave.parse(course.layout, seed=_seed_of_cave[course.layout])


def _agent_turns_from_stock(course, difficulty, _rng):
    return itertools.tee(_agents_game(course.layout, difficulty))[1]


@cache
def _agents_game(layout, difficulty):
    """It is never advanced itself, so each copy starts at the first move."""
    return itertools.tee(_agent_turns(CaveCourse(layout, 0), difficulty, random.Random(0)))[0]


@cache
def _cave(seed):
    layout = generate_cave(seed)
    _seed_of_cave[layout] = seed
    return layout


@cache
def _rink(par, number):
    return generate_rink(
        next(one for one in itertools.count(number, COURSES_IN_STOCK) if rink_par(one) == par)
    )
