"""Code and habits that were formed on a release still find their names, and can use them as they did."""

import ast
import inspect
from importlib import import_module
from pkgutil import resolve_name

import pytest
from prometheus_client.metrics import MetricWrapperBase

from bot import metrics
from bot.cli import main
from bot.former_names import MOVED
from bot.settings import Settings
from tests.support.releases import FORMAT_2, FORMAT_10

INTERFACE = FORMAT_10.json("interface.json")
SUBCOMMAND = 1


def test_every_public_name_is_still_there(release):
    for name in release.json("public_names.json"):
        resolve_name(name)


def signatures(release):
    """Each public name that can be called, what it is today, and what the release recorded of it."""
    return [
        (name, resolve_name(name), was)
        for name, was in release.json("public_names.json").items()
        if was is not None
    ]


def test_format_2s_parameters_keep_their_order():
    for name, found, released in signatures(FORMAT_2):
        today = list(inspect.signature(found).parameters.values())
        assert [one.name for one in today[: len(released)]] == released, name
        assert all(one.default is not one.empty for one in today[len(released) :]), name


def calls_allowed_by(signature):
    """The fullest call by position, the fullest by keyword, and the shortest. Each value is its name."""
    [function] = ast.parse(f"def released{signature}: ...").body
    given = function.args
    fixed, either, keywords = (
        [one.arg for one in part] for part in (given.posonlyargs, given.args, given.kwonlyargs)
    )
    positional = fixed + either
    needed = [name for name, default in zip(keywords, given.kw_defaults, strict=True) if default is None]
    return [
        ([*positional, given.vararg.arg] if given.vararg else positional, keywords),
        (fixed, either + keywords),
        (positional[: len(positional) - len(given.defaults)], needed),
    ]


def test_every_call_that_format_10_took_binds_as_it_did():
    for name, found, released in signatures(FORMAT_10):
        assert inspect.iscoroutinefunction(found) == released.startswith("async "), name
        today = inspect.signature(found)
        for positional, keywords in calls_allowed_by(released.removeprefix("async ")):
            try:
                bound = today.bind(*positional, **{one: one for one in keywords})
            except TypeError as error:
                pytest.fail(f"{name}{released}: {error}")
            assert all(value in (key, (key,)) for key, value in bound.arguments.items()), name


def options_by_command(commands, parent=""):
    for command in commands:
        name, options = f"{parent}{command['name']}", command.get("options", [])
        if options and options[0]["type"] == SUBCOMMAND:
            yield from options_by_command(options, f"{name} ")
        else:
            yield name, {option["name"]: option for option in options}


async def test_every_slash_command_takes_what_it_took(wire):
    await wire.discord.until_connected()
    commands = dict(options_by_command(wire.discord.world.commands.values()))
    for command, released in INTERFACE["commands"].items():
        required = {name for name, option in commands[command].items() if option.get("required")}
        assert required <= {name for name, option in released.items() if option.get("required")}, command
        for name, was in released.items():
            option, where = commands[command][name], (command, name)
            assert option["type"] == was["type"], where
            assert option.get("autocomplete") or not was.get("autocomplete"), where
            assert set(was.get("choices", [])) <= {one["value"] for one in option.get("choices", [])}, where
            assert set(was.get("channel_types", [])) <= set(option.get("channel_types", [])), where
            if "min_value" in was:
                assert option["min_value"] <= was["min_value"], where
                assert option["max_value"] >= was["max_value"], where


def test_every_setting_is_still_there():
    assert set(INTERFACE["settings"]) <= {name.upper() for name in Settings.model_fields}


def test_every_metric_keeps_its_name_type_and_labels():
    today = {
        family.name: [family.type, *metric._labelnames]
        for metric in vars(metrics).values()
        if isinstance(metric, MetricWrapperBase)
        for family in metric.describe()
    }
    assert {name: today.get(name) for name in INTERFACE["metrics"]} == INTERFACE["metrics"]


def test_the_command_line_keeps_its_commands_and_options(capsys):
    for command, options in INTERFACE["command line"].items():
        with pytest.raises(SystemExit, match=r"^0$"):
            main([command, "--help"])
        assert set(options) <= set(capsys.readouterr().out.split()), command


def test_modules_that_have_moved_are_found_where_they_were():
    assert all(map(import_module, MOVED))
    assert resolve_name("bot.views.replay.film:film") is resolve_name("bot.views.pictures.film:film")
    assert resolve_name("bot.racing.stage:Stage") is resolve_name("bot.racing.messages:EventMessages")
