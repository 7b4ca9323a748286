"""The adapter for the competition's engine, on scenes of our own."""

import io
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.gvgai import engine
from benchmarks.gvgai.adapter import Adapter
from benchmarks.gvgai.engine import EngineError, running
from benchmarks.gvgai.guard import BEST, Guard, keys_for
from benchmarks.gvgai.scene import Scene
from game.grid import Direction

KINDS = {
    "w": "wall",
    ".": "dirt",
    "o": "boulder",
    "x": "diamond",
    "c": "crab",
    "e": "exitdoor",
    "A": "avatar",
}


def scene_of(*rows, **changes):
    """These rows from cell (1, 1), with wall all round. The player faces right."""
    tiles = {(r, c): tile for r, row in enumerate(rows, 1) for c, tile in enumerate(row, 1)}
    cells = [(KINDS.get(tiles.get((r, c), "w")), r, c) for r in range(13) for c in range(26)]
    sprites = " ".join(f"{kind} {30 * r} {30 * c}" for kind, r, c in cells if kind)
    return replace(Scene.parse(f"SCENE 0 1 0 {sprites}"), **changes)


def test_a_new_direction_takes_a_key_to_turn():
    assert keys_for("right", Direction.RIGHT) == ["RIGHT"]
    assert keys_for("up", Direction.RIGHT) == ["UP", "UP"]
    assert keys_for("dig up", Direction.RIGHT) == ["UP", "USE"]


def test_a_gliding_enemy_is_in_each_cell_that_it_touches_and_a_boulder_in_the_lower():
    cave = scene_of("A--e", "----", "----", enemies=[(20, 13)], boulders=[(14, 30)]).as_cave(turn=0)
    assert [enemy.cell for enemy in cave.enemies] == [(2, 1), (2, 2)]
    assert cave.boulders == {(2, 3): 4}


def test_there_is_no_time_to_turn_under_a_boulder_that_is_about_to_land():
    guard = Guard(scene_of("w-w", "-A" + "-" * 20 + "e", boulders=[(10, 20)]))
    assert guard.outlook("right") == BEST
    assert guard.outlook("left").ticks == guard.outlook("wait").ticks == 0


def test_an_enemy_can_graze_the_top_of_a_boulder_but_not_pass_a_wall():
    assert Guard(scene_of("ww-w", "eAow", enemies=[(10, 30)])).outlook("wait").ticks == BEST.ticks
    assert Guard(scene_of("w--w", "eAow", enemies=[(12, 30)])).outlook("wait").ticks == 0
    assert Guard(scene_of("cwAwe")).outlook("wait").ticks == BEST.ticks


def test_the_guard_sees_a_freed_boulder_bury_the_exit():
    guard = Guard(scene_of("-o", "Ax", "-e"))
    assert guard.outlook("wait").exit_is_open
    assert not guard.outlook("right").exit_is_open


def test_the_guard_sees_an_enemy_close_a_dead_end():
    rows = "-----A------------------", "wwwww-wwwwwwwwwwwwwwwwwe"
    guard = Guard(scene_of(*rows, enemies=[(20, 60)], position=(1, 5), facing=Direction.LEFT))
    assert guard.outlook("left") == BEST._replace(has_room=False)
    assert Guard(scene_of(*rows, position=(1, 5))).outlook("left") == BEST


def test_the_adapter_overrules_a_step_that_a_gliding_enemy_would_meet():
    scene = scene_of("-" * 20 + "A-x", "e" + "-" * 22, enemies=[(20, 220)])
    assert Adapter(0, guarded=False).key(scene) == "RIGHT"
    assert Adapter(0).key(scene) != "RIGHT"


def test_a_folder_that_is_no_checkout_is_refused(tmp_path):
    with pytest.raises(EngineError, match="has no src"), running(tmp_path, tmp_path):
        pass


def test_a_late_key_is_dropped_and_a_later_one_ends_the_game(monkeypatch):
    clock = iter([0, 0.039, 0, 0.041, 0, 0.051])
    monkeypatch.setattr(engine, "time", SimpleNamespace(thread_time=clock.__next__))
    lines = ["SCENE 0 1 0 avatar 30 30 exitdoor 30 90"] * 3 + ["OVER 0 2"]
    process = SimpleNamespace(stdin=io.StringIO(), stdout=lines)
    assert not engine.play(process, "level", 7, SimpleNamespace(key=lambda _: "UP")).won
    assert process.stdin.getvalue().split() == ["7", "level", "UP", "NIL", "ESCAPE"]
