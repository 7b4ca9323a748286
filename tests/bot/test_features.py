"""A feature can be taken out, or added, without a change to anything else."""

import asyncio
import re
import shutil
import sys
from itertools import cycle
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest
from discord import app_commands

import bot
from bot.core.answering import answering
from bot.core.background_jobs import BackgroundJob
from bot.core.shared_screens import StatusNote
from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import BOT_TOKEN
from bot.errors import HostError
from bot.features import FEATURES
from bot.hosting.doctor import doctor
from bot.views.frame import Button, Frame
from tests.support import screen
from tests.support.challenges import run
from tests.support.commands import COMMAND_NAMES
from tests.support.cups import play_final, shows, start_final
from tests.support.people import MANAGER, admin, answer, delete_data, told
from tests.support.setups import CHAMPION, furnish, set_up
from tests.support.wire import ANN, BOB, until

WAYS_TO_PLAY = ["cup", "daily", "challenge"]
STALE = "That button no longer works"


def copy_the_bot_without(feature, folder):
    shutil.copytree(Path(bot.__file__).parent, folder / "bot")
    shutil.rmtree(folder / "bot/features" / feature)
    listing = folder / "bot/features/__init__.py"
    listing.write_text(
        listing.read_text(encoding="utf-8").replace(f'    "{feature}",\n', ""), encoding="utf-8"
    )


@pytest.mark.parametrize("feature", WAYS_TO_PLAY)
async def test_a_race_plays_with_a_features_folder_deleted(offline, database_url, feature):
    copy_the_bot_without(feature, Path.cwd())  # `python -m` looks there first
    async with offline.bot_process(database_url, "run"):
        await until(lambda: offline.discord.gateway.shards and offline.discord.world.commands, within=60)
        assert set(offline.discord.world.commands) == COMMAND_NAMES - {feature}
        board = await offline.start_race(ANN, difficulty="easy")
        await offline.solve(ANN, board, lambda: 0.2)
        await offline.until_saved(board)
        assert screen.button(board.body, "Rematch")


@pytest.fixture
def manuals_feature(monkeypatch):
    page = (Path(bot.__file__).parents[1] / "docs/architecture.md").read_text(encoding="utf-8")
    module = ModuleType("bot.features.coin.setup")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr("bot.client.FEATURES", [*FEATURES, "coin"])
    sides = cycle([0, 1])
    module.random = SimpleNamespace(choice=lambda both: both[next(sides)])


async def test_the_manuals_feature_works(manuals_feature, wire):
    message = await wire.slash(ANN, "coin")
    assert screen.text(message.body) == "Heads"
    await answer(wire, BOB, message, "Toss again")
    assert screen.text(message.body) == "Tails"
    assert "`/coin` Heads or tails" in await told(wire, ANN, "help")


async def restart_with(wire, monkeypatch, features):
    monkeypatch.setattr("bot.client.FEATURES", features)
    await wire.crash()
    await asyncio.sleep(1)


def all_but(feature):
    return [name for name in FEATURES if name != feature]


def options_of(wire, *path):
    part = wire.discord.world.commands[path[0]]
    for name in path[1:]:
        [part] = [option for option in part["options"] if option["name"] == name]
    return {option.get("value", option["name"]) for option in part.get("choices") or part["options"]}


async def test_cups_leave_nothing_dead_behind(wire, monkeypatch, caplog):
    await furnish(wire)
    await set_up(wire, champion_role=CHAMPION)
    podium = await start_final(wire, ANN, BOB)
    await play_final(wire, podium, BOB, ANN)
    await until(lambda: podium.files, within=20)
    cups_won = await wire.slash(ANN, "leaderboard", board="cups")
    await restart_with(wire, monkeypatch, all_but("cup"))

    assert STALE in await answer(wire, ANN, podium, "My rank")
    assert STALE in await answer(wire, ANN, cups_won, "period")
    assert "/cup" not in await told(wire, ANN, "help")
    assert "schedule" not in options_of(wire, "race-admin")
    assert "champion_role" not in options_of(wire, "race-admin", "setup")
    assert options_of(wire, "leaderboard", "board") == {"rating", "daily"}
    assert "Cups" not in str((await wire.slash(ANN, "leaderboard")).body)
    setup = await admin(wire, "setup")
    assert "Champion's role" not in screen.text(setup.body)
    assert not screen.button(setup.body, "Role off")

    await delete_data(wire, BOB)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    await restart_with(wire, monkeypatch, FEATURES)
    await asyncio.sleep(5)
    assert "Bob" not in screen.text(podium.body)


