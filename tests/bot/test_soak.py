"""A short soak, and proof that each of its checks can fail. `benchmarks/soak.py` is the long one."""

import asyncio
import itertools
import json
import re
from bisect import bisect_right
from dataclasses import replace

import pytest
from discord import Permissions

from bot.core.buttons import Buttons
from bot.demo.offline.world import Channel, ChannelKind, Person, World
from bot.language import languages, say, say_count, speaking
from bot.models.ratings import rate
from bot.models.results import SaveResult
from bot.racing.screens.race_screens import RaceScreens
from bot.storage.privacy import Deletion
from bot.storage.races import save_race
from bot.tasks import now
from bot.views.words import seconds
from game.modes import MODES
from game.points import standings
from tests.support.soak.attempts import DELETE, RESET, TAKES_EFFECT_WITHIN_S
from tests.support.soak.crowd import APPEAL
from tests.support.soak.english import COUNTED, WHOLE, in_english
from tests.support.soak.errands import CHANCES
from tests.support.soak.findings import Check
from tests.support.soak.loop import SoakLoop
from tests.support.soak.people import SimulatedPerson
from tests.support.soak.scoreboards import crowned
from tests.support.soak.soak import soaking

pytestmark = pytest.mark.human_pace

SEED = 3
LONGEST_EVENING_S = 900
SLOW = "ice", "cave", "replay", "why"
CHAT = Channel(1000 << 22, kind=ChannelKind.GROUP_DM)
NOT_ON_CUP_NIGHT = "/race", "race:rematch", "challenge:play", "cup:cancel"
SERVER = Channel(100, 1 << 22)
REGULARS = {SERVER: 3, CHAT: 2}


def run(evenings):
    with asyncio.Runner(loop_factory=SoakLoop) as runner:
        return runner.run(evenings)


async def three_evenings(database_url, trouble_every_s, processes=1, until_failed=()):
    """Of races, cups and deletions, each only as long as it takes to give every check its cases."""

    def has_judged(check, times):
        return soak.findings.passed[check] + len(soak.findings.failed.get(check, [])) >= times

    def has_seen_races():
        checks = Check.STORED, Check.LISTS, Check.SCORES, Check.STATS
        is_enough = all(has_judged(check, 12) for check in checks) and has_judged(Check.CARDS, 4)
        return is_enough and all(check in soak.findings.failed for check in until_failed)

    def has_seen_a_cup():
        if soak.troubles.all_have_come:  # at this rate, few cups would reach their end
            soak.trouble_every_s = None
        return champions and has_judged(Check.STANDINGS, 2) and not soak.trouble_every_s

    def has_seen_deletions():
        confirmed = soak.witness.erasures.confirmed
        return confirmed[DELETE] >= 6 and confirmed[RESET] >= 2

    def note_champion(message, _sent_at):
        sight = soak.crowd.look_at(message)
        if message.origin.channel == SERVER and "cup:card" in sight.ids and crowned(sight.text):
            champions.append(crowned(sight.text))

    async def evening(is_enough):
        ends_at = now() + LONGEST_EVENING_S
        await soak.evening(lambda: is_enough() or now() > ends_at)

    async def ban_the_champion():
        moderator = SimulatedPerson(soak.crowd, SERVER)
        moderator.person = replace(moderator.person, permissions=Permissions.all().value)
        await moderator.type(SERVER, "leaderboard", board="season")
        await asyncio.sleep(TAKES_EFFECT_WITHIN_S)
        await moderator.type(SERVER, "race-admin ban", member=Person(champions[0], f"Sim {champions[0]}"))
        await asyncio.sleep(TAKES_EFFECT_WITHIN_S + 1)
        await moderator.type(SERVER, "leaderboard", board="season")

    champions = []
    async with soaking(database_url, SEED, REGULARS, trouble_every_s, processes) as soak:
        crowd = soak.crowd
        crowd.appeals |= dict.fromkeys(
            ["/cup", "admin:reset", "/race-admin schedule", "/race-admin ban", *SLOW], 0
        )
        crowd.chances |= {"delete": 0, "reset": 0, "details": 1, "replay": 0, "stats": 1, "schedule": 0}
        crowd.chances |= {"challenge": 0.3, "ban": 0, "ban the champion": 0, "wander": 0, "retire": 0}
        usual = dict(crowd.appeals)
        await evening(has_seen_races)
        crowd.discord.world.watchers.append(note_champion)
        crowd.appeals |= {"/cup": 20} | dict.fromkeys(NOT_ON_CUP_NIGHT, 0)
        await evening(has_seen_a_cup)
        await ban_the_champion()
        crowd.appeals, soak.trouble_every_s = usual, trouble_every_s
        crowd.chances |= {"delete": 0.2, "reset": 0.6}
        await evening(has_seen_deletions)
    return soak.findings


