"""The rules. Standard library only; time and randomness are passed in."""

from game.difficulty import DIFFICULTY_SETTINGS
from game.maze.agent import CompetitiveAgent
from game.maze.layout import Maze

__all__ = ["DIFFICULTY_SETTINGS", "CompetitiveAgent", "Maze"]
