from collections import Counter

import pytest

from benchmarks.hunt import play, win_rate
from game.difficulty import DIFFICULTY_SETTINGS
from game.hunt.agent import HuntAgent, Reason
from game.hunt.board import Board
from game.hunt.generator import generate_board
from game.hunt.players import NEWCOMER, THINKER, SimulatedPlayer, greedy
from game.hunt.position import Position


def first_decision(board, difficulty, seed=1):
    return HuntAgent(board, difficulty, seed).decide(Position.opening(board))


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_it_errs_and_hesitates_as_often_as_in_a_maze(difficulty):
    dials = DIFFICULTY_SETTINGS[difficulty]
    board = Board.parse("o0.x.1")
    reasons = Counter(first_decision(board, difficulty, seed).reason for seed in range(2000))
    moved = 2000 - reasons[Reason.HESITATED]
    assert reasons[Reason.HESITATED] / 2000 == pytest.approx(dials.hesitate_rate, abs=0.025)
    assert reasons[Reason.WANDERED] / moved == pytest.approx(dials.mistake_rate, abs=0.03)


def test_hard_leaves_a_chest_that_a_rival_reaches_first():
    decision = first_decision(Board.parse("xx..0..T1"), "hard")
    assert decision.way == "left"
    ratings = {option.piece: option.rating for option in decision.options}
    assert ratings[decision.goals[0]] > ratings[0, 7]


def test_with_no_gold_it_wanders():
    assert first_decision(Board.parse("0.1"), "hard").reason is Reason.WANDERED


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_its_reasons_agree_with_its_move(difficulty):
    board = generate_board(5, range(9))
    agent = HuntAgent(board, difficulty, 5)
    turns = play(board, [THINKER] * 8, 5, difficulty).turns
    reasoned = [turn for turn in turns if agent.decide(turn.before).goals]
    assert len(reasoned) >= 5
    for turn in reasoned:
        decision = agent.decide(turn.before)
        assert decision.path[:2] == (turn.before.cells[0], turn.after.cells[0])
        assert decision.path[-1] == decision.goals[-1]
        assert decision.options[0].piece == decision.goals[0]
        assert decision.options[0].rating == max(option.rating for option in decision.options)


@pytest.mark.parametrize(
    ("difficulty", "moves"), [("medium", "DRLUURRUULRRDDRDDRRU"), ("hard", "DRRUUUULRRDRDDDRDRUU")]
)
def test_a_seed_gives_the_same_game_on_any_machine(difficulty, moves):
    hunt = play(generate_board(7, range(2)), [THINKER], 7, difficulty)
    assert "".join(word[0] for word in hunt.log.split()) == moves


def test_hard_beats_greed_and_a_newcomer_beats_easy():
    assert win_rate(0, [SimulatedPlayer(greedy)], range(20), "hard") >= 0.7
    assert win_rate(1, [NEWCOMER], range(40), "easy") >= 0.7
