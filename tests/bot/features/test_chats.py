"""Private chats, and servers where only a person has installed the app."""

import asyncio
import gzip
import time

import orjson
import pytest
from discord import Permissions

from bot.core.housekeeping import SWEEP_EVERY_S
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.world import Channel, ChannelKind, Person
from bot.storage.privacy import servers_with_data
from bot.storage.races import save_race
from tests.support import screen
from tests.support.records import record
from tests.support.wire import ANN, BOB, CAT, INTERNET, bot_on_the_wire, until

DAY = 86_400
SERVER, FAMILY, FRIENDS, DM, BOT_DM, NO_BOT = range(6)
NO_BOT_ID = 9 << 22
TRUSTED = Person(4, "Tess", Permissions(use_external_apps=True).value)
"""Ann, Bob and Cat lack that permission."""


@pytest.fixture
async def wire(database_url):
    async with bot_on_the_wire(database_url, Conditions(delay=INTERNET, user_installs=True)) as running:
        running.channels = [
            running.channels[0],
            Channel(3 << 22, kind=ChannelKind.GROUP_DM),
            Channel(5 << 22, kind=ChannelKind.GROUP_DM),
            Channel(7 << 22, kind=ChannelKind.DM),
            Channel(11 << 22, kind=ChannelKind.BOT_DM),
            Channel(900, NO_BOT_ID),
        ]
        running.discord.world.servers_without_app.add(NO_BOT_ID)
        yield running


def text(message):
    return screen.text(message.body)


async def win(wire, who, channel, *guests):
    board = await wire.start_race(who, *guests, channel=channel, difficulty="easy")
    await wire.solve(who, board)
    for guest in guests:
        await wire.confirm(guest, board, "Leave")
    await wire.until_saved(board)
    return board


async def names_on_board(wire, channel, **options):
    shown = text(await wire.slash(Person(99, "Viewer"), "leaderboard", channel, **options))
    return [name for name in ("Ann", "Bob", "Cat", "Tess") if name in shown]


async def sweep_on(day, monkeypatch):
    monkeypatch.setattr("bot.core.housekeeping.unix_now", lambda: time.time() + day * DAY)
    await asyncio.sleep(SWEEP_EVERY_S + 1)


async def chats(wire):
    return {chat_id for (chat_id,) in await wire.database.fetch("SELECT guild_id FROM chats")}


@pytest.mark.both_databases
async def test_two_group_chats_and_a_server_stay_apart(wire):
    board = await win(wire, ANN, FAMILY, TRUSTED)
    await win(wire, BOB, FRIENDS)
    await win(wire, CAT, SERVER)
    assert not board.private
    assert await names_on_board(wire, FAMILY, board="rating") == ["Ann", "Tess"]
    assert await names_on_board(wire, FRIENDS) == ["Bob"]
    assert await names_on_board(wire, SERVER) == ["Cat"]
    assert await names_on_board(wire, DM) == []


@pytest.mark.parametrize("channel", [DM, BOT_DM, FAMILY])
async def test_every_command_but_the_moderators_answers_in_a_chat(wire, channel):
    await wire.discord.until_connected()
    offered = wire.discord.world.commands_in(wire.channels[channel])
    assert set(offered) == {"race", "daily", "cup", "challenge", "leaderboard", "stats", "help", "privacy"}
    for command in offered:
        answer = await wire.slash(ANN, command, channel)
        assert answer.body["embeds"], text(answer)
        assert "moderator" not in text(answer)
        assert "this server" not in text(answer).lower()


async def test_the_daily_attempt_is_one_for_all_places_and_its_ghost_stays_at_home(wire):
    async def start_daily(who, channel):
        menu = await wire.slash(who, "daily", channel)
        board = (await wire.press(who, menu, "play")).message
        await asyncio.sleep(4)
        return board

    board = await start_daily(ANN, FAMILY)
    await wire.solve(ANN, board)
    await asyncio.sleep(5)
    for elsewhere in FRIENDS, SERVER:
        assert screen.button((await wire.slash(ANN, "daily", elsewhere)).body, "Practise")
    for who, channel, sees_ann in (BOB, FAMILY, True), (CAT, FRIENDS, False):
        await wire.confirm(who, await start_daily(who, channel), "leave")
        await asyncio.sleep(5)
        assert ("Ann" in text(await start_daily(who, channel))) == sees_ann


async def test_in_a_chat_the_host_alone_stops_a_race_and_runs_a_cup(wire):
    board = await wire.start_race(ANN, BOB, channel=FAMILY)
    assert text((await wire.press(BOB, board, "Stop")).message) == "Only the host can stop a race."
    await wire.confirm(ANN, board, "Stop")
    assert "Stopped" in await wire.until_saved(board)
    cup = await wire.slash(ANN, "cup", FAMILY)
    await wire.press(BOB, cup, "Join")
    assert text((await wire.press(BOB, cup, "start")).message) == "Only the cup's host can do that."
    await wire.press(ANN, cup, "start")
    assert screen.is_racing((await wire.press(BOB, cup, "play")).message.body)


async def test_a_new_name_reaches_a_chats_board(wire):
    await win(wire, ANN, FAMILY)
    await wire.slash(Person(ANN.id, "Cat"), "help", FAMILY)
    assert await names_on_board(wire, FAMILY) == ["Cat"]


@pytest.mark.both_databases
async def test_a_chat_is_deleted_after_the_stated_time_without_play(wire, monkeypatch):
    assert "after 180 days without play" in text(await wire.slash(ANN, "privacy", FAMILY))
    await win(wire, ANN, FAMILY)
    await win(wire, BOB, FRIENDS)
    friends = wire.channels[FRIENDS].id
    await save_race(wire.database, record(1, 11, guild_id=friends, started_at=int(time.time()) + 100 * DAY))
    await sweep_on(0, monkeypatch)
    await sweep_on(179, monkeypatch)
    assert await names_on_board(wire, FAMILY) == ["Ann"]
    await sweep_on(181, monkeypatch)
    assert await names_on_board(wire, FAMILY) == []
    assert await chats(wire) == {friends}
    assert await servers_with_data(wire.database) == set()


