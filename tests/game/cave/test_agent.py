from itertools import islice
from random import Random

import pytest

from game import Cave, CaveAgent
from game.cave.agent import Faculties
from game.cave.course import CaveCourse
from game.cave.forecast import ends_in_a_pocket, ends_in_a_trap
from game.cave.generator import draft_cave
from game.cave.reflexes import pass_boulder
from game.cave.tour import first_leg
from game.cave.traps import shuts_it_in
from game.cave.zones import rank_zones, zone_of
from game.grid import Direction

TWO_LAYERS = Faculties(look_ahead=False)


class Game:
    def __init__(self, *rows, gems=0, faculties=TWO_LAYERS, difficulty="hard", first=(), seed=0):
        self.cave = Cave.parse("\n".join(rows), gems_needed=gems, seed=seed)
        agent = CaveAgent(difficulty, rng=Random(seed), faculties=faculties)
        for action in first:
            self.cave.step(action)
        self.actions, self.notes, self.path = [], [], []
        while not self.cave.over:
            self.actions.append(agent.act(self.cave))
            self.cave.step(self.actions[-1])
            self.notes.append(agent.note)
            self.path.append(self.cave.position)


@pytest.fixture(params=[TWO_LAYERS, Faculties()], ids=["two layers", "with look-ahead"])
def faculties(request):
    return request.param


def test_digs_from_the_side_lets_the_boulder_fall_and_crosses_above(faculties):
    game = Game("w.o.e", "A...w", "wwwww", faculties=faculties)
    assert game.cave.won
    assert "dig right" in game.actions
    assert (0, 2) in game.path
    assert "crossing above a boulder" in game.notes


def test_drops_a_boulder_that_blocks_its_own_row(faculties):
    game = Game("Aoe", "..w", faculties=faculties)
    assert game.actions == ["down", "dig right", "up", "right", "right"]


def test_waits_for_a_boulder_to_fall_past(faculties):
    game = Game("wow", "A.e", "w-w", faculties=faculties)
    assert game.actions == ["dig right", *["wait"] * 5, "right", "right"]
    assert "waiting for a boulder" in game.notes


def test_goes_round_underneath_when_the_way_above_is_shut(faculties):
    game = Game("wow", "A.e", "...", faculties=faculties)
    assert game.actions == ["down", "right", "right", "up"]


def test_the_reflex_itself_goes_underneath_without_digging():
    manoeuvre = pass_boulder(Cave.parse("wow\nA.e\n..."), Direction.RIGHT)
    assert manoeuvre.actions == ["down", "right", "right"]
    assert pass_boulder(Cave.parse("wow\nA.e\nwww"), Direction.RIGHT) is None


def test_steps_out_from_under_a_falling_boulder_with_nowhere_to_go(faculties):
    level = "wowww", "w.www", "-Awew"
    assert Game(*level, first=["dig up"], faculties=faculties).cave.alive
    assert Game(*level, first=["dig up", *["wait"] * 5], faculties=faculties).cave.killed_by == "boulder"


def test_does_not_wait_underneath_for_a_boulder_to_fall_past():
    game = Game(".e....", ".owww.", "w-www.", "wA....", "w-wwww", first=["wait"])
    assert game.cave.won
    assert game.actions[0] == "right"
    assert "wait" not in game.actions


def test_goes_round_an_enemy_in_its_way(faculties):
    level = "A..c..e", "......."
    assert Game(*level, faculties=faculties).cave.won
    assert Game(*level, faculties=Faculties(reflexes=False, look_ahead=False)).cave.killed_by == "crab"


def test_does_not_stand_beside_an_enemy_that_is_about_to_step(faculties):
    game = Game(".....", "A...e", "wwbww", first=["wait"] * 6, faculties=faculties)
    assert game.cave.won
    assert game.path[1] != (1, 2)


def test_lures_an_enemy_off_the_exit(faculties):
    game = Game("A..eb", ".....", first=["wait"] * 8, faculties=faculties)
    assert game.cave.won


def test_takes_the_next_gem_and_then_the_next_zone_when_there_is_no_plan(faculties):
    game = Game("xwA.......x.", "xw.........e", gems=1, faculties=faculties)
    assert game.cave.won
    assert game.cave.turn == 10


def test_gives_up_a_gem_that_an_enemy_will_not_leave(faculties):
    game = Game(
        "xcwA.........x", "w.w.wwwwwwwwww", "w...wwwwwwwwww", "wwwewwwwwwwwww", gems=1, faculties=faculties
    )
    assert game.cave.won


def test_leaves_a_gem_whose_boulder_would_bury_the_exit():
    game = Game(".o...", "Ax..x", ".e...", gems=1)
    assert game.cave.won
    assert (1, 1) in game.cave.gem_cells


def test_waiting_is_vetoed_once_a_falling_boulder_is_about_to_shut_it_in():
    cave = Cave.parse("wow\nw-w\ne-A")
    while not shuts_it_in(cave, "wait") and not cave.over:
        cave.step("wait")
    assert not shuts_it_in(cave, "left")
    cave.step("left")
    cave.step("left")
    assert not cave.over
    assert cave.position == cave.exit


def test_walks_round_boulders_rather_than_try_each_one():
    game = Game(".....", "..o..", "A.o.e", "..o..", "wwwww")
    assert game.cave.won
    assert game.cave.turn == 8


