"""A short soak, and proof that each of its checks can fail. `benchmarks/soak.py` is the long one."""

import asyncio
import itertools
import json
import re
from bisect import bisect_right
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest
from discord import Permissions

from bot.core.buttons import Buttons
from bot.demo.offline.world import Channel, ChannelKind, Person, World
from bot.language import languages, say, say_count, speaking
from bot.models.ratings import rate
from bot.models.results import SaveResult
from bot.modes.hunt.match import HuntMatch
from bot.racing.arena import Arena
from bot.racing.screens.race_screens import RaceScreens
from bot.storage.privacy import Deletion
from bot.storage.races import save_race
from bot.tasks import now
from bot.views.words import gold, seconds
from game.hunt.match import Hunt
from game.modes import ALL_MODES, MODES
from game.points import score_event, standings
from tests.support.soak.attempts import DELETE, RESET, TAKES_EFFECT_WITHIN_S, id_at
from tests.support.soak.english import COUNTED, WHOLE, in_english
from tests.support.soak.findings import Check
from tests.support.soak.loop import SoakLoop
from tests.support.soak.people import SimulatedPerson
from tests.support.soak.soak import soaking

pytestmark = pytest.mark.human_pace

SEED = 3
LONGEST_EVENING_S = 900
MOST_CUPS = 5
SLOW = "ice", "cave", "hunt", "replay", "why"
LEFT_OUT = "/cup", "admin:reset", "/race-admin schedule", "/race-admin ban", "/race-admin restore"
ONLY_CUPS = {"/cup": 20} | dict.fromkeys(["/race", "race:rematch", "challenge:play", "cup:cancel"], 0)
ONLY_HUNTS = {"/race": 1000, "hunt": 1, "race:rematch": 0, "challenge:play": 0} | dict.fromkeys(MODES, 0)
CASES = dict.fromkeys([Check.STORED, Check.LISTS, Check.SCORES, Check.STATS], 12)
CASES |= {Check.CARDS: 4, Check.STANDINGS: 2, Check.HUNTS: 3, Check.HANDOVER: 3}
"""How many a check must pass, if more than one."""
OF_RACES = {Check.STORED, Check.LISTS, Check.SCORES, Check.STATS, Check.CARDS, Check.HELD}
OF_RACES |= {Check.ANSWERED, Check.FORWARD, Check.RATINGS, Check.LOG, Check.IDLE}
OF_CUPS = {Check.STANDINGS, Check.TITLES, Check.SEASON, Check.BANS}
OF_ERASURES = {Check.DELETED, Check.RESET}
CHAT = Channel(1000 << 22, kind=ChannelKind.GROUP_DM)
SERVER = Channel(100, 1 << 22)
REGULARS = {SERVER: 3, CHAT: 2}


def run(evenings):
    with asyncio.Runner(loop_factory=SoakLoop) as runner:
        return runner.run(evenings)


class Evenings:
    """Each plays one part of the bot, for as long as it takes to settle that part's checks.

    So a change to the bot, which shifts all that a seed brings, only makes an evening longer or shorter.
    """

    def __init__(self, soak, is_settled):
        self._soak = soak
        self._is_settled = partial(is_settled, soak.findings)
        crowd = soak.crowd
        crowd.appeals |= dict.fromkeys([*LEFT_OUT, *SLOW], 0)
        crowd.chances = dict.fromkeys(crowd.chances, 0) | {"details": 1, "stats": 1, "challenge": 0.3}

    async def of_races(self):
        await self._until_settled(*OF_RACES - {Check.IDLE, Check.RATINGS})  # those are judged at its end

    async def of_hunts(self, *checks):
        with patch.dict(self._soak.crowd.appeals, ONLY_HUNTS):
            await self._until_settled(*checks)

    async def of_troubles(self):
        with patch.object(self._soak, "trouble_every_s", 2):
            await self._evening(lambda: self._soak.troubles.all_have_come)

    async def of_handovers(self, *checks):
        troubles = self._soak.troubles
        with (
            patch.object(self._soak, "trouble_every_s", 10),
            patch.object(troubles, "cause_one", lambda _may_stop: troubles.hand_over()),
        ):
            await self._until_settled(*checks)

    async def of_cups(self):
        """Each ends with a ban of its champion."""
        for _ in range(MOST_CUPS):
            with patch.dict(self._soak.crowd.appeals, ONLY_CUPS):
                champion = asyncio.create_task(self._next_champion())
                await self._evening(champion.done)
            await self._ban_for_a_while(champion.result())
            if all(map(self._is_settled, OF_CUPS)):
                return

    async def of_erasures(self):
        confirmed = self._soak.witness.erasures.confirmed
        with patch.dict(self._soak.crowd.chances, delete=0.2, reset=0.6):
            await self._evening(lambda: confirmed[DELETE] >= 6 and confirmed[RESET] >= 2)

    async def _until_settled(self, *checks):
        await self._evening(lambda: all(map(self._is_settled, checks)))

    async def _evening(self, is_enough):
        ends_at = now() + LONGEST_EVENING_S
        await self._soak.evening(lambda: is_enough() or now() > ends_at)

    async def _next_champion(self):
        query = "SELECT user_id FROM cup_wins WHERE guild_id = $1 AND race_id > $2"
        since = id_at(self._soak.crowd.discord.world.time())
        while not (rows := await self._soak.database.fetch(query, SERVER.guild_id, since)):
            await asyncio.sleep(5)
        return Person(rows[0][0], f"Sim {rows[0][0]}")

    async def _ban_for_a_while(self, member):
        moderator = SimulatedPerson(self._soak.crowd, SERVER)
        moderator.person = replace(moderator.person, permissions=Permissions.all().value)
        await moderator.type(SERVER, "leaderboard", board="season")
        await asyncio.sleep(TAKES_EFFECT_WITHIN_S)
        await moderator.type(SERVER, "race-admin ban", member=member)
        await asyncio.sleep(TAKES_EFFECT_WITHIN_S + 1)
        await moderator.type(SERVER, "leaderboard", board="season")
        await asyncio.sleep(1)
        await moderator.type(SERVER, "race-admin unban", member=member)


