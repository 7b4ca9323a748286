import dataclasses
import math
import random
import statistics

import pytest

from game import CompetitiveAgent, Maze
from game.difficulty import DIFFICULTY_SETTINGS

TREE = "..#....#\n#.#.##..\n#...#.#.\n##.##...\n...#..##\n.###.#.#\n...#...#\n#.####.."
LOOPS = "....#...\n.##...#.\n.#..#.#.\n...##...\n#.#...##\n..#.#...\n.##.#.#.\n....#.#."


def agent_on(text, difficulty="hard", **options):
    return CompetitiveAgent(Maze.parse(text), difficulty, rng=random.Random(1), **options)


# Figures from 30,000 runs of the JavaScript agent that this one must match.
@pytest.mark.parametrize(
    ("text", "difficulty", "mean_ticks", "sd_ticks", "mean_steps"),
    [
        (TREE, "easy", 32.17, 4.4, 25.72),
        (TREE, "medium", 26.73, 1.98, 24.6),
        (TREE, "hard", 24, 0, 24),
        (LOOPS, "easy", 23.27, 6.54, 18.6),
        (LOOPS, "medium", 16.65, 2.38, 15.33),
        (LOOPS, "hard", 14, 0, 14),
    ],
)
def test_matches_the_reference_agent(text, difficulty, mean_ticks, sd_ticks, mean_steps):
    agent, runs, ticks, steps = agent_on(text, difficulty), 2000, [], []
    for _ in range(runs):
        agent.configure()
        ticks.append(next(tick for tick in range(1, 1000) if agent.move().reached_treasure))
        steps.append(agent.steps)
    three_standard_errors = 3 * sd_ticks / math.sqrt(runs)
    assert statistics.mean(ticks) == pytest.approx(mean_ticks, abs=three_standard_errors)
    assert statistics.mean(steps) == pytest.approx(mean_steps, abs=three_standard_errors)
    assert statistics.stdev(ticks) == pytest.approx(sd_ticks, rel=0.1)


def test_ties_go_left_up_right_down():
    assert agent_on("..\n..").move().last_move == "exploited right"
    assert agent_on("..\n..", start=(1, 1), target=(0, 0)).move().last_move == "exploited left"
    assert agent_on("..\n..", start=(1, 0), target=(0, 1)).move().last_move == "exploited up"


def test_exploring_prefers_unvisited_cells():
    agent = agent_on("....")
    agent.move()
    assert agent.valid_actions() == ["left", "right"]
    assert {agent.choose_exploration_move() for _ in range(30)} == {"right"}


def test_hesitating_is_not_a_step():
    agent = agent_on(TREE, "easy")
    moves = [agent.move().last_move for _ in range(20)]
    assert 0 < moves.count("hesitated") == 20 - agent.steps
    assert len(agent.trail) == agent.steps + 1


def test_explores_without_a_path_and_is_blocked_without_a_neighbour():
    assert agent_on("..#.").move().last_move == "explored right"
    walled_in = agent_on(".#.")
    assert walled_in.move().last_move == "blocked"
    assert (walled_in.steps, walled_in.policy, walled_in.optimal_path_length()) == (0, (), 0)


def test_configure_resets_in_place_and_snapshots_stay_as_taken():
    agent = agent_on(TREE)
    snapshot = agent.move()
    agent.move()
    assert agent.optimal_path_length() == 25
    assert agent.configure(difficulty="no such thing") is agent
    assert (agent.position, agent.steps, agent.settings) == ((0, 0), 0, DIFFICULTY_SETTINGS["medium"])
    assert snapshot.trail == ((0, 0), (0, 1))
    with pytest.raises(dataclasses.FrozenInstanceError):
        snapshot.steps = 9