@pytest.mark.both_databases
def test_a_crowd_with_faults_and_restarts_passes_every_check(database_url):
    processes = 1 if database_url.startswith("sqlite") else 2
    findings = run(three_evenings(database_url, trouble_every_s=2, processes=processes))

    assert dict(findings.failed) == {}
    assert set(+findings.passed) == set(Check)


@pytest.mark.parametrize("language", languages())
def test_every_phrase_that_the_soak_goes_by_comes_back_in_english(language):
    values = {"name": "Sim 4", "racer": "🦊 Sim 4", "when": "<t:9:R>", "tally": "🦊 2 · 🤖 1"}
    values |= {"seconds": 3, "round": 2, "rounds": 5, "played": 7, "won": 6}

    def phrases():
        counted = [say_count(one, f"{one}s", count) for one in COUNTED for count in (1, 2)]
        said = [*counted, *(say(one, **values, time=seconds(1230)) for one in WHOLE)]
        return [one.replace("\u00a0", " ") for one in said]

    def singular(phrase):
        """Some languages have one word for both."""
        return phrase.removesuffix("s")

    with speaking(language):
        translated = phrases()

    assert [singular(in_english(one)) for one in translated] == list(map(singular, phrases()))


def test_people_solve_every_mode_with_and_without_a_text_board(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.support.soak.shortcuts.COURSES_IN_STOCK", 1)

    async def solved():
        alone = {Channel(100, 1 << 22): 1, Channel(101, 1 << 22): 1}  # the second reads text
        async with soaking(f"sqlite:///{tmp_path}/races.db", SEED, alone, trouble_every_s=None) as soak:
            tally, uses = soak.tally, soak.findings.uses
            soak.crowd.chances = dict.fromkeys(soak.crowd.chances, 0)
            soak.crowd.appeals |= {"/race": 1000, "race:rematch": 0, "step": 0, "rival": 0, "replay": 0}
            soak.crowd.appeals["/race-admin ban"] = 0  # or the one reader may never play
            for mode in MODES:
                soak.crowd.appeals |= dict.fromkeys(MODES, 0) | {mode: 1}
                in_words, ends_at = f"{mode} solved on a text board", now() + LONGEST_EVENING_S
                await soak.evening(lambda: tally.solved[mode] > uses[in_words] > 0 or now() > ends_at)  # noqa: B023
        return {mode for mode in MODES if tally.solved[mode] > uses[f"{mode} solved on a text board"] > 0}

    assert run(solved()) == set(MODES)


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
    route, draw, taps, first_boards = Buttons.route, RaceScreens.main, itertools.count(1), {}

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
        return SaveResult() if record.header.guild_id == CHAT.id else await save_race(database, record)

    def misprint(world, message, body, *rest, change=World.change):
        text = re.sub(r"(: .\u00a0)(?=\d)", r"\g<1>9", json.dumps(body, ensure_ascii=False))
        if getattr(message.origin, "label", "").startswith(("details:", "/stats")):
            text = text.replace("🥇", "🥉")
        change(world, message, json.loads(text), *rest)

    async def delete_nothing(*_arguments, **_options):
        return Deletion([], [])

    monkeypatch.setitem(CHANCES, "restore", 0)  # which excuses what follows it
    monkeypatch.setitem(APPEAL, "/race-admin restore", 0)
    monkeypatch.setattr("bot.racing.race_setup.QUICKEST_PACE_MS", 0)
    monkeypatch.setattr("bot.storage.seasons.IS_UNBARRED", "1 = 1")
    monkeypatch.setattr("bot.storage.bans.pass_title", delete_nothing)
    monkeypatch.setattr("bot.storage.challenges.bisect_left", bisect_right)
    monkeypatch.setattr("bot.models.cup_places.season_points", lambda place, field: field - place + 2)
    monkeypatch.setattr(World, "change", misprint)
    monkeypatch.setattr("bot.features.privacy.commands.delete_person", delete_nothing)
    monkeypatch.setattr("bot.features.admin.reset.reset_leaderboards", delete_nothing)
    monkeypatch.setattr(Buttons, "route", route_badly)
    monkeypatch.setattr(RaceScreens, "main", draw_a_stale_frame)
    monkeypatch.setattr("bot.racing.arena.save_race", lose_some_races)
    monkeypatch.setattr("bot.storage.ratings.rate", lambda *arguments: rate(*arguments)[::-1])
    monkeypatch.setattr("game.cup.standings", lambda rounds, **options: standings(rounds * 2, **options))

    findings = run(three_evenings(database_url, None, processes=2, until_failed=[Check.SCORES, Check.HELD]))

    assert set(findings.failed) == set(Check)
