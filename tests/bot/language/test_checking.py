"""A catalogue as a host's editor may leave it."""

import asyncio
import re
from contextlib import contextmanager
from datetime import date

import pytest
from babel.messages.catalog import Catalog

from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import BOT_TOKEN
from bot.errors import HostError
from bot.hosting.doctor import doctor
from bot.language import calendar_date, languages, say, say_count, speaking
from bot.language.catalogue import catalogue_faults
from bot.service import serve
from bot.settings import Settings
from tests.support import screen
from tests.support.languages import as_german
from tests.support.people import MANAGER
from tests.support.wire import ANN, offline_discord, until

GERMAN = """msgid ""
msgstr ""
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

msgid "Racers · {taken} of {seats}"
msgstr "Läufer · {taken} von {seats}"

msgid "{count} step"
msgid_plural "{count} steps"
msgstr[0] "ein Schritt"
msgstr[1] "{count} Schritte"

msgctxt "date pattern"
msgid "d MMM y"
msgstr "d.M.y"

msgid "Join"
msgstr "Mitmachen"
"""
IN_GERMAN = ["Läufer · 1 von 8", "2 Schritte", "3.2.2026", "Mitmachen"]
IN_ENGLISH = ["Racers · 1 of 8", "2 steps", "3 Feb. 2026", "Join"]


@pytest.fixture
def edited(tmp_path):
    @contextmanager
    def save(content):
        with as_german(Catalog(), tmp_path):
            (tmp_path / "de.po").write_bytes(content)
            yield

    return save


def said():
    with speaking("de"):
        racers = say("Racers · {taken} of {seats}", taken=1, seats=8)
        steps = say_count("{count} step", "{count} steps", 2)
        return [racers, steps, calendar_date(date(2026, 2, 3)), say("Join")]


@pytest.mark.parametrize(
    "content",
    [
        GERMAN.encode(),
        GERMAN.encode("utf-8-sig"),
        GERMAN.replace("\n", "\r\n").encode(),
        GERMAN.replace("utf-8", "cp1252").replace("\n\n", "\n#\n").encode("cp1252"),
    ],
    ids=["plain", "BOM", "CRLF", "declared cp1252"],
)
def test_a_sound_file_is_used_whole(edited, content):
    with edited(content):
        assert (catalogue_faults(), said()) == ([], IN_GERMAN)


@pytest.mark.parametrize(
    ("right", "wrong", "lost", "fault"),
    [
        ("von {seats}", "von {Plätze}", 0, "line 6: the translation has {Plätze} {taken}, and the English"),
        ("von {seats}", "von acht", 0, "line 6: the translation has {taken}, and the English has {seats}"),
        ("von {seats}", "von {seats:s}", 0, "line 6: the translation has {seats:s}"),
        ("von {seats}", "von {seats", 0, "line 6: the translation has a { or }"),
        ("{count} Schritte", "{} Schritte", 1, "line 9: the translation has {}"),
        ("d.M.y", "gg.MM.aaaa", 2, "line 15: the translation is not a pattern"),
        ("Mitmachen", " ", 3, "line 18: the translation is only spaces"),
    ],
)
def test_a_faulty_message_alone_is_in_english(edited, right, wrong, lost, fault):
    with edited(GERMAN.replace(right, wrong).encode()):
        [found] = catalogue_faults()
        assert f"de.po, {fault}" in found
        assert said() == [*IN_GERMAN[:lost], IN_ENGLISH[lost], *IN_GERMAN[lost + 1 :]]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (GERMAN.encode("cp1252"), "line 6: this is not UTF-8"),
        (GERMAN.encode("utf-16"), "line 1: this is not UTF-8"),
        (GERMAN.replace('Mitmachen"', "Mitmachen").encode(), "line 19: .* quotation marks"),
        (GERMAN.replace('msgstr "Mit', 'msgtsr "Mit').encode(), "line 19: this cannot be read"),
        (GERMAN.replace("(n != 1)", "(n ungleich 1)").encode(), "line 1: this cannot be read"),
    ],
    ids=["cp1252", "UTF-16", "quote", "keyword", "plural rule"],
)
def test_an_unreadable_file_leaves_its_language_in_english(edited, content, fault):
    with edited(content):
        [found] = catalogue_faults()
        assert re.search(f"de.po, {fault}", found)
        assert said() == IN_ENGLISH


def test_a_spare_copy_is_no_language(edited, tmp_path):
    with edited(GERMAN.encode()):
        for name in "de - Kopie.po", "._de.po", "de.old.po":
            (tmp_path / name).touch()
        assert languages() == ["en", "de"]


@pytest.mark.virtual_time
@pytest.mark.parametrize(
    "content",
    [GERMAN.replace("von {seats}", "von {x}").encode(), GERMAN.encode("cp1252")],
    ids=["{x}", "cp1252"],
)
async def test_the_bot_names_the_line_at_its_start_and_plays_on(edited, content, database_url, caplog):
    async with offline_discord() as wire:
        with edited(content), redirected(wire.discord.port):
            service = asyncio.create_task(serve(Settings(discord_token=BOT_TOKEN, database_url=database_url)))
            await until(lambda: wire.discord.gateway.shards and wire.discord.world.commands)
            assert "de.po, line 6" in caplog.text
            wire.discord.world.locales[ANN.id] = "de"
            await wire.discord.servers.set_locale(wire.channels[0].guild_id, "de")
            board = await wire.slash(ANN)
            assert "Racers · 1 of 8" in screen.text(board.body)
            status = await wire.slash(MANAGER, "race-admin status", channel=2)
            await until(lambda: "Faulty translations: de" in screen.text(status.body))
            await until(lambda: screen.is_racing(board.body))
            service.cancel()
            await asyncio.wait([service])


async def test_the_doctor_names_the_line(edited, capsys):
    with edited(GERMAN.encode("cp1252")), pytest.raises(HostError):
        await doctor()
    assert re.search(r"FAULT  Languages: .*de\.po, line 6", capsys.readouterr().out)
