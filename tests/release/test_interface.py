"""The commands, settings, metrics and flags of a release still work as they did."""

import pytest
from prometheus_client.metrics import MetricWrapperBase

from bot import metrics
from bot.cli import main
from bot.settings import Settings
from tests.support.releases import FORMAT_10, FORMAT_18

SUBCOMMAND = 1


@pytest.fixture(params=[FORMAT_10, FORMAT_18], ids=str)
def interface(request):
    return request.param.json("interface.json")


def options_by_command(commands, parent=""):
    for command in commands:
        name, options = f"{parent}{command['name']}", command.get("options", [])
        if options and options[0]["type"] == SUBCOMMAND:
            yield from options_by_command(options, f"{name} ")
        else:
            yield name, {option["name"]: option for option in options}


async def test_every_slash_command_takes_what_it_took(wire, interface):
    await wire.discord.until_connected()
    commands = dict(options_by_command(wire.discord.world.commands.values()))
    for command, released in interface["commands"].items():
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


def test_every_setting_is_still_there(interface):
    assert set(interface["settings"]) <= {name.upper() for name in Settings.model_fields}


def test_every_metric_keeps_its_name_type_and_labels(interface):
    today = {
        family.name: [family.type, *metric._labelnames]
        for metric in vars(metrics).values()
        if isinstance(metric, MetricWrapperBase)
        for family in metric.describe()
    }
    assert {name: today.get(name) for name in interface["metrics"]} == interface["metrics"]


def test_the_command_line_keeps_its_commands_and_options(capsys, interface):
    for command, options in interface["command line"].items():
        with pytest.raises(SystemExit, match=r"^0$"):
            main([command, "--help"])
        assert set(options) <= set(capsys.readouterr().out.split()), command