def test_takes_another_gem_rather_than_wait_for_a_guarded_one():
    game = Game("e....wwww", "x...A.xcw", "wwwwwwwww", gems=1, first=["wait"] * 6)
    assert game.cave.won
    assert (1, 0) not in game.cave.gem_cells


def test_zones_prefer_a_cluster_by_the_exit_to_the_nearest_gem():
    level = "..x.A...xx.e"
    assert Game(level, gems=2).cave.turn == 7
    assert Game(level, gems=2, faculties=Faculties(zones=False, look_ahead=False)).cave.turn == 11


def test_a_zone_behind_a_wall_is_as_far_as_the_walk_to_it():
    cave = Cave.parse("..xwA...x\n...w.....\n...w.....\n....e....")
    assert rank_zones(cave)[0].gems == [(0, 8)]


def test_look_ahead_orders_gems_so_as_to_end_near_the_exit():
    level = "x....A..x....e"
    assert Game(level, gems=2, faculties=Faculties()).cave.turn == 18
    assert Game(level, gems=2, faculties=Faculties(zones=False, look_ahead=False)).cave.turn == 24


def test_look_ahead_sees_that_a_freed_boulder_would_bury_the_exit():
    assert ends_in_a_trap(Cave.parse(".o.\nAxx\n.e."), ["right"])
    assert not ends_in_a_trap(Cave.parse(".o.\nAxx\n..e"), ["right"])


POCKET = "x........A.x", "........ecww", ".........www"


def test_look_ahead_leaves_a_gem_in_a_corner_that_an_enemy_is_about_to_shut():
    game = Game(*POCKET, gems=1, faculties=Faculties(), first=["wait"] * 5)
    assert game.cave.won
    assert game.cave.gem_cells == {(0, 11)}


def test_look_ahead_takes_that_gem_while_there_is_time_to_get_out():
    assert Game(*POCKET, gems=1, faculties=Faculties()).cave.gem_cells == {(0, 0)}


def test_look_ahead_enters_a_pocket_if_no_other_gem_is_left():
    cave = Cave.parse("e-c-----A-x", gems_needed=1)
    assert ends_in_a_pocket(cave, ["right", "right"])
    assert first_leg(cave, {(0, 10): 0}, None).actions == ["right", "right"]


@pytest.mark.parametrize(
    ("level", "is_pocket"), [("e-c-A-", True), ("--c-Ae", False), ("e-c-A" + "-" * 20, False)]
)
def test_a_pocket_is_small_and_has_no_exit(level, is_pocket):
    assert ends_in_a_pocket(Cave.parse(level), []) == is_pocket


def test_the_levels_from_medium_to_hard_look_ahead_ever_more_often():
    def games_that_look_ahead(level):
        """Of 100. Only the look-ahead fetches the far gem first."""
        cave = Cave.parse("x....A..x....e", gems_needed=2)
        agents = [CaveAgent(f"level {level}", rng=Random(seed)) for seed in range(100)]
        for agent in agents:
            agent.act(cave)
        return sum(agent.thought.goal == (0, 0) for agent in agents)

    medium, six, eight, hard = map(games_that_look_ahead, (5, 6, 8, 10))
    assert 0 == medium < six < 40 < eight < hard == 100


def test_six_zones_of_nearly_equal_size():
    cave = Cave.parse(draft_cave(Random(1)))
    zones = [zone_of(cave, (row, column)) for row in range(13) for column in range(26)]
    assert sorted(map(zones.count, set(zones))) == [48, 54, 54, 56, 63, 63]


@pytest.mark.parametrize(
    ("why", "rows"),
    [
        ("more gems", ["x...A...x", "....e...x"]),
        ("nearer the agent", ["x....A..x", "....e...."]),
        ("nearer the exit", ["x...A...x", ".....e..."]),
        ("fewer enemies", ["xc..A...x", "....e...."]),
    ],
)
def test_the_eastern_zone_scores_best(why, rows):
    best, *others = rank_zones(Cave.parse("\n".join([*rows, "." * 9, "." * 9])))
    assert best.zone == (0, 2)
    assert best.score > others[0].score


def test_enemies_on_the_way_count_against_a_zone():
    quiet, hostile = (rank_zones(Cave.parse(f"A...{tile}...x\ne........"))[0] for tile in ".c")
    assert hostile.score < quiet.score


def test_hard_wins_and_easy_takes_longer():
    levels = [draft_cave(Random(seed)) for seed in range(2, 10)]
    hard = [Game(level, gems=10, faculties=None) for level in levels]
    easy = [Game(level, gems=10, faculties=None, difficulty="easy") for level in levels]
    assert all(game.cave.won for game in hard)
    assert all(
        slow.cave.turn > fast.cave.turn for slow, fast in zip(easy, hard, strict=True) if slow.cave.won
    )
    assert {"hesitating", "wandering"} <= set(easy[0].notes) - set(hard[0].notes)


def test_it_cannot_see_the_enemies_future_choices():
    level = draft_cave(Random(3))
    openings = {tuple(Game(level, gems=10, faculties=None, seed=seed).actions[:8]) for seed in range(4)}
    assert len(openings) == 1


def test_chance_breaks_a_deadlock_that_no_manoeuvre_covers():
    assert Game(".eww", "oo.w", "...-", "..A.", faculties=Faculties()).cave.won


def test_in_a_race_it_starts_again_rather_than_stay_walled_in():
    moves = islice(CaveCourse("Axwe", 0).agent_moves("hard", Random(0)), 20)
    assert "starting again" in [move.note for move in moves]