@pytest.mark.virtual_time
@pytest.mark.parametrize(("shard", "left"), [(0, set()), (1, {1 << 22})])
async def test_only_the_process_with_shard_0_deletes_chats(database_url, shard, left):
    async with bot_on_the_wire(database_url, settings={"shard_count": 2, "shard_ids": [shard]}) as wire:
        async with wire.database.transaction() as transaction:
            await transaction.execute("INSERT INTO chats (guild_id) VALUES ($1)", 1 << 22)
        await asyncio.sleep(SWEEP_EVERY_S + 1)
        assert await chats(wire) == left


async def test_a_server_with_only_a_user_install_keeps_its_data_while_it_is_used(wire, monkeypatch):
    assert not (await win(wire, TRUSTED, NO_BOT)).private
    for day in 0, 25, 50, 75:
        await sweep_on(day, monkeypatch)
        assert await names_on_board(wire, NO_BOT) == ["Tess"]


async def test_a_server_with_only_a_user_install_is_told_what_needs_the_bot(wire):
    manager = Person(5, "Meg", Permissions.all().value)
    here = wire.channels[NO_BOT]
    setup = await wire.discord.slash(manager, here, "race-admin setup", channel=here)
    assert "I am not a member of this server" in text(setup.message)


async def test_a_race_that_is_forced_private_says_why_and_leaves_the_channel_free(wire):
    lobby = await wire.slash(ANN, channel=NO_BOT, difficulty="easy")
    assert lobby.private
    assert "Use External Apps" in text(lobby)
    shared = await wire.slash(TRUSTED, channel=NO_BOT)
    assert not shared.private
    assert "Use External Apps" not in text(shared)
    await wire.confirm(TRUSTED, shared, "Stop")
    await wire.press(ANN, lobby, "Start")
    await until(lambda: screen.is_racing(lobby.body))
    await wire.solve(ANN, lobby)
    assert "🥇" in await wire.until_saved(lobby)
    rematch = await wire.press(ANN, lobby, "rematch")
    await until(lambda: screen.is_racing(rematch.message.body))
    assert rematch.follow_ups == []


async def test_a_forced_private_race_comes_back_when_it_is_asked_for_again(wire):
    dismissed = await wire.start_race(ANN, channel=NO_BOT, difficulty="easy")
    board = await wire.slash(ANN, channel=NO_BOT)
    assert screen.is_racing(board.body)
    await until(lambda: not screen.is_racing(dismissed.body), within=5)
    await wire.solve(ANN, board)
    assert "🥇" in await wire.until_saved(board)


async def test_a_forced_private_series_with_own_boards_stays_on_one_message(wire):
    board = await wire.start_race(ANN, channel=NO_BOT, mode="big maze", difficulty="easy", rounds=2)
    await wire.solve(ANN, board)
    await until(lambda: not screen.is_racing(board.body))
    await until(lambda: screen.is_racing(board.body))
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    assert list(wire.discord.world.messages.values()) == [board]
    assert len(await wire.database.fetch("SELECT 1 FROM races")) == 2


async def test_a_forced_private_rematch_of_a_shared_race_waits_for_nobody(wire):
    board = await win(wire, TRUSTED, NO_BOT, ANN)
    lobby = (await wire.press(ANN, board, "rematch")).message
    assert "Use External Apps" in text(lobby)
    assert "Waiting for" not in text(lobby)


async def test_someone_forced_private_opens_no_cup_but_plays_in_one_and_never_hides_it(wire):
    assert "Use External Apps" in text(await wire.slash(ANN, "cup", NO_BOT))
    assert await wire.database.fetch("SELECT 1 FROM cups") == []
    cup = await wire.slash(TRUSTED, "cup", NO_BOT)
    await asyncio.sleep(10 * 60)  # its token runs low, which would otherwise move it
    card = await wire.slash(ANN, "cup", NO_BOT)
    joining = await wire.press(ANN, card, "Join")
    await asyncio.sleep(1)
    assert joining.follow_ups == []
    await wire.press(TRUSTED, cup, "start")
    playing = await wire.press(ANN, cup, "play")
    await asyncio.sleep(1)
    assert screen.is_racing([playing.message, *playing.follow_ups][-1].body)
    assert "Round 1" in text(cup)


async def test_a_large_export_comes_five_parts_at_a_time(wire):
    for race_id in range(1, 25):
        await save_race(wire.database, record(race_id, ANN.id))
    wire.conditions.upload_limit = 420
    tap = await wire.press(ANN, await wire.slash(ANN, "privacy", FAMILY), "Export")
    parts = []
    while tap:
        await asyncio.sleep(10)
        parts += [tap.message, *tap.follow_ups]
        tap = await wire.press(ANN, parts[-1], "Send the next parts")
    assert len(parts) > 6
    files = [item for part in parts for item in part.files.items()]
    exports = [orjson.loads(gzip.decompress(data) if name.endswith(".gz") else data) for name, data in files]
    assert sorted(int(row["race_id"]) for export in exports for row in export["results"]) == [*range(1, 25)]


@pytest.mark.virtual_time
async def test_without_user_installs_the_commands_stay_with_servers(database_url):
    async with bot_on_the_wire(database_url) as wire:
        await wire.discord.until_connected()
        commands = wire.discord.world.commands.values()
        assert {(*one["contexts"], *one["integration_types"]) for one in commands} == {(0, 0)}
