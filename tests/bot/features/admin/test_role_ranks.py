"""Discord lets nobody give the role that is their own highest."""

from dataclasses import replace

from bot.demo.offline import payloads
from bot.demo.offline.world import BOT_PERSON, Role
from tests.support.setups import CHAMPION, MOD, furnish, setup_text


async def test_a_moderator_cannot_choose_their_own_highest_role(wire):
    """Their powers come from a lower one, so nothing else is wrong with it."""
    await furnish(wire)
    veteran = Role(40, "Veteran", position=9)
    await wire.discord.servers.save_role(wire.channels[0].guild_id, veteran)
    moderator = replace(MOD, roles=(*MOD.roles, veteran.id))
    assert "not below your highest role" in await setup_text(wire, moderator, champion_role=veteran)
    assert f"<@&{veteran.id}>" not in await setup_text(wire, moderator)
    assert f"<@&{CHAMPION.id}>" in await setup_text(wire, moderator, champion_role=CHAMPION)


async def test_a_role_that_is_the_bots_own_highest_is_paused(wire):
    await furnish(wire)
    guild_id, mascot = wire.channels[0].guild_id, Role(40, "Mascot", position=6)
    await wire.discord.servers.save_role(guild_id, mascot)
    promoted = payloads.member(replace(BOT_PERSON, roles=(*BOT_PERSON.roles, mascot.id)))
    await wire.discord.gateway.dispatch(
        guild_id, "GUILD_MEMBER_UPDATE", promoted | {"guild_id": str(guild_id)}
    )
    assert "Drag my role above" in await setup_text(wire, champion_role=mascot)
    assert "Paused" not in await setup_text(wire, champion_role=CHAMPION)
