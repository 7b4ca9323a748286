import pickle
from dataclasses import replace

import pytest

from bot.lab.games import new_game
from bot.lab.trial import play, race_agent
from game.level import Level

CHASE = Level("cave", "A--------e\n----------\n----------\n----------\n--------xc", 1)
"""The crab can close in by going left or up."""


def test_what_a_player_sees_holds_nothing_of_the_enemies_future_choices():
    first_sights, first_steps = set(), set()
    for seed in range(8):
        seen = []
        play(new_game(replace(CHASE, seed=seed)), lambda game, seen=seen: seen.append(game) or "wait")
        first_sights.add(pickle.dumps(seen[7]))  # all that can be reached from it, just before the crab steps
        first_steps.add(seen[8].rows)
    assert len(first_steps) == 2
    assert len(first_sights) == 1


@pytest.mark.parametrize("level", [CHASE, Level("maze", "..\n..", 1), Level("ice", "S.\n.T", 1)])
def test_nothing_that_a_player_does_to_its_copy_changes_the_game(level):
    def meddle(game):
        game.step("right")
        game.step("down")
        if level.mode == "cave":
            for things in game.cave.enemies, game.cave.gem_cells, game.cave.dirt, game.cave.boulders:
                things.clear()
            game.cave.won = True
        return "wait"

    meddled, honest = new_game(level), new_game(level)
    play(meddled, meddle)
    play(honest, lambda _game: "wait")
    assert not meddled.won
    assert (meddled.turn, meddled.position, meddled.rows) == (honest.turn, honest.position, honest.rows)


def test_a_cave_is_shown_in_the_characters_of_its_file():
    rows = ("wwwww", "wAoxw", "wc.bw", "w-wew")
    assert new_game(Level("cave", "\n".join(rows), 1)).rows == rows


def test_our_agent_has_lost_where_it_would_start_again():
    level = Level("cave", "A.wxe", 1)
    assert play(new_game(level), race_agent(level, "hard")).loss.startswith("gave up")


@pytest.mark.parametrize(
    ("mode", "layout", "action", "why"),
    [
        ("ice", "#T##\n.S..\n....", "left", "row 2, column 1, with no way left to the treasure"),
        ("cave", "Axc-e", "right", "killed by a crab on turn 2; it stood in row 1, column 3, with 1 of 10"),
        ("cave", "Axe", "right", "row 1, column 3, with 1 of 10 gems and none left"),
        ("cave", "wow\nA-e", "wait", "with 0 of 10 gems and the way out blocked"),
    ],
)
def test_a_loss_says_why(mode, layout, action, why):
    assert why in play(new_game(Level(mode, layout, 1)), lambda _game: action).loss
