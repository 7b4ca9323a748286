import re
from pathlib import Path

import pytest
from PIL import Image

import bot
from bot.cli import main
from bot.lab.hunt_game import HuntGame
from game.hunt.board import Board
from game.hunt.match import Hunt


def hunt(*arguments, source=None):
    if source:
        Path("mine.py").write_text(source)
        arguments = (*arguments, "--player", "mine.py:act")
    main(["agent", "--mode", "hunt", *arguments])


def table(output):
    """Each player's wins and gold."""
    rows = [re.split(r" {2,}", line) for line in output.splitlines() if line.endswith(" ms")]
    return {row[1]: (row[2], float(row[3])) for row in rows}


def view(layout, log=""):
    return HuntGame(Hunt.replay(Board.parse(layout), log).position, seat=1)


def test_a_player_sees_walls_gold_and_the_others():
    game = view("0x#\no1T", "RL")
    assert game.rows == ("..#", "..T")
    assert game.gold == {(1, 2): 5}
    assert (game.position, game.score, game.turn, game.turns_left) == ((1, 0), 1, 1, 19)
    assert [(other.position, other.score) for other in game.others] == [((0, 1), 3)]


def test_a_player_can_imagine_a_turn_but_not_change_the_game():
    game = view("0T1x")
    game.gold.clear()
    assert game.after("left").score == 5
    assert game.after("left", "right").score == 3
    assert game.after("up").position == game.position
    with pytest.raises(ValueError, match="Unknown action 'north'"):
        game.after("north")
    with pytest.raises(ValueError, match="at most 1 for the others"):
        game.after("up", "up", "up")


def test_an_imagined_hunt_ends():
    end = view("0.T1", ".. " * 19).after("left")
    assert (end.over, end.won, end.after("left").turn) == (True, True, 20)


@pytest.mark.parametrize("example", [0, 1])
def test_the_agents_in_the_docs_beat_easy_and_are_filmed(example, capsys):
    page = (Path(bot.__file__).parents[1] / "docs/agents.md").read_text(encoding="utf-8")
    source = re.findall(r"```python\n(def act.*?)```", page, re.DOTALL)[example]
    hunt("--games", "3", "--difficulty", "easy", "--gif", "hunt.gif", source=source)
    assert table(capsys.readouterr().out)["mine.py:act"][0] == "3/3"
    with Image.open("hunt.gif") as gif:
        assert gif.n_frames > 20


def test_a_player_that_waits_loses_every_game(capsys):
    hunt("--games", "4", "--seed", "7", source="def act(game): return 'wait'")
    output = capsys.readouterr().out
    assert table(output)["agent (hard)"][0] == "4/4"
    assert table(output)["mine.py:act"] == ("0/4", 0)
    assert "game 2 (seed 8): mine.py:act lost by 0 gold to " in output
    assert "lost 1 more." in output


def test_without_a_player_ours_meets_a_simulated_one_and_a_seed_repeats(capsys):
    hunt("--games", "3", "--difficulty", "medium")
    first = table(capsys.readouterr().out)
    hunt("--games", "3", "--difficulty", "medium")
    assert table(capsys.readouterr().out) == first
    assert list(first) == ["agent (medium)", "simulated player"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 'dig up'", r"game 1 \(seed 1\), turn 1: act returned 'dig up'; return one of: left"),
        ("return ['wait'][game.turn]", r"turn 2: IndexError.*mine.py, line 1"),
    ],
)
def test_a_fault_names_the_turn(body, message):
    with pytest.raises(SystemExit, match=message):
        hunt(source=f"def act(game): {body}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["board.txt"], "generated boards"),
        (["--export", "run.txt"], "no hunts"),
        (["--gif", "a.txt"], ".gif"),
    ],
)
def test_what_a_hunt_cannot_do_is_refused(arguments, message):
    with pytest.raises(SystemExit, match=message):
        hunt(*arguments)
