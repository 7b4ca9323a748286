from random import Random

from game import Cave, CaveAgent
from game.cave.agent import Faculties
from game.cave.generator import draft_cave
from game.cave.thought import Cause, Veto
from game.cave.zones import zone_of


def first_thought(level, gems=0):
    agent = CaveAgent("hard", rng=Random(0), faculties=Faculties(look_ahead=False))
    agent.act(Cave.parse(level, gems_needed=gems))
    return agent.thought


def test_it_shows_its_goal_its_path_and_the_zones_that_offer_gems():
    thought = first_thought("A..x.e\n......", gems=1)
    assert thought.goal == (0, 3)
    assert thought.path == ((0, 1), (0, 2), (0, 3))
    assert [zone.score is not None for zone in thought.zones] == [False, True, False, False, False, False]
    assert thought.vetoes == ()


def test_the_zones_shown_are_the_zones_scored():
    level = draft_cave(Random(1))
    cave = Cave.parse(level)
    shown = [
        {zone_of(cave, (row, column)) for row in zone.rows for column in zone.columns}
        for zone in first_thought(level, gems=10).zones
    ]
    assert shown == [{(row, column)} for row in range(2) for column in range(3)]


def test_each_veto_has_its_cause():
    assert first_thought("Ace\n...").vetoes[0] == Veto("right", (0, 1), Cause.CRAB)
    assert first_thought("Aoe\n..w").vetoes == (Veto("right", (0, 1), Cause.BLOCKED),)


def test_a_gem_that_would_cost_it_the_exit_is_vetoed_as_a_trap():
    thought = first_thought(".o...\nAx..x\n.e...", gems=1)
    assert thought.vetoes == (Veto("right", (1, 1), Cause.TRAP),)
    assert thought.goal == (1, 4)
