"""What every `.po` file must pass. Each check is also shown to fail, on a made-up language."""

import re
from collections import Counter
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.core.translator import MAX_LENGTH
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.limits import breaches_in
from bot.features.privacy.screens import confirm_deletion_frame, menu_frame
from bot.language import catalogue, languages, speaking
from bot.language.update import needs_translator, update
from tests.support.languages import as_german, made_up, messages, wide
from tests.support.limits import row_width, screen_faults
from tests.support.tour import Tour
from tests.support.wire import INTERNET, bot_on_the_wire

MARKUP = re.compile(r"\*\*|`[^`]*`|`|\]\({\w+}\)|\n")
"""Bold marks, what is to be typed, links and line breaks."""


def placeholders(text):
    try:
        return {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}
    except ValueError:
        return None


def forms(words):
    return list(words) if isinstance(words, tuple | list) else [words]


def catalogue_faults(translated):
    wanted = {(message.context, message.id) for message in messages()}
    present = {(message.context, message.id): message for message in translated if message.id}
    yield from (f"missing: {key}" for key in wanted - present.keys())
    yield from (f"stale: {key}" for key in present.keys() - wanted)
    for message in present.values():
        if needs_translator(message):
            yield f"{'fuzzy' if message.fuzzy else 'missing'}: {message.id}"
            continue
        english = forms(message.id)
        for text in forms(message.string):
            if placeholders(text) not in map(placeholders, english):
                yield f"placeholders: {text}"
            if Counter(MARKUP.findall(text)) != Counter(MARKUP.findall(english[-1])):
                yield f"markdown: {text}"


def read(language):
    with (catalogue.DIRECTORY / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


async def go_on_tour(database_url, language, conditions=None):
    """Gives every frame that was shown, and the commands."""
    async with bot_on_the_wire(database_url, conditions) as wire:
        await Tour(wire, language.replace("_", "-")).play()
    bodies = [shown.body for frames in wire.frames.values() for shown in frames]
    return bodies, list(wire.discord.world.commands.values())


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_is_complete_and_well_formed(language):
    found = [*catalogue_faults(read(language)), *catalogue.translations(language).faults]
    assert not found, "\n".join(found)


@pytest.mark.virtual_time
@pytest.mark.parametrize("language", languages())
async def test_every_screen_fits_discord_and_a_phone(language, database_url):
    bodies, _ = await go_on_tour(database_url, language)  # which fails on a breach of Discord's limits
    found = {fault for body in bodies for fault in screen_faults(body)}
    assert not found, "\n".join(sorted(found))


async def test_every_description_and_choice_is_short_enough_to_be_used(sim):
    for command in sim.env.bot.tree.walk_commands():
        options = getattr(command, "parameters", [])
        texts = [one.description for one in (command, *options)]
        texts += [choice.name for option in options for choice in option.choices]
        translated = [catalogue.translations(one).gettext(text) for one in languages() for text in texts]
        assert not [text for text in translated if len(text) > MAX_LENGTH]


@pytest.mark.parametrize("language", languages())
def test_a_double_tap_on_delete_lands_on_cancel(language):
    with speaking(language):
        menu, question = menu_frame([]).rows[0], confirm_deletion_frame().rows[0]
    assert row_width([{"label": question[0].label}]) >= row_width([{"label": one.label} for one in menu])


def keeping_code(text):
    return re.sub(r"`[^`]*`|[^`]+", lambda part: part[0] if "`" in part[0] else wide(part[0]), text)


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("Join", "", "missing"),
        ("No longer said", "x", "stale"),
        ("{racer} leads", "{Racer} x", "placeholders"),
        ("{racer} leads", "{racer x", "placeholders"),
        ("{racer} leads", "x", "placeholders"),
        ("{racer} leads", "**{racer} x", "markdown"),
        ("Hold a `/cup`.", "x `/pokal`", "markdown"),
    ],
)
def test_a_faulty_message_is_noticed(english, text, fault):
    translated = made_up(keeping_code)
    translated.delete(english)
    translated.add(english, text)
    assert [found.partition(":")[0] for found in catalogue_faults(translated)] == [fault]


def test_an_update_drops_what_is_stale_and_marks_what_was_reworded(tmp_path):
    translated = made_up(keeping_code)
    translated.delete("Nothing was deleted.")
    translated.add("Nothing has been deleted.", "x")
    with as_german(translated, tmp_path):
        assert update(tmp_path / "de.po") == 1
        assert list(catalogue_faults(read("de"))) == ["fuzzy: Nothing was deleted."]


@pytest.mark.virtual_time
async def test_a_long_winded_language_is_noticed(tmp_path, database_url, caplog):
    too_long = {
        "Join": "Teilnehmen und mitspielen",
        "My rank": "x" * 81,
        "How to play": "x" * 101,
        "Period": "x" * 151,
        "Rating": "x" * 101,
        "📊 Stats": "x" * 257,
        "Medals": "x" * 257,
        "Change it with this command's options.": "💰" * 200,
    }
    with as_german(made_up(lambda text: too_long.get(text, text)), tmp_path):
        bodies, commands = await go_on_tour(
            database_url, "de", Conditions(delay=INTERNET, checks_forms=False)
        )
    assert {fault.split()[0] for body in bodies for fault in screen_faults(body)} == {"row", "block"}
    breaches = {breach for body in bodies for breach in breaches_in("POST", "/channels/1/messages", body)}
    assert {re.sub(r"\d+\.", "", breach.at) for breach in breaches} >= {
        "components.components.label",
        "components.components.placeholder",
        "components.components.options.label",
        "embeds.title",
        "embeds.fields.name",
    }
    assert not breaches_in("PUT", "/applications/1/commands", commands)
    assert 'de.po: the translation of "How to play" has over 100 characters' in caplog.text
