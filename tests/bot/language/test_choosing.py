"""Which language shows where. German stands for the made-up language."""

import asyncio
import re

import pytest

from bot.connecting.command_sync import sync_commands
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.world import Channel, ChannelKind
from bot.language import language_for
from bot.models.setup import Defaults
from bot.storage.setups import all_defaults, save_defaults
from tests.support import screen
from tests.support.languages import as_german, made_up, wide
from tests.support.setups import MOD, furnish, posts, set_up
from tests.support.wire import ANN, BOB, bot_on_the_wire, until


@pytest.fixture
async def wire(tmp_path, database_url):
    with as_german(made_up(), tmp_path):
        async with bot_on_the_wire(database_url, Conditions(user_installs=True)) as running:
            running.discord.world.locales[BOB.id] = "de"
            yield running


def spoken_in(wire, message):
    """In all the frames that it has had."""
    bodies = [shown.body for shown in wire.frames[message]]
    labels = [part.get("label", "") for body in bodies for part in screen.components(body)]
    text = re.sub(r"Ann|Bob|<t:\d+:\w>", "", " ".join([*map(screen.text, bodies), *labels]))
    return {
        language for language, letters in {"en": "[a-z]", "de": "[ａ-ｚ]"}.items() if re.search(letters, text)
    }


@pytest.mark.parametrize(("locale", "shared"), [("en-GB", "en"), ("de", "de"), ("ja", "en")])
async def test_two_people_with_different_languages_share_one_race(wire, locale, shared):
    wire.discord.world.servers[wire.channels[0].guild_id].locale = locale
    board = await wire.slash(BOB, difficulty="hard")
    await wire.press(ANN, board, "join")
    refusal = (await wire.press(ANN, board, "start")).message
    await wire.press(BOB, board, "start")
    await until(lambda: screen.is_racing(board.body))
    anns, bobs = [(await wire.press(who, board, "board")).message for who in (ANN, BOB)]
    await asyncio.gather(wire.solve(ANN, anns), wire.solve(BOB, bobs))
    await asyncio.sleep(30)
    assert screen.button(board.body, "rematch")
    assert [spoken_in(wire, one) for one in (board, refusal, anns, bobs)] == [
        {shared},
        {"en"},
        {"en"},
        {"de"},
    ]
    assert spoken_in(wire, await wire.slash(BOB, "stats")) == {shared}


@pytest.mark.parametrize(("host", "guest", "shared"), [(ANN, BOB, "en"), (BOB, ANN, "de")])
async def test_a_race_in_a_private_chat_follows_its_host(wire, host, guest, shared):
    board = (await wire.discord.slash(host, Channel(900, kind=ChannelKind.GROUP_DM), "race")).message
    await wire.press(guest, board, "join")
    assert guest.name in screen.text(board.body)
    assert spoken_in(wire, board) == {shared}


@pytest.mark.both_databases
async def test_the_choice_of_a_language_is_stored(database):
    await save_defaults(database, 1, Defaults(language="pt_BR"))
    assert await all_defaults(database) == {1: Defaults(language="pt_BR")}


async def test_moderators_override_the_servers_language_and_take_that_back(wire):
    await furnish(wire)
    setup = await set_up(wire, language="de", channel=wire.channels[0])
    assert "Language of shared messages\nDeutsch" in screen.text(setup.body)
    await wire.press(MOD, setup, "post-now")
    await until(lambda: posts(wire))
    assert spoken_in(wire, posts(wire)[0]) == spoken_in(wire, await wire.slash(ANN)) == {"de"}
    assert spoken_in(wire, await wire.slash(ANN, "help")) == {"en"}
    assert spoken_in(wire, await wire.slash(ANN, channel=2)) == {"en"}
    await set_up(wire, language="automatic")
    assert spoken_in(wire, await wire.slash(BOB, "stats")) == {"en"}


async def test_the_morning_post_and_its_preview_follow_the_servers_language(wire):
    await furnish(wire)
    await wire.discord.servers.set_locale(wire.channels[0].guild_id, "de")
    setup = await set_up(wire, channel=wire.channels[0])
    preview = (await wire.press(MOD, setup, "preview")).message
    await wire.press(MOD, setup, "post-now")
    await until(lambda: posts(wire))
    assert [spoken_in(wire, one) for one in (setup, preview, posts(wire)[0])] == [{"en"}, {"de"}, {"de"}]


async def test_descriptions_and_choices_are_translated_and_sent_once(wire):
    await until(lambda: wire.discord.world.commands)
    race = wire.discord.world.commands["race"]
    option = race["options"][0]
    for part in race, option:
        assert part["description_localizations"] == {"de": wide(part["description"])}
        assert not part.get("name_localizations")
    assert option["choices"][0] == {
        "name": "easy",
        "value": "easy",
        "name_localizations": {"de": wide("easy")},
    }
    await sync_commands(wire.bot.tree)
    assert wire.discord.world.commands["race"] is race


async def test_both_of_discords_spanishes_get_one_catalogue(wire, tmp_path):
    (tmp_path / "es.po").touch()
    language_for.cache_clear()
    assert language_for("es-419") == language_for("es-ES") == "es"
