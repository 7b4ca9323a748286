"""The cave agent: a deliberative layer chooses where to go, and a reactive one gets it there alive."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from game.cave import reflexes, traps
from game.cave.bits import BitGrid
from game.cave.planner import SIDEWAYS, plan_route, walking_distances
from game.cave.thought import Cause, Thought, Veto
from game.cave.tour import first_leg
from game.cave.world import ACTIONS, ENEMY_PERIOD, MOVES, Cave
from game.cave.zones import ScoredZone, rank_zones, zone_scores
from game.course import WAIT
from game.difficulty import DEFAULT_DIFFICULTY, DIFFICULTY_SETTINGS
from game.grid import Cell, manhattan
from game.ladder import dials_of

REFLEX_HORIZON, LOOK_AHEAD_HORIZON = 2, 6
"""Turns over which an action must leave a way to survive."""
GEMS_IN_TOUR = 30
ZONE_WEIGHT = 0.01
"""Turns added to a gem in a tour for each point by which its zone trails the best."""
REPLANS_PER_TURN = 5
SPARE_TURNS = 12
"""How much longer than planned a goal may take before the agent gives it up."""
EVASIONS = {Cause.CRAB: "evading a crab", Cause.BUTTERFLY: "evading a butterfly"}


@dataclass(frozen=True, slots=True)
class Faculties:
    """The parts of the agent, which the benchmark switches off one at a time."""

    zones: bool = True
    reflexes: bool = True
    look_ahead: bool = True


@dataclass(slots=True)
class _Errand:
    goal: Cell
    gems: int
    """Those held when it was chosen."""
    give_up_on: int
    avoid: set[Cell] = field(default_factory=set)


class CaveAgent:
    def __init__(
        self,
        difficulty: str = DEFAULT_DIFFICULTY,
        *,
        rng: Random | None = None,
        faculties: Faculties | None = None,
    ) -> None:
        self.settings = dials_of(difficulty)
        past_medium = 1 - self.settings.mistake_rate / DIFFICULTY_SETTINGS["medium"].mistake_rate
        self._faculties = faculties or Faculties(look_ahead=past_medium > 0)
        self._foresight = 1 if faculties else past_medium
        """The share of goals for which it looks ahead. All at once, that would leave a gap in the ladder."""
        self._horizon = LOOK_AHEAD_HORIZON if self._faculties.look_ahead else REFLEX_HORIZON
        self._rng = rng or Random()
        self._forget()

    def _forget(self) -> None:
        self.plan: list[str] = []
        """The moves, digs and waits still to come."""
        self.note = "ready"
        """What it is doing, in words."""
        self.turns_lost = 0
        """Turns of this game on which it had no plan at all."""
        self.thought = Thought()
        """What lay behind its latest action."""
        self._zones: list[ScoredZone] = []
        self._vetoes: list[Veto] = []
        self._errand: _Errand | None = None
        self._given_up: set[Cell] = set()
        self._expected_at: Cell | None = None
        self._manoeuvre = ""
        self._looks_ahead = False

    def act(self, cave: Cave) -> str:
        if cave.turn == 0:
            self._forget()
        if cave.over:
            return WAIT
        enemies_stepped = cave.turn % ENEMY_PERIOD == 0 and not self._manoeuvre
        if cave.position != self._expected_at or enemies_stepped:
            self.plan = []
        self._vetoes = []
        if slip := self._slip(cave):
            self.thought = self._think(cave, self.plan)
            return slip
        action = self._decide(cave)
        self._expected_at = reflexes.rehearse(cave, [action]).position
        self.thought = self._think(cave, [action, *self.plan])
        return action

    def _think(self, cave: Cave, actions: list[str]) -> Thought:
        path = [cave.position]
        for action in actions:
            if action in MOVES:
                path.append(MOVES[action].of(path[-1]))
        zones = zone_scores(cave, self._zones if cave.gems < cave.gems_needed else [])
        goal = self._errand.goal if self._errand else None
        return Thought(zones, goal, tuple(path[1:]), tuple(self._vetoes))

    def _slip(self, cave: Cave) -> str | None:
        """A hesitation or a wrong turn. The reflexes do not check a hesitation, so it can be fatal."""
        if self._rng.random() < self.settings.hesitate_rate:
            self.note, action = "hesitating", WAIT
        elif self._rng.random() < self.settings.mistake_rate:
            open_ways = [move for move, way in MOVES.items() if cave.is_open(way.of(cave.position))]
            self.note, action = "wandering", self._try_anything(cave, open_ways or [WAIT])
        else:
            return None
        if self._errand:
            self._errand.give_up_on += 2
        return action

    def _decide(self, cave: Cave) -> str:
        for _ in range(REPLANS_PER_TURN):
            if not (errand := self._deliberate(cave)):
                break
            if not self._faculties.reflexes:
                return self.plan.pop(0)
            if action := self._react(cave, errand):
                return action
        self.note = "looking for a way"
        self.turns_lost += 1
        return self._try_anything(cave, ACTIONS)

    def _try_anything(self, cave: Cave, actions: Sequence[str]) -> str:
        """A random action that is not about to be fatal. Chance breaks a deadlock that planning cannot."""
        shuffled = self._rng.sample(actions, len(actions))
        if not self._faculties.reflexes:
            return shuffled[0]
        safe = (action for action in shuffled if not reflexes.danger_in(cave, action, self._horizon))
        return next(safe, None) or reflexes.escape(cave, cave.exit, self._horizon)

    # The deliberative layer

    def _deliberate(self, cave: Cave) -> _Errand | None:
        """Leaves a plan for the errand that it returns."""
        errand = self._errand
        if errand and (errand.gems != cave.gems or errand.goal not in cave.gem_cells | {cave.exit}):
            errand, self.plan = None, []
            self._given_up.clear()
        if errand and cave.turn >= errand.give_up_on:
            self._given_up.add(errand.goal)
            errand, self.plan = None, []
        if not errand and self._faculties.look_ahead:
            self._looks_ahead = self._foresight == 1 or self._rng.random() < self._foresight
        if not self.plan:
            errand = self._look_ahead(cave, errand) or self._keep_going(cave, errand) or self._choose(cave)
        self._errand = errand
        return errand

    def _look_ahead(self, cave: Cave, errand: _Errand | None) -> _Errand | None:
        if not self._looks_ahead or (errand and errand.avoid):
            return None
        behind, weight = self._gems_by_zone(cave), ZONE_WEIGHT * self._faculties.zones
        nearest = sorted(behind, key=lambda gem: manhattan(cave.position, gem))[:GEMS_IN_TOUR]
        surcharges = {gem: weight * behind[gem] for gem in nearest}
        if not (leg := first_leg(cave, surcharges, errand.goal if errand else None)):
            return None
        self.plan, self._manoeuvre = leg.actions, ""
        # Changing its mind does not restart the clock, or it could do so for ever.
        give_up_on = errand.give_up_on if errand else cave.turn + len(self.plan) + SPARE_TURNS
        return _Errand(leg.goal, cave.gems, give_up_on)

    def _keep_going(self, cave: Cave, errand: _Errand | None) -> _Errand | None:
        if errand and not self._plan(cave, errand.goal, errand.avoid):
            self._given_up.add(errand.goal)
            return None
        return errand

    def _choose(self, cave: Cave) -> _Errand | None:
        """The first goal with a plan: the best zone's gems, nearest first, then the next zone's."""
        occupied = [enemy.cell for enemy in cave.enemies]
        goals = list(self._gems_by_zone(cave, occupied)) if cave.gems < cave.gems_needed else [cave.exit]
        if not self._faculties.zones:
            distances = walking_distances(cave, cave.position)
            goals.sort(key=lambda goal: distances.get(goal, 0))
        grid = BitGrid(cave)
        within_the_walls = sum(grid.rings(grid.bit(cave.position), grid.ground))
        for goal in (goal for goal in goals if grid.bit(goal) & within_the_walls):
            if goal not in self._given_up and self._plan(cave, goal, set()):
                return _Errand(goal, cave.gems, cave.turn + len(self.plan) + SPARE_TURNS)
            self._given_up.add(goal)
        self._given_up.clear()  # the cave may have changed by next turn
        return None

    def _gems_by_zone(self, cave: Cave, passed_over: Sequence[Cell] = ()) -> dict[Cell, float]:
        """Each with the points by which its zone trails the best."""
        zones = self._zones = rank_zones(cave, passed_over)
        gems = {gem: zones[0].score - zone.score for zone in zones for gem in zone.gems}
        return {gem: behind for gem, behind in gems.items() if gem not in self._given_up}

    def _plan(self, cave: Cave, goal: Cell, avoid: set[Cell]) -> bool:
        self.plan, self._manoeuvre = plan_route(cave, goal, avoid) or [], ""
        if self.plan and self._faculties.reflexes and traps.is_bait(cave, goal, self.plan):
            self._vetoes.append(Veto(self.plan[-1], goal, Cause.TRAP))
            self.plan = []
        return bool(self.plan)

    # The reactive layer

    def _react(self, cave: Cave, errand: _Errand) -> str | None:
        """The planned action or one that overrides it; None after changing the plan or asking for another."""
        action = self.plan[0]
        ahead = MOVES[action].of(cave.position) if action in MOVES else cave.position
        if action in MOVES and not self._manoeuvre:
            if reflexes.falling_boulder_at(cave, ahead):
                self._vetoes.append(Veto(action, ahead, Cause.FALLING_BOULDER))
                if action == reflexes.UP:  # it cannot fall past an agent that waits underneath
                    errand.avoid.add(ahead)
                    self.plan = []
                    return None
                if self._plan(cave, errand.goal, errand.avoid) and self.plan[0] != action:
                    return None
                return self._override(cave, errand, "waiting for a boulder", WAIT)
            if ahead in cave.boulders or (
                cave.is_under_boulder(ahead) and ahead not in cave.gem_cells & {errand.goal}
            ):
                self._vetoes.append(Veto(action, ahead, Cause.BLOCKED))
                errand.avoid.add(ahead)
                manoeuvre = reflexes.pass_boulder(cave, MOVES[action]) if action in SIDEWAYS else None
                self.plan, self._manoeuvre = (manoeuvre.actions, manoeuvre.note) if manoeuvre else ([], "")
                return None
        if cause := self._objection(cave, action):
            self._vetoes.append(Veto(action, ahead, cause))
            self.plan = []
            if ahead != errand.goal and ahead not in errand.avoid:
                errand.avoid.add(ahead)
                return None
            if errand.goal != cave.exit and not self._looks_ahead:
                errand.give_up_on = cave.turn  # another gem is quicker than waiting for this one
                return None
            return self._override(cave, errand, EVASIONS.get(cause, "dodging a boulder"))
        self.note = _awaited(cave) if action == WAIT else self._manoeuvre or _heading(cave, errand.goal)
        return self.plan.pop(0)

    def _override(self, cave: Cave, errand: _Errand, note: str, wanted: str | None = None) -> str:
        self.note, self.plan = note, []
        options = [wanted] if wanted else []
        options += reflexes.by_ground_lost(cave, errand.goal)
        safe = (action for action in options if not self._objection(cave, action))
        return next(safe, None) or reflexes.escape(cave, errand.goal, self._horizon)

    def _objection(self, cave: Cave, action: str) -> Cause | None:
        if danger := reflexes.danger_in(cave, action, self._horizon):
            return Cause(danger)
        if self._looks_ahead:  # it has checked the whole leg
            return None
        return Cause.TRAP if traps.shuts_it_in(cave, action) else None


def _heading(cave: Cave, goal: Cell) -> str:
    if goal == cave.exit:
        return "heading for the exit"
    rows, columns = goal[0] - cave.position[0], goal[1] - cave.position[1]
    vertical = ["north" if rows < 0 else "south"] if 2 * abs(rows) >= abs(columns) else []
    horizontal = ["west" if columns < 0 else "east"] if 2 * abs(columns) >= abs(rows) else []
    return f"heading {'-'.join(vertical + horizontal)}"


def _awaited(cave: Cave) -> str:
    return f"waiting for {'a boulder' if any(cave.boulders.values()) else 'an enemy to move'}"
