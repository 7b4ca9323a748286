import asyncio

import discord
import pytest
from discord import app_commands

from bot.connecting.command_sync import sync_commands
from bot.demo.offline.network import refuse, respond
from bot.demo.offline.world import BOT_TOKEN
from bot.hosting.doctor import doctor
from tests.support.commands import COMMAND_NAMES
from tests.support.wire import ANN, until

pytestmark = pytest.mark.virtual_time


class IntoFrench(app_commands.Translator):
    def __init__(self, word):
        self.word = word

    async def translate(self, _string, locale, context):
        is_choice = context.location is app_commands.TranslationContextLocation.choice_name
        return self.word if is_choice and locale is discord.Locale.french else None


def too_many(seconds, code):
    refusal = respond({"message": "Too many", "retry_after": seconds, "code": code}, 429)
    refusal.headers["Via"] = "1.1 offline"
    return refusal


@pytest.mark.parametrize(
    "refusal",
    [lambda: refuse(503), lambda: refuse(429), lambda: refuse(400, 30034), lambda: too_many(3600, 30034)],
    ids=["503", "429", "30034", "30034 with a wait"],
)
async def test_people_race_while_a_sync_is_refused(offline, start, refusal):
    earlier = start()
    await offline.discord.until_connected()
    earlier.cancel()
    await asyncio.wait([earlier])
    world = offline.discord.world
    del world.commands["help"]
    offline.discord.account.refusals["PUT commands"] = [refusal() for _ in range(6)]

    start()
    await until(lambda: offline.discord.gateway.shards, within=1)
    assert await offline.start_race(ANN)
    assert "help" not in world.commands
    await until(lambda: set(world.commands) == COMMAND_NAMES, within=7 * 3600, poll=60)


async def test_commands_that_have_not_changed_are_not_sent(wire):
    await wire.discord.until_connected()
    for command in wire.discord.world.commands.values():
        command |= {
            "default_permission": True,
            "dm_permission": False,
            "name_localizations": command.get("name_localizations"),
        }
    wire.discord.world.commands = dict(reversed(wire.discord.world.commands.items()))
    await sync_commands(wire.bot.tree)
    assert wire.discord.account.requests["PUT commands"] == 1


@pytest.mark.parametrize(
    "difference",
    [
        {"description": "Older words"},
        {"options": []},
        {"name": "another"},
        {"contexts": [2]},
        {"integration_types": [1]},
        {"default_member_permissions": 0},
        {"description_localizations": {"fi": "Kilpailu"}},
        {"nsfw": True},
    ],
    ids=lambda difference: next(iter(difference)),
)
async def test_any_difference_is_mended_once(wire, difference):
    await wire.discord.until_connected()
    wire.discord.world.commands["race"] |= difference
    for _ in range(2):
        await sync_commands(wire.bot.tree)
        assert wire.discord.account.requests["PUT commands"] == 2


async def test_a_translation_is_sent_when_added_changed_or_removed(wire):
    await wire.discord.until_connected()
    for syncs, word in enumerate(["un", "deux", None], start=2):
        await wire.bot.tree.set_translator(IntoFrench(word))
        await sync_commands(wire.bot.tree)
        await sync_commands(wire.bot.tree)
        assert wire.discord.account.requests["PUT commands"] == syncs


async def test_the_entry_point_that_activities_add_is_kept(wire, monkeypatch, capsys):
    await wire.discord.until_connected()
    world = wire.discord.world
    launch = {"type": 4, "name": "launch", "description": "Launch an activity", "handler": 2}
    world.commands["launch"] = launch | {"id": "1", "version": "1"}
    del world.commands["help"]
    for _ in range(2):
        await sync_commands(wire.bot.tree)
        assert wire.discord.account.requests["PUT commands"] == 2
    assert set(world.commands) == COMMAND_NAMES | {"launch"}
    assert launch.items() <= world.commands["launch"].items()
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    await doctor()
    assert "/leaderboard, /privacy" in capsys.readouterr().out
