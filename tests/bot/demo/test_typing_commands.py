import pytest

from bot.demo.offline.world import Person
from bot.demo.typing_commands import Mistyped, list_commands, parse

ANN = Person(1, "Ann Lee")


def option(name, kind=3, *choices, **more):
    listed = [{"name": choice, "value": choice} for choice in choices]
    return {"name": name, "type": kind, "description": "", "choices": listed, **more}


REGISTERED = [
    option(
        "race", 1, options=[option("difficulty", 3, "easy", "hard"), option("mode", 3, "maze", "big maze")]
    ),
    option("race-admin", 1, options=[option("void", 1, options=[option("race", required=True)])]),
    option("stats", 1, options=[option("member", 6)]),
]
COMMANDS = list(list_commands(REGISTERED, [ANN]))


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("/race", ("race", {})),
        (" /Race  HARD ", ("race", {"difficulty": "hard"})),
        ("/race big maze easy", ("race", {"mode": "big maze", "difficulty": "easy"})),
        ("/race hard mode: big maze", ("race", {"mode": "big maze", "difficulty": "hard"})),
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
    ],
)
def test_mistakes_get_advice(line, advice):
    with pytest.raises(Mistyped, match=advice):
        parse(line, COMMANDS)