def has_passed(findings, check):
    return findings.passed[check] >= CASES.get(check, 1) or has_failed(findings, check)


def has_failed(findings, check):
    return check in findings.failed


@pytest.mark.both_databases
def test_a_crowd_with_faults_and_restarts_passes_every_check(database_url):
    processes = 1 if database_url.startswith("sqlite") else 2

    async def play():
        async with soaking(database_url, SEED, REGULARS, None, processes) as soak:
            evenings = Evenings(soak, has_passed)
            await evenings.of_troubles()
            await evenings.of_races()
            await evenings.of_hunts(Check.HUNTS, Check.PICKS)
            await evenings.of_handovers(Check.HANDOVER)
            with patch.dict(soak.crowd.appeals, ONLY_HUNTS):  # they outlast the grace of a handover
                await evenings.of_handovers(Check.INTERRUPTED)
            await evenings.of_cups()
            soak.trouble_every_s = 2
            await evenings.of_erasures()
        return soak.findings

    findings = run(play())

    assert dict(findings.failed) == {}
    assert set(+findings.passed) == set(Check)


@pytest.mark.parametrize("language", languages())
def test_every_phrase_that_the_soak_goes_by_comes_back_in_english(language):
    values = {"name": "Sim 4", "racer": "🦊 Sim 4", "when": "<t:9:R>", "tally": "🦊 2 · 🤖 1"}
    values |= {"seconds": 3, "round": 2, "rounds": 5, "played": 7, "won": 6}
    values |= {"turn": 4, "turns": 20, "amount": 12, "gold": "12 gold"}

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
            for mode in ALL_MODES:
                soak.crowd.appeals |= dict.fromkeys(ALL_MODES, 0) | {mode: 1}
                in_words, ends_at = f"{mode} solved on a text board", now() + LONGEST_EVENING_S
                await soak.evening(lambda: tally.solved[mode] > uses[in_words] > 0 or now() > ends_at)  # noqa: B023
        return {mode for mode in ALL_MODES if tally.solved[mode] > uses[f"{mode} solved on a text board"] > 0}

    assert run(solved()) == set(ALL_MODES)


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


def failures_in(database_url, evening, *arguments):
    async def play():
        async with soaking(database_url, SEED, REGULARS, trouble_every_s=None) as soak:
            await evening(Evenings(soak, has_failed), *arguments)
        return set(soak.findings.failed)

    return run(play())


async def do_nothing(*_arguments, **_options):
    return Deletion([], [])


