import asyncio
from dataclasses import replace

import pytest
from discord import Permissions

from bot.demo.offline.conditions import Fault
from bot.demo.offline.world import Role
from bot.storage.races import save_race
from tests.support import screen
from tests.support.cups import play_final, play_round, shows, start_cup
from tests.support.jobs import new_jobs
from tests.support.records import record
from tests.support.setups import CHAMPION, EVERYTHING, HOUR, MOD, POSTING, furnish, set_up, setup_text
from tests.support.wire import ANN, BOB


async def store_win(database, guild_id, race_id, user_id):
    await save_race(database, record(race_id, user_id, guild_id=guild_id))
    async with database.transaction() as transaction:
        await transaction.execute(
            "INSERT INTO cup_wins (race_id, cup_id, guild_id, user_id, won_at) VALUES ($1, $1, $2, $3, $1)",
            race_id,
            guild_id,
            user_id,
        )


async def crown(wire, race_id, who):
    await store_win(wire.database, wire.channels[0].guild_id, race_id, who.id)
    wire.bot.context.changes.roles_changed(wire.channels[0].guild_id)
    await asyncio.sleep(2)


@pytest.fixture
async def server(wire):
    await furnish(wire)
    await set_up(wire, champion_role=CHAMPION)
    return wire.discord.world.servers[wire.channels[0].guild_id]


async def hold_cup(wire, *finishers):
    board = await start_cup(wire, *finishers, rounds=1)
    await play_round(wire, board, *finishers)
    await shows(board, "Check in")
    for who in finishers:
        await wire.press(who, board, "Check in")
    await shows(board, "Ends")
    await play_final(wire, board, *finishers)
    await asyncio.sleep(2)
    return screen.text(board.body)


async def test_a_cup_passes_the_role_on_and_a_refusal_does_not_touch_the_cup(wire, server):
    await hold_cup(wire, ANN, BOB)
    assert server.holders == {(CHAMPION.id, ANN.id)}
    wire.conditions.faults.append(Fault("role", status=403, code=60003))
    assert "Bob wins the cup!" in await hold_cup(wire, BOB, ANN)
    await asyncio.sleep(2 * HOUR)
    setup = await set_up(wire)
    assert "two-factor" in screen.text(setup.body)
    assert wire.counts["role"] == 2
    await wire.press(MOD, setup, "Check again")
    await asyncio.sleep(2)
    assert server.holders == {(CHAMPION.id, BOB.id)}


@pytest.mark.both_databases
async def test_the_role_follows_a_restart_a_void_hiding_a_deletion_and_being_turned_off(sim):
    def holders():
        members = sim.env.backend.guilds[sim.guild.id].members
        return [who for who in (sim.ann, sim.bob) if role.id in members[who.id].role_ids]

    role, owner = sim.guild.create_role("Champion"), sim.member("Owner", manage_guild=True)
    sim.env.backend.guilds[sim.guild.id].owner_id = owner.id
    for race_id, who in enumerate([sim.ann, sim.bob], 1):
        await store_win(sim.database, sim.guild.id, race_id, who.id)
    await sim.restart()
    setup = await sim.slash(owner, "race-admin setup", champion_role=role)
    await sim.wait(1)
    assert holders() == [sim.bob], setup.text
    await sim.slash(owner, "race-admin void", race="2")
    await sim.wait(1)
    assert holders() == [sim.ann]
    await store_win(sim.database, sim.guild.id, 3, sim.bob.id)
    await sim.restart()
    await sim.wait(1)
    assert holders() == [sim.bob]
    for command, holder in ("hide", sim.ann), ("unhide", sim.bob):
        await sim.slash(owner, f"race-admin {command}", member=sim.bob)
        await sim.wait(1)
        assert holders() == [holder]
    privacy = await sim.slash(sim.bob, "privacy")
    await sim.press(sim.bob, privacy, "delete")
    await sim.press(sim.bob, privacy, "confirm")
    await sim.wait(1)
    assert holders() == [sim.ann]
    await sim.press(owner, setup, "Role off")
    await sim.wait(1)
    assert holders() == []


async def test_a_crash_after_giving_the_role_leaves_no_second_holder(wire, server):
    wire.conditions.faults.append(Fault("role", stall=5, outlives_sender=True))
    await crown(wire, 1, ANN)
    await wire.bot.context.close()
    await asyncio.sleep(5)
    assert server.holders == {(CHAMPION.id, ANN.id)}
    await store_win(wire.database, wire.channels[0].guild_id, 2, BOB.id)
    wire.bot.context = new_jobs(wire.bot)
    await asyncio.sleep(2)
    assert server.holders == {(CHAMPION.id, BOB.id)}


async def test_a_server_error_is_tried_again(wire, server):
    wire.conditions.faults.append(Fault("role", status=503))
    await crown(wire, 1, ANN)
    assert not server.holders
    await asyncio.sleep(150)
    assert server.holders == {(CHAMPION.id, ANN.id)}


async def test_a_champion_who_has_left_pauses_nothing_and_is_asked_for_once(wire, server):
    server.departed.add(ANN.id)
    await crown(wire, 1, ANN)
    await asyncio.sleep(2 * HOUR)
    assert wire.counts["role"] == 1
    await crown(wire, 2, BOB)
    assert server.holders == {(CHAMPION.id, BOB.id)}


async def test_choosing_another_role_takes_the_first_back(wire, server):
    await crown(wire, 1, ANN)
    await wire.discord.servers.save_role(wire.channels[0].guild_id, other := Role(40, "Winner"))
    await set_up(wire, champion_role=other)
    await asyncio.sleep(2)
    assert server.holders == {(other.id, ANN.id)}


@pytest.mark.parametrize(
    ("role", "permissions", "reason"),
    [
        (CHAMPION, POSTING, "I need **Manage Roles**"),
        (replace(CHAMPION, position=6), EVERYTHING, "Drag my role above"),
        (replace(CHAMPION, permissions=Permissions(ban_members=True).value), EVERYTHING, "moderation powers"),
    ],
)
async def test_a_later_change_pauses_the_role_until_it_is_undone(wire, server, role, permissions, reason):
    await furnish(wire, permissions)
    await wire.discord.servers.save_role(wire.channels[0].guild_id, role)
    await crown(wire, 1, ANN)
    assert reason in await setup_text(wire)
    assert wire.counts["role"] == 0
    await furnish(wire)
    await asyncio.sleep(2)
    assert server.holders == {(CHAMPION.id, ANN.id)}


async def test_a_deleted_role_pauses_it(wire, server):
    await wire.discord.servers.delete_role(wire.channels[0].guild_id, CHAMPION)
    await crown(wire, 1, ANN)
    assert "That role is gone" in await setup_text(wire)
    assert wire.counts["role"] == 0
