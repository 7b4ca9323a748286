"""The rules. Standard library only; time and randomness are passed in."""

from game.cave.agent import CaveAgent
from game.cave.world import Cave
from game.difficulty import DIFFICULTY_SETTINGS
from game.maze.agent import CompetitiveAgent
from game.maze.layout import Maze

__all__ = ["DIFFICULTY_SETTINGS", "Cave", "CaveAgent", "CompetitiveAgent", "Maze"]
