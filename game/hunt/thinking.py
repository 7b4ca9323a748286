"""The agent's decision from plain values, so that another process can work it out."""

from functools import lru_cache

from game.hunt.agent import Decision, HuntAgent
from game.hunt.board import Board
from game.hunt.match import Hunt


def decide_after(layout: str, difficulty: str, seed: int, log: str) -> Decision:
    """Decide the turn that follows a log."""
    board, agent = _board_and_agent(layout, difficulty, seed)
    return agent.decide(Hunt.replay(board, log).position)


@lru_cache(maxsize=128)
def _board_and_agent(layout: str, difficulty: str, seed: int) -> tuple[Board, HuntAgent]:
    """Keep them for a hunt's next turn, as they remember the ways across the board."""
    board = Board.parse(layout)
    return board, HuntAgent(board, difficulty, seed)
