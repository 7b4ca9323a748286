"""The rules. Standard library only; time and randomness are passed in."""

from game.cave.agent import CaveAgent
from game.cave.world import Cave
from game.maze.agent import CompetitiveAgent
from game.maze.layout import Maze

__all__ = ["Cave", "CaveAgent", "CompetitiveAgent", "Maze"]
