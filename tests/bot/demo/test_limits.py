import json

import discord
import pytest
from discord.http import Route

from bot.demo.offline.limits import breaches_in
from bot.demo.offline.world import APPLICATION_ID
from tests.support.capture import capturing_requests
from tests.support.wire import ANN, bot_on_the_wire


def embed(**parts):
    return {"embeds": [{"title": "t", **parts}]}


def field(name="n", value="v"):
    return {"name": name, "value": value}


def rows(*contents):
    return {"components": [{"type": 1, "components": parts} for parts in contents]}


def button(custom_id="b", **parts):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": "Go", **parts}


def select(values=("v",), label="l", default=False, **parts):
    options = [{"label": label, "value": str(value), "default": default} for value in values]
    return {"type": 3, "custom_id": "s", "options": options, **parts}


def command(name="race", **parts):
    return {"name": name, "description": "d", **parts}


def option(name="o", **parts):
    return command(name, **{"type": 3, **parts})


def places(method, path, body):
    return {breach.at for breach in breaches_in(method, path, body)}


FIRST = "components.0.components.0"
MESSAGE_LIMITS = [
    ("content", 2000, lambda n: {"content": "🦊" * n}),
    ("nonce", 25, lambda n: {"nonce": "x" * n}),
    ("embeds", 10, lambda n: {"embeds": [{"title": "t"}] * n}),
    (
        "embeds",
        6000,
        lambda n: {"embeds": [{"description": "x" * 4000}, {"footer": {"text": "x" * (n - 4000)}}]},
    ),
    ("embeds.0.title", 256, lambda n: embed(title="x" * n)),
    ("embeds.0.description", 4096, lambda n: embed(description="x" * n + "\n")),
    ("embeds.0.fields", 25, lambda n: embed(fields=[field()] * n)),
    ("embeds.0.fields.0.name", 256, lambda n: embed(fields=[field(name="x" * n)])),
    ("embeds.0.fields.0.value", 1024, lambda n: embed(fields=[field(value="x" * n)])),
    ("embeds.0.footer.text", 2048, lambda n: embed(footer={"text": "x" * n})),
    ("embeds.0.author.name", 256, lambda n: embed(author={"name": "x" * n})),
    ("components", 5, lambda n: rows(*([button(str(i))] for i in range(n)))),
    ("components.0.components", 5, lambda n: rows([button(str(i)) for i in range(n)])),
    (f"{FIRST}.custom_id", 100, lambda n: rows([button("x" * n)])),
    (f"{FIRST}.label", 80, lambda n: rows([button(label="x" * n)])),
    (f"{FIRST}.placeholder", 150, lambda n: rows([select(placeholder="x" * n)])),
    (f"{FIRST}.options", 25, lambda n: rows([select(range(n))])),
    (f"{FIRST}.options.0.label", 100, lambda n: rows([select(label="x" * n)])),
    (f"{FIRST}.options.0.value", 100, lambda n: rows([select(["x" * n])])),
    ("attachments", 10, lambda n: {"attachments": [{"id": i} for i in range(n)]}),
    ("attachments.0.description", 1024, lambda n: {"attachments": [{"id": 0, "description": "x" * n}]}),
]


@pytest.mark.parametrize(("at", "most", "message"), MESSAGE_LIMITS)
def test_a_message_may_reach_each_limit_and_not_pass_it(at, most, message):
    for method, path in [("POST", "/channels/1/messages"), ("PATCH", "/webhooks/1/t/messages/@original")]:
        assert not places(method, path, message(most))
        assert places(method, path, message(most + 1)) == {at}
    assert places("POST", "/interactions/1/t/callback", {"type": 7, "data": message(most + 1)}) == {
        f"data.{at}"
    }