async def test_the_daily_leaves_nothing_dead_behind(wire, monkeypatch):
    await furnish(wire)
    old_setup = await set_up(wire, channel=wire.channels[0])
    invitation = await wire.slash(ANN, "daily")
    await restart_with(wire, monkeypatch, all_but("daily"))

    assert STALE in await answer(wire, ANN, invitation, "play")
    assert STALE in await answer(wire, MANAGER, old_setup, "Preview post")
    assert "/daily" not in await told(wire, ANN, "help")
    assert "/daily" not in await told(wire, ANN, "stats")
    assert options_of(wire, "race-admin", "setup").isdisjoint({"channel", "hour"})
    assert "daily" not in options_of(wire, "leaderboard", "board")
    setup = await admin(wire, "setup", time_zone="Vienna")
    assert "Europe/Vienna" in screen.text(setup.body)
    assert "Morning post" not in screen.text(setup.body)
    assert not setup.body["components"]


async def test_challenges_leave_nothing_dead_behind(wire, monkeypatch, caplog):
    await furnish(wire)
    card = await wire.slash(ANN, "challenge")
    await shows(card, "Best times")
    result = await run(wire, BOB, card)
    await restart_with(wire, monkeypatch, all_but("challenge"))

    assert STALE in await answer(wire, ANN, card, "play")
    assert STALE in await answer(wire, BOB, result, "Play again")
    assert "/challenge" not in await told(wire, ANN, "help")
    await admin(wire, "ban", member=BOB)
    await asyncio.sleep(5)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.fixture
def bell(monkeypatch):
    """A feature that uses each kind of registration. It gives the list of what its job and reaction did."""
    done = []

    def setup(context):
        @app_commands.command(description="Show the bell")
        @answering
        async def bell(reply):
            await reply.post(lambda: Frame("A bell", rows=((Button("bell:ring", "Ring"),),)))

        async def ring(tap):
            await tap.post(lambda: Frame("Ding"), private=True)

        async def polish():
            done.append("polished")
            return 3600

        async def react(location_id):
            done.append(location_id)

        async def status(_guild_id):
            return StatusNote("The bell is cracked.", paused="Ringing", report_line="Rings: 0")

        async def finding():
            return "hung"

        context.commands.add(bell, help_line="`/bell` Ring it", closed_by_ban=True)
        context.buttons.add("bell", ring, closed_by_ban=True)
        context.jobs.add(BackgroundJob("Polishing the bell", polish))
        context.changes.on_results_changed(react)
        context.screens.add_privacy_line(lambda: "Rings are not stored.")
        context.screens.add_status_check(status)
        context.screens.add_doctor_check("Bell", finding)

    monkeypatch.setitem(sys.modules, "bot.features.bell.setup", SimpleNamespace(setup=setup))
    monkeypatch.setattr("bot.client.FEATURES", [*FEATURES, "bell"])
    return done


async def test_a_new_feature_reaches_every_shared_screen(bell, wire):
    await until(lambda: "polished" in bell)
    assert "`/bell` Ring it" in await told(wire, ANN, "help")
    assert "Rings are not stored." in await told(wire, ANN, "privacy")
    status = await admin(wire, "status")
    await shows(status, "Rings: 0", within=30)
    for text in "works, with problems", "The bell is cracked.", "Paused: Ringing":
        assert text in screen.text(status.body)


async def test_a_ban_closes_a_new_feature_and_is_reported_to_it(bell, wire):
    message = await wire.slash(ANN, "bell")
    await admin(wire, "ban", member=BOB)
    assert wire.channels[0].guild_id in bell
    assert "Ding" in await answer(wire, ANN, message, "Ring")
    assert "banned you" in await answer(wire, BOB, message, "Ring")
    assert "banned you" in await told(wire, BOB, "bell")


async def test_the_doctor_knows_a_new_feature(bell, offline, monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    with redirected(offline.discord.port), pytest.raises(HostError):
        await doctor()
    output = capsys.readouterr().out
    assert "ok     Bell: hung" in output
    assert "Discord lacks /bell, /challenge" in output
