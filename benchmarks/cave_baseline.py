"""The cave agent's baseline, which also stands in for a person: always go to the nearest safe gem."""

from game.cave import reflexes
from game.cave.forecast import ends_in_a_trap
from game.cave.world import MOVES

HORIZON = 2


class NearestSafeGem:
    """It has the agent's own checks for death and traps, so the two differ in planning alone."""

    def act(self, cave):
        for route in self._routes(cave):
            if not reflexes.danger_in(cave, route[0], HORIZON) and not ends_in_a_trap(cave, route):
                return route[0]
        return reflexes.escape(cave, cave.exit, HORIZON)

    def _routes(self, cave):
        """To each goal, nearest first."""
        goals = {cave.exit} if cave.gems >= cave.gems_needed else cave.gem_cells
        unsafe = {enemy.cell for enemy in cave.enemies}
        routes, queue = {cave.position: []}, [cave.position]
        for cell in queue:
            for move, way in MOVES.items():
                onward = way.of(cell)
                if onward in routes or onward in unsafe or not cave.is_open(onward):
                    continue
                routes[onward] = [*routes[cell], move]
                if onward in goals:
                    yield routes[onward]
                if not cave.is_under_boulder(onward):
                    queue.append(onward)
