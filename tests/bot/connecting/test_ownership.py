"""A token whose application has commands already: another program's, or an earlier release's."""

import asyncio

import pytest

from bot.connecting.ownership import EVERY_NAME, refuse_foreign_commands
from bot.demo.offline.network import refuse
from bot.demo.offline.world import APPLICATION_ID, BOT_TOKEN
from bot.errors import HostError
from bot.hosting.doctor import doctor
from bot.settings import Settings
from tests.support.commands import COMMAND_NAMES
from tests.support.wire import ANN, until

pytestmark = pytest.mark.virtual_time

SHOP = {"balance": "Show your coins", "shop": "Spend your coins", "help": "List the commands"}
FIRST_RELEASE = {
    "race": "Race your friends and the agent to the treasure",
    "daily": "Today's big maze, on a private board. Your first attempt counts",
    "leaderboard": "This server's best racers",
    "stats": "Races, rating, best times and recent form in this server",
    "help": "How to play",
    "privacy": "Export or delete your data",
    "race-admin": "Moderate this server's boards",
}
SECOND_RELEASE = FIRST_RELEASE | {
    "cup": "Hold a cup for up to 200 people: qualifying rounds, then a final",
    "leaderboard": "The best racers in this server or chat",
    "stats": "Races, rating, best times and recent form in this server or chat",
    "race-admin": "Set up this server, and moderate its boards",
}
THIRD_RELEASE = SECOND_RELEASE | {"challenge": "Post a course that anyone can race at any time"}


def register(offline, descriptions, kind=1):
    for name, description in descriptions.items():
        command = {"id": "1", "version": "1", "type": kind, "name": name, "description": description}
        offline.discord.world.commands[name] = command


async def until_registered(offline, names=COMMAND_NAMES):
    account = offline.discord.account
    await until(lambda: account.requests["PUT commands"] and offline.discord.gateway.shards, within=60)
    assert set(offline.discord.world.commands) == names


async def refusal(offline, service):
    with pytest.raises(HostError) as refused:
        await asyncio.wait_for(service, 600)
    assert not offline.discord.gateway.connections
    assert not offline.discord.account.requests["PUT commands"]
    return str(refused.value)


@pytest.mark.parametrize(
    ("commands", "named"),
    [
        (SHOP, "/balance, /help, /shop"),
        ({"help": "How to play"}, "/help"),
        ({"daily": "Claim your coins", "race": "Bet on a horse"}, "/daily, /race"),
        (THIRD_RELEASE | {"shop": "Spend your coins"}, "/shop"),
    ],
    ids=["another bot", "only a help", "only names like ours", "one added beside ours"],
)
async def test_another_programs_commands_stop_the_start_and_stay(offline, start, commands, named):
    register(offline, commands)
    advice = await refusal(offline, start())
    assert f"({named})" in advice
    assert f"TAKE_OVER_APPLICATION={APPLICATION_ID}" in advice


async def test_a_command_in_a_menu_is_named_too(offline, start):
    register(offline, {"Report message": ""}, kind=3)
    assert '("Report message")' in await refusal(offline, start())


async def test_a_process_that_registers_nothing_refuses_too(offline, start):
    register(offline, SHOP)
    assert "/shop" in await refusal(offline, start(shard_count=2, shard_ids="1"))


async def test_nothing_is_answered_while_discord_does_not_list_the_commands(offline, start):
    register(offline, SHOP)
    offline.discord.account.refusals["GET commands"] = [refuse(503) for _ in range(8)]
    assert "/shop" in await refusal(offline, start())


async def test_the_host_takes_over_the_application_that_they_name_and_no_other(offline, start):
    register(offline, SHOP)
    await refusal(offline, start(take_over_application=APPLICATION_ID + 1))
    start(take_over_application=APPLICATION_ID)
    await until_registered(offline)
    assert await offline.start_race(ANN)


@pytest.mark.parametrize("release", [{}, FIRST_RELEASE, SECOND_RELEASE, THIRD_RELEASE], ids=len)
async def test_a_new_application_and_each_release_start_with_activities_on(offline, start, release):
    register(offline, release)
    register(offline, {"launch": "Launch an activity"}, kind=4)
    start()
    await until_registered(offline, COMMAND_NAMES | {"launch"})


def test_a_command_that_this_build_has_lost_is_no_strangers():
    registered = [{"name": name, "description": text} for name, text in THIRD_RELEASE.items()]
    refuse_foreign_commands(registered, {"help"}, APPLICATION_ID, Settings())
    with pytest.raises(HostError, match=r"\(/shop\)"):
        refuse_foreign_commands([*registered, {"name": "shop"}], {"help"}, APPLICATION_ID, Settings())


async def test_todays_commands_are_known_again_without_any_one_of_them(offline, start):
    assert COMMAND_NAMES <= EVERY_NAME
    first = start()
    await until_registered(offline)
    first.cancel()
    await asyncio.wait([first])
    for name in sorted(COMMAND_NAMES):
        del offline.discord.world.commands[name]
        service = start()
        await until(lambda name=name: name in offline.discord.world.commands, within=60)
        service.cancel()
        await asyncio.wait([service])


async def test_the_doctor_agrees(offline, start, monkeypatch, capsys):
    register(offline, SHOP)
    advice = await refusal(offline, start())
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    with pytest.raises(HostError):
        await doctor()
    assert f"FAULT  Commands: {advice}" in capsys.readouterr().out

    monkeypatch.setenv("TAKE_OVER_APPLICATION", str(APPLICATION_ID))
    with pytest.raises(HostError):
        await doctor()
    assert "FAULT  Commands: Discord lacks" in capsys.readouterr().out
    start(take_over_application=APPLICATION_ID)
    await until_registered(offline)
    await doctor()
