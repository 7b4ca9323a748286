import pickle

import pytest

from bot.lab.games import GAMES
from bot.lab.levels import Level
from bot.lab.trial import play, race_agent
from game.modes import MODES

CHASE = Level("chase", "cave", "A--------e\n----------\n----------\n----------\n--------xc")
"""The crab can close in by going left or up."""


def test_every_mode_can_be_played():
    assert GAMES.keys() == MODES.keys()


def test_what_a_player_sees_holds_nothing_of_the_enemies_future_choices():
    first_sights, first_steps = set(), set()
    for seed in range(8):
        seen = []
        play(CHASE.new_game(seed), lambda game, seen=seen: seen.append(game) or "wait")
        first_sights.add(pickle.dumps(seen[7]))  # all that can be reached from it, just before the crab steps
        first_steps.add(seen[8].rows)
    assert len(first_steps) == 2
    assert len(first_sights) == 1


@pytest.mark.parametrize("level", [CHASE, Level("maze", "maze", "..\n.."), Level("rink", "ice", "S.\n.T")])
def test_nothing_that_a_player_does_to_its_copy_changes_the_game(level):
    def meddle(game):
        game.step("right")
        game.step("down")
        if level.mode == "cave":
            for things in game.cave.enemies, game.cave.gem_cells, game.cave.dirt, game.cave.boulders:
                things.clear()
            game.cave.won = True
        return "wait"

    meddled, honest = level.new_game(1), level.new_game(1)
    play(meddled, meddle)
    play(honest, lambda _game: "wait")
    assert not meddled.won
    assert (meddled.turn, meddled.position, meddled.rows) == (honest.turn, honest.position, honest.rows)


def test_a_cave_is_shown_in_the_characters_of_its_file():
    rows = ("wwwww", "wAoxw", "wc.bw", "w-wew")
    assert Level("all", "cave", "\n".join(rows)).new_game(1).rows == rows


def test_our_agent_has_lost_where_it_would_start_again():
    level = Level("walled in", "cave", "A.wxe")
    assert play(level.new_game(1), race_agent(level, "hard", 1)).loss.startswith("gave up")