def test_faults_that_are_planted_in_races_are_caught(database_url, monkeypatch):
    route, draw, taps, first_boards = Buttons.route, RaceScreens.main, itertools.count(1), {}

    async def route_badly(context, tap):
        number = next(taps)
        if number == 10:
            raise ZeroDivisionError
        if number == 20:
            await asyncio.sleep(86_400)
        await route(context, tap)

    def draw_a_stale_frame(screens):
        frame = draw(screens)
        first = first_boards.setdefault(screens, frame)
        return first if "🤖 2 steps" in frame.body else frame

    async def lose_some_races(database, record):
        return SaveResult() if record.header.guild_id == CHAT.id else await save_race(database, record)

    def misprint(world, message, body, *rest, change=World.change):
        text = re.sub(r"(: .\u00a0)(?=\d)", r"\g<1>9", json.dumps(body, ensure_ascii=False))
        if getattr(message.origin, "label", "").startswith(("details:", "/stats")):
            text = text.replace("🥇", "🥉")
        change(world, message, json.loads(text), *rest)

    monkeypatch.setattr("bot.racing.race_setup.QUICKEST_PACE_MS", 0)
    monkeypatch.setattr("bot.storage.challenge_times.bisect_left", bisect_right)
    monkeypatch.setattr("bot.features.race.scorecard.score_event", lambda rounds: score_event([*rounds] * 2))
    monkeypatch.setattr(World, "change", misprint)
    monkeypatch.setattr(Buttons, "route", route_badly)
    monkeypatch.setattr(RaceScreens, "main", draw_a_stale_frame)
    monkeypatch.setattr("bot.racing.arena.save_race", lose_some_races)
    monkeypatch.setattr("bot.storage.ratings.rate", lambda *arguments: rate(*arguments)[::-1])

    assert failures_in(database_url, Evenings.of_races) >= OF_RACES


def test_faults_that_are_planted_in_cups_are_caught(database_url, monkeypatch):
    monkeypatch.setattr("bot.storage.seasons.IS_UNBARRED", "1 = 1")
    monkeypatch.setattr("bot.storage.bans.pass_title", do_nothing)
    monkeypatch.setattr("bot.models.cup_places.season_points", lambda place, field: field - place + 2)
    monkeypatch.setattr("game.cup.standings", lambda rounds, **options: standings(rounds * 2, **options))

    assert failures_in(database_url, Evenings.of_cups) >= OF_CUPS


def test_a_deletion_and_a_reset_that_do_nothing_are_caught(database_url, monkeypatch):
    monkeypatch.setattr("bot.features.privacy.commands.delete_person", do_nothing)
    monkeypatch.setattr("bot.features.admin.reset.reset_leaderboards", do_nothing)

    assert failures_in(database_url, Evenings.of_erasures) >= OF_ERASURES


def pick_another_way(hunt, seat, way, turn, pick=Hunt.pick):
    is_open = not hunt.over and seat in hunt.position.cells
    return pick(hunt, seat, hunt.position.exits(seat)[0] if is_open else way, turn)


async def save_nothing_at_a_stop(arena, record, save=Arena.save):
    return SaveResult() if arena.closing else await save(arena, record)


async def stop_at_once(arena, _grace, wind_down=Arena.wind_down):
    await wind_down(arena, 0)


def more_gold(match, header, write=HuntMatch.record):
    written = write(match, header)
    return replace(written, racers=tuple(replace(one, score=one.score + 1) for one in written.racers))


@pytest.mark.parametrize(
    ("check", "evening", "target", "fault"),
    [
        (Check.HUNTS, Evenings.of_hunts, "bot.modes.hunt.match.HuntMatch.record", more_gold),
        (Check.PICKS, Evenings.of_hunts, "game.hunt.match.Hunt.pick", pick_another_way),
        (Check.STORED, Evenings.of_hunts, "bot.racing.screens.standings.gold", lambda n: gold(n + 1)),
        (Check.HANDOVER, Evenings.of_handovers, "bot.racing.arena.Arena.save", save_nothing_at_a_stop),
        (Check.HANDOVER, Evenings.of_handovers, "bot.hosting.handover.ShardClaim._is_gone", lambda *_: True),
        (Check.INTERRUPTED, Evenings.of_handovers, "bot.racing.arena.Arena.wind_down", stop_at_once),
    ],
    ids=["wrong gold", "wrong move", "misprinted gold", "lost finish", "early takeover", "no grace"],
)
def test_a_fault_in_a_hunt_or_a_handover_is_caught(database_url, monkeypatch, check, evening, target, fault):
    monkeypatch.setattr(target, fault)

    assert check in failures_in(database_url, evening, check)


def test_every_check_has_a_planted_fault():
    of_hunts_and_handovers = {Check.HUNTS, Check.PICKS, Check.HANDOVER, Check.INTERRUPTED}

    assert OF_RACES | OF_CUPS | OF_ERASURES | of_hunts_and_handovers == set(Check)
