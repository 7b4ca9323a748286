from random import Random

import pytest

from game.grid import Direction
from game.hunt.agent import HuntAgent
from game.hunt.board import Board
from game.hunt.generator import generate_board
from game.hunt.match import Hunt, Pick
from game.hunt.players import THINKER
from game.hunt.position import Find

LEFT, UP, RIGHT, DOWN = Direction


def played(layout, log=""):
    return Hunt.replay(Board.parse(layout), log)


def test_gold_goes_to_whoever_reaches_it():
    [turn] = played("0o.x1.T", "RL").turns
    assert turn.finds == (Find((0, 3), 3, (1,)), Find((0, 1), 1, (0,)))
    assert turn.after.scores == {0: 1, 1: 3}
    assert turn.after.gold == {(0, 6): 5}


@pytest.mark.parametrize(("piece", "each"), [("o", 1), ("x", 2), ("T", 3)])
def test_a_shared_piece_is_rounded_up(piece, each):
    [turn] = played(f"0{piece}1x", "RL").turns
    assert turn.finds[0].share == each
    assert turn.after.scores == {0: each, 1: each}
    assert turn.after.places == {0: 1, 1: 1}


def test_gold_comes_back_once_only_coins_are_left_but_not_underfoot():
    turns = played("0oxxo.1", "R. R. R.").turns
    assert [turn.returned for turn in turns] == [(), (), ((0, 1), (0, 2))]
    assert turns[-1].after.gold == {(0, 1): 1, (0, 2): 3, (0, 4): 1}


def test_no_gold_comes_back_after_the_last_turn():
    hunt = played("0ox.1", ".. " * 18 + "R. R.")
    assert hunt.over
    assert hunt.position.gold == {}
    assert hunt.pick(0, LEFT, 21) is Pick.NOT_PLAYING


def test_drawing_level_does_not_take_a_place():
    layout = "0.oo.T\n1o....\n2.....\n3....."
    assert played(layout, "RR.. R...").position.places == {1: 1, 0: 2, 2: 3, 3: 3}
    assert played(layout, "RR.. R... R...").position.leaders() == [0]


def test_picks_move_nobody_until_the_turn_ends_and_the_latest_stands():
    hunt = played(".0.1.T")
    hunt.pick(0, LEFT, 1)
    hunt.pick(0, RIGHT, 1)
    assert (hunt.picked, hunt.waiting_for, hunt.ready) == ({0}, {1}, False)
    assert hunt.position.cells == {0: (0, 1), 1: (0, 3)}
    hunt.pick(1, LEFT, 1)
    assert hunt.ready
    assert hunt.end_turn().after.cells == {0: (0, 2), 1: (0, 2)}


def test_a_tap_meant_for_the_last_turn_does_not_play_in_the_next():
    hunt = played("0..1T", "R.")
    assert hunt.pick(0, RIGHT, 1) is Pick.WRONG_TURN
    assert hunt.end_turn().stayed == [0, 1]


def test_a_pick_into_a_wall_is_refused_and_costs_nothing():
    hunt = played("0..1T")
    assert hunt.pick(0, UP, 1) is Pick.WALL
    assert 0 in hunt.waiting_for
    assert hunt.pick(0, RIGHT, 1) is Pick.TAKEN
    hunt.pick(0, UP, 1)
    assert hunt.end_turn().moves == {0: RIGHT}


def test_someone_who_misses_two_turns_is_not_waited_for_until_they_tap():
    assert played("0...1T", "R.").waiting_for == {0, 1}
    hunt = played("0...1T", "R. R.")
    hunt.pick(0, LEFT, 3)
    assert (hunt.away, hunt.ready) == ({1}, True)
    hunt.pick(1, LEFT, 2)
    assert (hunt.away, hunt.ready) == (set(), False)


def test_with_everyone_away_the_turn_runs_its_time():
    assert not played("0.1T", ".. ..").ready


def test_someone_who_leaves_loses_their_pick_and_their_place():
    hunt = played("0xo1.2T", "R..")
    hunt.pick(0, RIGHT, 2)
    hunt.leave(0)
    assert hunt.picked == set()
    assert hunt.position.places == {1: 1, 2: 1}
    assert hunt.pick(0, RIGHT, 2) is Pick.NOT_PLAYING
    assert hunt.end_turn().after.scores == {0: 3, 1: 0, 2: 0}
    hunt.leave(1)
    hunt.leave(2)
    assert hunt.over
    assert hunt.position.places == {2: 1}
    assert hunt.log == "R.. -0 ... -1"


def test_nobody_picks_for_the_agent_or_waits_for_it():
    board = Board.parse(".0.1T")
    hunt = Hunt(board, HuntAgent(board, "hard", 1))
    assert hunt.pick(0, LEFT, 1) is Pick.NOT_PLAYING
    assert hunt.waiting_for == {1}


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(4))
def test_the_log_replays_the_hunt_and_the_agents_reasons(seed, difficulty):
    board = generate_board(seed, [0, 2, 3, 8])
    hunt = Hunt(board, HuntAgent(board, difficulty, seed))
    rng = Random(seed)
    while not hunt.over:
        hunt.let_agent_think()
        if hunt.turn_number in (3, 9):
            hunt.leave(min(hunt.position.cells.keys() - {0}))
        for seat in sorted(hunt.position.cells.keys() - {0}):
            if rng.random() < 0.8:
                hunt.pick(seat, THINKER.pick(hunt.position, seat, rng), hunt.turn_number)
        hunt.end_turn()
    replay = played(str(board), hunt.log)
    assert replay.turns == hunt.turns
    agent = HuntAgent(replay.position.board, difficulty, seed)
    for turn in reversed(replay.turns):
        assert agent.decide(turn.before).way == turn.moves.get(0)


@pytest.mark.parametrize("log", ["U..", "R", "R...", "R?.", "-5", "-0 -0", "-0 R.."])
def test_a_log_of_another_hunt_is_refused(log):
    with pytest.raises(ValueError, match="cannot be played"):
        played("0.1.2T", log)
