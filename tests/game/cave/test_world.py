import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Cave
from game.cave.world import ACTIONS
from game.faults import LayoutError

# Levels written for this project, each with the outcome observed in GVGAI's engine.
SCENARIOS = json.loads(Path(__file__).with_name("scenarios.json").read_text())
OPEN_FIELD = "A....o...\n..x......\n......-c.\n..b.....e"


def state(cave):
    return cave.position, cave.score, cave.enemies, cave.boulders, cave.dirt, cave.gem_cells


def played(level, *actions, **options):
    cave = Cave.parse(level, **options)
    for action in actions:
        cave.step(action)
    return cave


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
def test_scenario(scenario):
    cave = played("\n".join(scenario["level"]), *scenario["actions"], gems_needed=9)
    expected = scenario["expected"]
    assert expected | {"boulders": sorted(expected["boulders"])} == {
        "alive": cave.alive,
        "won": cave.won,
        "gems": cave.gems,
        "score": cave.score,
        "position": list(cave.position),
        "gems_on_board": len(cave.gem_cells),
        "enemies_left": len(cave.enemies),
        "boulders": sorted(map(list, cave.boulders)),
    }


def test_a_boulder_drops_the_turn_after_its_support_goes_then_every_fourth():
    cave, rows = Cave.parse("wo\nA.\nw-\nw-\new"), []
    for action in ["dig right", *["wait"] * 10]:
        cave.step(action)
        rows += [row for row, _ in cave.boulders]
    assert rows == [0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3]


def test_enemies_step_every_eighth_turn():
    cave, columns = Cave.parse("eA----b"), []
    for _ in range(17):
        cave.step("wait")
        columns.append(cave.enemies[0].cell[1])
    assert columns == [6] * 7 + [5] * 8 + [4] * 2
    assert cave.turns_until_enemies_step == 7


def test_enemies_choose_at_random_among_the_closer_directions():
    cells = {played("A-e\n---\n--b", *["wait"] * 8, seed=seed).enemies[0].cell for seed in range(20)}
    assert cells == {(1, 2), (2, 1)}


def test_an_enemy_digs_under_a_boulder_from_below_without_entering():
    cave = played("Ae\now\n.w\ncw", *["wait"] * 8)
    assert (cave.enemies[0].cell, cave.gem_cells) == ((3, 0), {(2, 0)})


def test_a_crab_and_a_butterfly_become_a_gem():
    cave = played("Awcb\newww", *["wait"] * 8)
    assert (cave.enemies, cave.gem_cells, cave.score) == ([], {(0, 2)}, 1)


def test_walking_into_an_enemy_kills_and_ends_the_game():
    cave = played("Ace", "right", "right")
    assert (cave.alive, cave.killed_by, cave.position, cave.score) == (False, "crab", (0, 1), -1)


def test_the_game_stops_at_300_turns():
    cave = played("Ae", *["wait"] * 300, "right", gems_needed=0)
    assert (cave.alive, cave.won, cave.over, cave.turn) == (True, False, True, 300)


@given(st.integers(0, 99), st.lists(st.sampled_from(ACTIONS), min_size=20, max_size=60))
def test_the_same_seed_and_actions_give_the_same_game_however_much_is_imagined(seed, actions):
    thinker = Cave.parse(OPEN_FIELD, seed=seed)
    for action in actions:
        thinker.imagine().step(action)
        thinker.step(action)
    assert state(thinker) == state(played(OPEN_FIELD, *actions, seed=seed))


def test_a_level_as_people_save_it_reads_the_same():
    assert state(Cave.parse("\ufeff\r\n" + OPEN_FIELD.replace("\n", " \r\n") + "\r\n\r\n")) == state(
        played(OPEN_FIELD)
    )


@pytest.mark.parametrize(
    ("level", "complaint"),
    [
        ("\nA.e\n..", "Line 3 has 2 columns"),
        ("A.e\n.Z.", "Line 2, column 2: unknown character 'Z'"),
        ("..e", "no player"),
        ("A..", "no exit"),
        ("A.e\n..A", "Row 2 of the level, column 3: a second player"),
        ("Ae" + "." * 99, "Line 1 has 101 columns"),
        ("A\ne" + "\n." * 99, "Line 101 is past the limit"),
    ],
)
def test_a_bad_level_names_the_place(level, complaint):
    with pytest.raises(LayoutError, match=complaint):
        Cave.parse(level)


def test_an_unknown_action_is_refused():
    with pytest.raises(ValueError, match="'jump'"):
        played("Ae", "jump")