@pytest.mark.parametrize(
    ("at", "message"),
    [
        ("embeds.0", embed(title="")),
        ("embeds.0.fields.0.value", embed(fields=[field(value=" ")])),
        ("components", rows([button()], [button()])),
        ("components.0", {"components": [button()]}),
        ("components.0.components", rows([])),
        ("components.0.components", rows([button(), select()])),
        (f"{FIRST}.label", rows([button(label="")])),
        (f"{FIRST}.custom_id", rows([button(style=5, url="https://example.com")])),
        (f"{FIRST}.options", rows([select([])])),
        (f"{FIRST}.options", rows([select("vv")])),
        (f"{FIRST}.options", rows([select("vw", default=True)])),
    ],
)
def test_empty_doubled_and_misplaced_parts_are_breaches(at, message):
    assert places("POST", "/webhooks/1/t", message) == {at}


def test_suggestions_are_held_to_their_limits():
    def suggest(*choices):
        return places("POST", "/interactions/1/t/callback", {"type": 8, "data": {"choices": choices}})

    assert not suggest(*[field("x" * 100, 0)] * 25)
    assert suggest(*[field()] * 26) == {"data.choices"}
    assert suggest(field("x" * 101), field(value="")) == {"data.choices.0.name", "data.choices.1.value"}


@pytest.mark.parametrize(
    ("at", "parts"),
    [
        (None, {"name_localizations": {"ja": "レース", "hi": "दौड़", "fr": "défi-du-jour"}}),
        ("0.name", {"name": "Race"}),
        ("0.name", {"name_localizations": {"fr": "la course"}}),
        ("0.name_localizations.pt", {"name_localizations": {"pt": "corrida"}}),
        ("0.description_localizations.de", {"description_localizations": {"de": "x" * 101}}),
        ("0.options", {"options": [option(str(n)) for n in range(26)]}),
        ("0.options", {"options": [option("a"), option("b", required=True)]}),
        ("0.options", {"options": [option("a"), option("b", type=1)]}),
        ("0.options", {"options": [option("a"), option("b", name_localizations={"de": "a"})]}),
        ("0.options.0.autocomplete", {"options": [option(choices=[field()], autocomplete=True)]}),
        ("0", {"options": [option(name, choices=[field("x" * 100, "y" * 100)] * 20) for name in "ab"]}),
    ],
)
def test_commands_are_held_to_their_limits_in_every_language(at, parts):
    assert places("PUT", "/applications/1/commands", [command(**parts)]) == ({at} if at else set())


async def test_the_offline_discord_refuses_in_a_form_that_the_library_reads(wire):
    asked = await wire.discord.slash(ANN, wire.channels[0], "help")
    shown, http = asked.message.body, wire.bot.http
    edit = Route("PATCH", f"/webhooks/{APPLICATION_ID}/{asked.token}/messages/@original")
    with pytest.raises(
        discord.HTTPException, match=r"400 .*50035(.|\n)*In embeds.0.title: Its length is 257"
    ):
        await http.request(edit, json=embed(title="x" * 257))
    with pytest.raises(discord.HTTPException, match=r"400 .*50006"):
        await http.request(edit, json={"content": "", "embeds": [], "components": []})
    with pytest.raises(discord.HTTPException, match=r"In 0\.name: 'Race'"):
        await http.bulk_upsert_global_commands(APPLICATION_ID, [command("Race")])
    assert asked.message.body == shown
    assert "race" in wire.discord.world.commands
    assert len(wire.discord.network.breaches) == 3
    wire.discord.network.breaches.clear()


def captured_answers(folder):
    [file] = folder.glob("*.jsonl")
    requests = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    return [request["body"]["data"] for request in requests if request["path"].endswith("/callback")]


async def test_requests_to_simcord_can_be_captured(sim, tmp_path):
    with capturing_requests(tmp_path):
        posted = await sim.slash(sim.ann, "help")
    [answer] = captured_answers(tmp_path)
    assert answer["embeds"][0]["title"] in posted.text


@pytest.mark.virtual_time
async def test_requests_to_the_offline_discord_can_be_captured(database_url, tmp_path):
    with capturing_requests(tmp_path):
        async with bot_on_the_wire(database_url) as wire:
            message = await wire.slash(ANN, "help")
    assert captured_answers(tmp_path) == [message.body]
