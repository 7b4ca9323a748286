import asyncio
import re
from dataclasses import replace

import pytest
from discord import PermissionOverwrite, Permissions

from bot.demo.offline.world import BOT_ROLE_ID, Channel, Person, Role
from bot.features.admin.server_setup_screens import setup_frame
from bot.models.setup import ChampionRole, Defaults, Overview
from bot.storage.privacy import servers_with_data
from tests.support import screen
from tests.support.setups import CHAMPION, EVERYTHING, MOD, POSTING, furnish, posts, set_up, setup_text
from tests.support.wire import ANN


def asked_for(text):
    return Permissions(int(re.search(r"permissions=(\d+)", text)[1]))


@pytest.mark.both_databases
async def test_defaults_fill_in_what_is_not_picked_in_that_server_and_outlast_a_restart(sim):
    async def opened(command, **options):
        channel = sim.guild.create_text_channel("more")
        return (await sim.slash(sim.member("Someone"), command, channel, **options)).text

    async def cup_settings():
        await opened("cup")
        return tuple((await sim.database.fetch("SELECT mode, difficulty FROM cups ORDER BY id DESC"))[0])

    mod = sim.member("Mod", manage_guild=True)
    await sim.slash(mod, "race-admin setup", mode="big maze")
    await sim.restart()
    setup = await sim.slash(mod, "race-admin setup", difficulty="hard")
    assert setup.private
    assert "Hard · Big maze" in setup.text
    assert "Big maze · Hard" in await opened("race")
    assert await cup_settings() == ("big maze", "hard")
    assert "Big maze · Medium" in await opened("race", difficulty="medium")
    guild, channel = sim.second_server()
    assert "Maze · Medium" in (await sim.slash(sim.visitor(sim.ann, guild), "race", channel)).text
    assert "Rival (Medium in cups)" in (await sim.slash(mod, "race-admin setup", difficulty="rival")).text
    assert "Big maze · Level" in await opened("race")
    assert await cup_settings() == ("big maze", "medium")
    await sim.press(mod, setup, "Reset defaults")
    assert "Maze · Medium" in await opened("race")


async def test_a_stalled_database_neither_stops_a_race_nor_costs_it_its_defaults(wire, monkeypatch):
    await set_up(wire, difficulty="easy")
    monkeypatch.setattr(wire.database, "fetch", lambda *_query: asyncio.sleep(60, []))
    opening = await wire.discord.slash(ANN, wire.channels[0], "race")
    assert "Maze · Easy" in screen.text(opening.message.body)
    assert opening.handled_in < 1


async def test_only_a_manager_may_look_or_press(wire):
    assert "Manage Server" in await setup_text(wire, ANN, difficulty="hard")
    setup = await set_up(wire, difficulty="easy")
    refusal = await wire.press(replace(MOD, permissions=0), setup, "Reset defaults")
    assert "Manage Server" in screen.text(refusal.message.body)
    assert "Easy" in await setup_text(wire)


async def test_missing_permissions_are_named_with_a_link_that_keeps_those_held(wire):
    await furnish(wire, held := Permissions(view_channel=True, add_reactions=True))
    setup = await set_up(wire, channel=wire.channels[0], champion_role=CHAMPION)
    text = screen.text(setup.body)
    assert "I need **Send Messages**, **Embed Links**." in text
    assert "I need **Manage Roles**." in text
    assert f"guild_id={wire.channels[0].guild_id}" in text
    assert asked_for(text) == EVERYTHING | held
    await furnish(wire, asked_for(text))
    await wire.press(MOD, setup, "Check again")
    assert "Paused" not in screen.text(setup.body)


async def test_a_server_with_only_the_commands_is_asked_to_add_the_bot(wire):
    wire.channels[0] = Channel(900, 9 << 22)
    text = await setup_text(wire, channel=wire.channels[0])
    assert "not a member" in text
    assert asked_for(text) == POSTING
    assert "not a member" in await setup_text(wire, champion_role=CHAMPION)


@pytest.mark.parametrize(
    ("who", "role", "reason"),
    [
        (MOD, Role(40, "Admins", Permissions(administrator=True).value), "moderation powers"),
        (MOD, Role(40, "Helpers", Permissions(moderate_members=True).value), "moderation powers"),
        (MOD, Role(40, "Elders", position=9), "not below your highest role"),
        (MOD, Role(BOT_ROLE_ID, "Treasure Race"), "lets nobody give"),
        (MOD, Role(1 << 22, "@everyone", position=0), "lets nobody give"),
        (Person(8, "Manager", Permissions(manage_guild=True).value), CHAMPION, "Manage Roles"),
    ],
)
async def test_an_unfit_role_is_refused_and_nothing_is_stored(wire, who, role, reason):
    await furnish(wire)
    assert reason in await setup_text(wire, who, champion_role=role, difficulty="hard")
    assert not await servers_with_data(wire.database)


async def test_a_role_that_moderates_one_channel_is_refused(sim):
    role, mod = sim.guild.create_role("Champion"), sim.member("Mod", administrator=True)
    sim.guild.create_text_channel("art", overwrites={role: PermissionOverwrite(manage_messages=True)})
    assert "moderation powers" in (await sim.slash(mod, "race-admin setup", champion_role=role)).text


async def test_a_post_needs_a_channel_that_its_setter_can_post_in_and_a_real_time_zone(wire):
    channel, muted = wire.channels[0], Person(8, "Manager", Permissions(manage_guild=True).value)
    assert "Pick a `channel` too" in await setup_text(wire, hour=7)
    assert "post yourself" in await setup_text(wire, muted, channel=channel)
    for typed in "Narnia", "GMT+2", "United States", " ":
        assert "can't tell which time zone" in await setup_text(wire, channel=channel, time_zone=typed)
    assert not await servers_with_data(wire.database)
    assert "09:00, `America/New_York`" in await setup_text(wire, channel=channel, time_zone=" new  york")
    assert "00:00, `America/New_York`" in await setup_text(wire, hour=0)


async def test_channels_that_hide_a_roles_powers_are_named(wire):
    await furnish(wire)
    staff_room, servers = wire.channels[1], wire.discord.servers
    await servers.deny_bot(staff_room, Permissions(view_channel=True))
    assert "cannot see" not in await setup_text(wire)
    text = await setup_text(wire, champion_role=CHAMPION)
    assert "I cannot see 1 channel, so check yourself" in text
    assert re.findall(r"<#(\d+)>", text) == [str(staff_room.id)]
    await servers.deny_bot(staff_room, Permissions.none())
    assert "cannot see" not in await setup_text(wire)


def test_many_hidden_channels_are_counted_and_only_the_first_are_named():
    overview = Overview(Defaults(), None, None, ChampionRole(1), None, "", tuple(range(500)))
    text = screen.text(setup_frame(overview, 0).payload())
    assert "500 channels" in text
    assert "<#9> …" in text


async def test_a_preview_is_private_and_needs_no_permission(wire):
    preview = (await wire.press(MOD, await set_up(wire), "Preview post")).message
    assert preview.private
    assert "Podium of" in screen.text(preview.body)
    assert not posts(wire)


async def test_a_shared_result_invites_others_without_spending_their_attempt(sim):
    shared = await sim.press(sim.ann, await sim.play_daily(sim.ann), "Share")
    invitation = await sim.press(sim.bob, shared, "Play")
    assert invitation.private
    assert "Only your first attempt counts" in invitation.text
    assert "Ann" in shared.text
    assert await sim.database.fetch("SELECT user_id FROM daily_attempts") == [(sim.ann.id,)]
