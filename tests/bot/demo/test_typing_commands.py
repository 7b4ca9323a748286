import discord
import pytest
from discord import app_commands

from bot.demo.offline.world import Channel, Person, Role
from bot.demo.typing_commands import Mistyped, list_commands, parse
from tests.support.wire import until

ANN, RACES, FANS = Person(1, "Ann Lee"), Channel(2, 1), Role(3, "Fans")


def option(name, kind=3, *choices, **more):
    listed = [{"name": choice, "value": choice} for choice in choices]
    return {"name": name, "type": kind, "description": "", "choices": listed, **more}


REGISTERED = [
    option(
        "race", 1, options=[option("difficulty", 3, "easy", "hard"), option("mode", 3, "maze", "big maze")]
    ),
    option("race-admin", 1, options=[option("void", 1, options=[option("race", required=True)])]),
    option("stats", 1, options=[option("member", 6)]),
    option("cup", 1, options=[option("title"), option("rounds", 4, min_value=1, max_value=9)]),
    option("ping", 1, options=[option("loud", 5), option("in-channel", 7), option("role", 8)]),
]
COMMANDS = list(list_commands(REGISTERED, [ANN], [RACES], [FANS]))


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("/race", ("race", {})),
        (" /Race  HARD ", ("race", {"difficulty": "hard"})),
        ("/race big maze easy", ("race", {"mode": "big maze", "difficulty": "easy"})),
        ("/race hard mode: big maze", ("race", {"mode": "big maze", "difficulty": "hard"})),
        ("/race mode:big maze hard", ("race", {"mode": "big maze", "difficulty": "hard"})),
        ("/cup 3 Friday night", ("cup", {"rounds": 3, "title": "Friday night"})),
        ("/cup rounds:3 7", ("cup", {"rounds": 3, "title": "7"})),
        ("/ping @fans in-channel:#races false", ("ping", {"role": FANS, "in-channel": RACES, "loud": False})),
        ("/race-admin void 123", ("race-admin void", {"race": "123"})),
        ("/stats @ann lee", ("stats", {"member": ANN})),
    ],
)
def test_commands_as_people_type_them(line, meaning):
    assert parse(line, COMMANDS) == meaning


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("hello", "/race, /race-admin void, /stats"),
        ("/race tricky", "difficulty must be one of: easy, hard"),
        ("/race speed:9", "no option called speed"),
        ("/race easy maze maze", "no option left"),
        ("/race-admin void", "needs race"),
        ("/race mode:big mazes", "mode must be one of: maze, big maze"),
        ("/race mode:maze mode:maze", "mode is given twice"),
        ("/cup rounds:2.5", "rounds must be a whole number"),
        ("/cup rounds:0", "at least 1"),
        ("/cup title:Friday rounds:10", "at most 9"),
        ("/ping loud:maybe", "True, False"),
    ],
)
def test_mistakes_get_advice(line, advice):
    with pytest.raises(Mistyped, match=advice):
        parse(line, COMMANDS)


async def test_the_library_receives_each_option_as_its_registered_type(wire):
    received = []
    group = app_commands.Group(name="set", description="Set")
    inner = app_commands.Group(name="up", description="Up", parent=group)

    @inner.command()
    async def cup(
        _: discord.Interaction,
        rounds: int,
        pace: float,
        loud: bool,
        host: discord.Member,
        location: app_commands.AppCommandChannel,
        role: discord.Role,
        title: str,
    ):
        received.extend([rounds, pace, loud, host.display_name, location.id, role.name, title])

    wire.bot.tree.add_command(group)
    await wire.bot.tree.sync()
    location = wire.channels[0]
    commands = list(list_commands(wire.discord.world.commands.values(), [ANN], [location], [FANS]))
    name, values = parse("/set up cup 3 1.5 true @Ann Lee #races @Fans 42", commands)
    await wire.slash(ANN, name, **values)
    await until(lambda: received, within=5)
    assert received == [3, 1.5, True, "Ann Lee", location.id, "Fans", "42"]
