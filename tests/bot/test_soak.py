"""A short soak, and proof that each of its checks can fail. `benchmarks/soak.py` is the long one."""

import asyncio
import itertools
import json
import re

import pytest

from bot.commands.context import Context
from bot.demo.offline.world import Channel, ChannelKind, World
from bot.models.ratings import rate
from bot.models.results import Aftermath
from bot.storage.privacy import Deletion
from bot.storage.races import save_race
from bot.tasks import now
from bot.views.race.screens import RaceScreens
from game.points import standings
from tests.support.soak.attempts import DELETE, RESET
from tests.support.soak.findings import Check
from tests.support.soak.loop import SoakLoop
from tests.support.soak.soak import soaking

SEED = 3
LONGEST_EVENING_S = 300
SLOW = "ice", "cave", "replay", "why"
CHAT = Channel(1000 << 22, kind=ChannelKind.GROUP_DM)
REGULARS = {Channel(100, 1 << 22): 3, CHAT: 2}


def run(evenings):
    with asyncio.Runner(loop_factory=SoakLoop) as runner:
        return runner.run(evenings)


async def three_evenings(database_url, trouble_every_s, processes=1):
    """Of races, cups and deletions, each only as long as it takes to give every check something to judge."""

    def has_judged(check, times):
        return soak.findings.passed[check] + len(soak.findings.failed.get(check, [])) >= times

    def has_seen_races():
        return all(has_judged(check, 12) for check in (Check.STORED, Check.LISTS, Check.SCORES, Check.STATS))

    def has_seen_deletions():
        confirmed = soak.witness.erasures.confirmed
        return confirmed[DELETE] >= 6 and confirmed[RESET] >= 2

    def has_seen_a_cup():
        has_troubles_left = trouble_every_s and not soak.troubles.all_have_come
        return has_judged(Check.STANDINGS, 2) and not has_troubles_left

    async def evening(is_enough):
        ends_at = now() + LONGEST_EVENING_S
        await soak.evening(lambda: is_enough() or now() > ends_at)

    async with soaking(database_url, SEED, REGULARS, trouble_every_s, processes) as soak:
        soak.crowd.appeals |= {"/cup": 0, "admin:reset": 0} | dict.fromkeys(SLOW, 0)
        soak.crowd.chances |= {"delete": 0, "reset": 0, "details": 1, "replay": 0, "stats": 1}
        usual = dict(soak.crowd.appeals)
        await evening(has_seen_races)
        soak.crowd.appeals |= {"/cup": 20, "/race": 0, "race:rematch": 0}
        await evening(has_seen_a_cup)
        soak.crowd.appeals = usual
        soak.crowd.chances |= {"delete": 0.2, "reset": 0.6}
        await evening(has_seen_deletions)
    return soak.findings


@pytest.mark.both_databases
@pytest.mark.parametrize("processes", [1, 2])
def test_a_crowd_with_faults_and_restarts_passes_every_check(database_url, processes):
    findings = run(three_evenings(database_url, trouble_every_s=2, processes=processes))

    assert dict(findings.failed) == {}
    assert set(+findings.passed) == set(Check)


def test_a_seed_always_plays_the_same(tmp_path):
    async def frames(name):
        shown = []
        async with soaking(f"sqlite:///{tmp_path}/{name}.db", SEED, REGULARS, trouble_every_s=1) as soak:
            soak.crowd.appeals |= dict.fromkeys(SLOW, 0)
            soak.crowd.chances["replay"] = 0
            soak.crowd.discord.world.watchers.append(lambda message, at: shown.append((at, message.body)))
            await soak.evening(lambda: soak.races >= 2)
        return shown

    assert run(frames("first")) == run(frames("second")) != []


def test_each_check_catches_a_fault_that_is_planted_in_the_bot(database_url, monkeypatch):
    route, draw, taps, first_boards = Context.route, RaceScreens.main, itertools.count(1), {}

    async def route_badly(context, tap):
        number = next(taps)
        if number % 50 == 10:
            raise ZeroDivisionError
        if number % 50 == 20:
            await asyncio.sleep(86_400)
        await route(context, tap)

    def draw_a_stale_frame(screens, name):
        frame = draw(screens, name)
        first = first_boards.setdefault(screens, frame)
        return first if "🤖 2 steps" in frame.body else frame

    async def lose_some_races(database, record):
        return Aftermath() if record.header.guild_id == CHAT.id else await save_race(database, record)

    def misprint(world, message, body, *rest, change=World.change):
        text = re.sub(r"(Wins so far: \D+)", r"\g<1>9", json.dumps(body, ensure_ascii=False))
        if getattr(message.origin, "label", "").startswith(("details:", "/stats")):
            text = text.replace("🥇", "🥉")
        change(world, message, json.loads(text), *rest)

    async def delete_nothing(*_arguments, **_options):
        return Deletion([], [])

    monkeypatch.setattr(World, "change", misprint)
    monkeypatch.setattr("bot.commands.privacy.delete_person", delete_nothing)
    monkeypatch.setattr("bot.commands.admin.reset_boards", delete_nothing)
    monkeypatch.setattr(Context, "route", route_badly)
    monkeypatch.setattr(RaceScreens, "main", draw_a_stale_frame)
    monkeypatch.setattr("bot.racing.arena.save_race", lose_some_races)
    monkeypatch.setattr("bot.storage.ratings.rate", lambda *arguments: rate(*arguments)[::-1])
    monkeypatch.setattr("game.cup.standings", lambda rounds, **options: standings(rounds * 2, **options))

    findings = run(three_evenings(database_url, trouble_every_s=None, processes=2))

    assert set(findings.failed) == set(Check)
