"""Turns the agent's actions into the engine's keys, and overrules those that the guard finds unsafe."""

from random import Random

from benchmarks.gvgai.guard import BEST, Guard, keys_for
from game import CaveAgent
from game.cave.world import ENEMY_PERIOD, MOVES, TURN_LIMIT
from game.course import WAIT
from game.grid import manhattan

TURNS_IN_A_LAP = TURN_LIMIT - 2 * ENEMY_PERIOD - TURN_LIMIT % ENEMY_PERIOD
"""The engine's game is longer than ours, so the agent's clock starts again before it foresees the end."""


class Adapter:
    def __init__(self, seed, guarded=True):
        self._agent, self._guarded = CaveAgent("hard", rng=Random(seed)), guarded
        self._turned_for = None
        self.actions = self.overruled = 0

    def key(self, scene):
        wanted = self._turned_for or self._ask(scene)
        action = self._checked(scene, wanted) if self._guarded else wanted
        self.overruled += action != wanted
        key, *rest = keys_for(action, scene.facing)
        self._turned_for = action if rest else None
        return key

    def _ask(self, scene):
        cave = scene.as_cave(self.actions % TURNS_IN_A_LAP)
        self.actions += 1
        return self._agent.act(cave)

    def _checked(self, scene, wanted):
        """The agent's action unless another is safer, and then the safest that heads most for its goal."""
        guard = Guard(scene)
        outlooks = {wanted: guard.outlook(wanted)}
        if outlooks[wanted] == BEST:
            return wanted
        goal = self._agent.thought.goal or scene.exit
        ends = {WAIT: scene.position} | {move: way.of(scene.position) for move, way in MOVES.items()}
        for action in sorted(ends, key=lambda action: manhattan(ends[action], goal)):
            if action != wanted and ends[action] not in scene.walls:
                outlooks[action] = guard.outlook(action)
        return max(outlooks, key=outlooks.get)
