import os
import re
import sys
from pathlib import Path

import pytest
from PIL import Image

import bot
from bot.cli import main
from bot.errors import HostError
from bot.lab.contestants import OurAgent
from bot.lab.player import Player
from bot.lab.report import Report
from bot.modes.maze.explainer import MazeExplainer
from game.challenge import check_file
from game.level import Level
from game.modes import MODES, agent_rng

LEVELS = {
    "maze.txt": "..#\n#..\n##.\n",
    "rink.txt": "S..#\n....\n..T.\n",
    "cave.txt": "wwwwwwww\nwAxxxxxw\nwexxxxxw\nwwwwwwww\n",
}


@pytest.fixture
def agent(capsys):
    """Runs the command among the level files, with the given source as `mine.py`."""
    for name, text in LEVELS.items():
        Path(name).write_text(text)

    def run(*arguments, source=None):
        if source:
            Path("mine.py").write_text(source)
        main(["agent", *arguments, *(["--player", "mine.py:act"] if source else [])])
        return capsys.readouterr()

    return run


@pytest.fixture
def refusal(agent, capsys):
    def run(*arguments, **options):
        with pytest.raises(SystemExit) as caught:
            agent(*arguments, **options)
        return caught.value.code if isinstance(caught.value.code, str) else capsys.readouterr().err

    return run


def scores(output):
    return [re.split(r" {2,}", line)[:4] for line in output.out.splitlines() if line.endswith(" ms")]


def test_the_ten_line_agent_in_the_docs_wins_in_every_mode(agent):
    page = (Path(bot.__file__).parents[1] / "docs/agents.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(def act.*?)```", page, re.DOTALL)[1]
    assert len(source.splitlines()) == 10
    output = agent(*LEVELS, "--games", "2", source=source)
    assert scores(output)[:4] == [
        ["maze.txt", "agent (hard)", "2/2", "4.0"],
        ["maze.txt", "mine.py:act", "2/2", "4.0"],
        ["rink.txt", "agent (hard)", "2/2", "2.0"],
        ["rink.txt", "mine.py:act", "2/2", "2.0"],
    ]
    assert scores(output)[5][:3] == ["cave.txt", "mine.py:act", "2/2"]
    assert "0/6" in output.err


@pytest.mark.parametrize("mode", MODES)
def test_generated_courses_are_played_and_the_gif_and_export_hold_the_game_that_was_counted(agent, mode):
    output = agent("--mode", mode, "--games", "1", "--gif", "why.gif", "--export", "run.txt")
    [[course, _, wins, turns]] = scores(output)
    assert ("ones that Hard has won" in output.out) == (mode == "cave")
    checked = check_file(Path("run.txt").read_bytes(), None)
    hards = MODES[mode].load(checked.layout, checked.seed).agent_moves("hard", agent_rng(checked.seed))
    assert (checked.mode, len(checked.ghost)) == (mode, float(turns))
    assert list(checked.ghost) == [(move.at_ms, move.action) for move in hards]
    assert (course, wins) == (f"generated {mode}", "1/1")
    with Image.open("why.gif") as gif:
        assert float(turns) < gif.n_frames < float(turns) + 10  # a turn may hold several vetoes


def test_a_seed_repeats_one_game_of_a_longer_run(agent):
    source = "import random\ndef act(game):\n    return random.choice(game.actions)"

    def turns(seed, games):
        output = agent("maze.txt", "--difficulty", "1", "--seed", seed, "--games", games, source=source)
        return [float(row[3]) for row in scores(output)]

    first, second = turns("5", "1"), turns("6", "1")
    assert first != second
    assert turns("5", "2") == [(one + other) / 2 for one, other in zip(first, second, strict=True)]


def test_a_class_starts_each_game_afresh(agent):
    source = """
class act:
    def __init__(self):
        self.moves = ["down", "right", "down", "right"]
    def act(self, game):
        return self.moves.pop()
"""
    assert scores(agent("maze.txt", "--games", "3", source=source))[1][2] == "3/3"


def test_a_player_that_never_arrives_loses_at_the_turn_limit(agent):
    output = agent("maze.txt", "--games", "5", source="act = lambda game: 'wait'")
    assert scores(output)[1][2:] == ["0/5", "-"]
    assert "maze.txt, game 2 (seed 2): mine.py:act had not finished after 300 turns; " in output.out
    assert "it stood in row 1, column 1, 4 moves from the treasure." in output.out
    assert "lost 2 more" in output.out


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def act(game): return 'north'", "maze.txt, game 1 (seed 1), turn 1: act returned 'north'; return"),
        ("def act(game): return ['up']", "turn 1: act returned ['up']"),
        (
            "def act(game):\n    return ['wait', 'wait'][game.turn]",
            "turn 3: IndexError: list index out of range (mine.py, line 2)",
        ),
        ("def act(game):\n    game.after('jump')", "down, wait. (mine.py, line 2)"),
        ("import sys\ndef act(game): sys.exit(0)", "turn 1: SystemExit: 0 (mine.py, line 2)"),
        ("\ndef act(game)", "while loading: SyntaxError: expected ':' (mine.py, line 2)"),
        ("import os\ndef act(game): os._exit(3)", "turn 1: Its process ended with code 3."),
        ("import no_such_module", "while loading: ModuleNotFoundError"),
        ("def play(game): ...", "mine.py defines no act"),
        ("act = 3", "neither a function nor a class with an act method"),
        ("class act: ...", "neither a function nor a class with an act method"),
    ],
)
def test_a_faulty_player_is_told_where(refusal, source, message):
    assert message in refusal("maze.txt", source=source)


def test_a_missing_package_comes_with_the_python_to_install_it_in(refusal):
    assert f'"{sys.executable}" -m pip install' in refusal("maze.txt", source="import no_such_module")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("bot", "import bot\ndef act(game): return bot.choose()"),
        ("bot", "from bot import choose"),
        ("game", "from game.mine import choose"),
    ],
)
def test_a_neighbour_that_has_one_of_our_names_is_named_as_the_cause(refusal, name, source):
    assert "rename" not in refusal("maze.txt", source=source)
    Path(f"{name}.py").write_text("def choose(): return 'wait'")
    assert f"your {name}.py cannot be imported; rename it" in refusal("maze.txt", source=source)


def test_a_slip_in_using_a_neighbour_is_not_blamed_on_its_name(refusal):
    Path("helper.py").touch()
    assert "rename" not in refusal("maze.txt", source="import helper\nhelper.choose()")


def test_a_player_that_holds_the_interpreter_is_stopped_and_told_where(refusal):
    message = refusal("maze.txt", "--timeout", "1", source="def act(game):\n    return 9**9**9")
    assert "game 1 (seed 1), turn 1: No answer within 1 s (mine.py, line 2)" in message


def test_our_agent_is_stopped_on_a_level_that_is_too_much_work():
    level = Level("cave", "\n".join(["A" + "x" * 98 + "e", *["o-" * 50] * 20, *["-" * 100] * 79]), 1)
    with Player(OurAgent("hard", 0.01)) as player:
        player.load()
        with pytest.raises(HostError, match="too much work"):
            player.play(level, "big.txt")


def test_a_player_may_print_pickle_itself_and_leave_a_thread_behind(agent):
    source = """
import os, pickle, threading
threading.Thread(target=threading.Event().wait).start()
open("pid", "w").write(str(os.getpid()))
class act:
    def act(self, game):
        print(type(pickle.loads(pickle.dumps(self))))
        return ["right", "down"][game.turn % 2]
"""
    assert scores(agent("maze.txt", "--games", "1", source=source))[1][2] == "1/1"
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)


def test_the_table_gives_wins_head_to_head(agent):
    source = """
from itertools import count
games = count()
class act:
    def __init__(self):
        self.waits = [0, 1, 300][next(games)]
    def act(self, game):
        return "wait" if game.turn < self.waits else ["right", "down"][(game.turn - self.waits) % 2]
"""
    ours, theirs = agent("maze.txt", "--games", "3", source=source).out.splitlines()[1:3]
    assert re.search(r"3/3 +4.0 +2/3", ours)
    assert re.search(r"2/3 +4.5 +0/3", theirs)


def test_ctrl_c_prints_the_games_so_far(agent, capsys, monkeypatch):
    def add(report, *game, add=Report.add):
        if len(report) == 2:
            raise KeyboardInterrupt
        add(report, *game)

    monkeypatch.setattr(Report, "add", add)
    with pytest.raises(SystemExit, match="130"):
        agent("maze.txt")
    output = capsys.readouterr()
    assert scores(output) == [["maze.txt", "agent (hard)", "2/2", "4.0"]]
    assert "Stopped after 2 of 20 games." in output.out


def test_the_gif_and_the_export_are_the_players_own(agent, monkeypatch):
    monkeypatch.delattr(MazeExplainer, "think")  # our agent's reasons are not theirs
    source = "act = lambda game: ['wait', 'wait', 'right', 'down', 'right', 'down'][game.turn]"
    output = agent("maze.txt", "--games", "1", "--gif", "mine.gif", "--export", "run.txt", source=source)
    with Image.open("mine.gif") as gif:
        assert gif.n_frames == 7
    assert Level.parse(Path("run.txt").read_text()).moves == ("wait", "wait", *("right", "down") * 2)
    assert "its ghost will finish in 2.70 s" in output.out


def test_an_export_is_played_with_its_own_seed_and_replaced_unless_it_is_being_played(agent, refusal):
    for seed in "4", "7":
        agent("cave.txt", "--games", "1", "--seed", seed, "--export", "run.txt")
    assert "with seed 7" in agent("run.txt", "--games", "1", "--export", "again.txt").out
    assert "not being played" in refusal("run.txt", "--export", "run.txt")


def test_an_export_says_if_it_is_no_use(agent, refusal):
    assert "won no game" in refusal(
        "maze.txt", "--games", "1", "--export", "x", source="act = lambda g: 'up'"
    )
    Path("wide.txt").write_text("." * 12)
    assert "/challenge would refuse it. Line 1 has 12" in agent("wide.txt", "--export", "x").out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"wwww\nwAeQ", "bad.txt (read as cave): Line 2, column 4: unknown character 'Q'"),
        (b"...\n..", "bad.txt (read as maze): Line 2 has 2 columns"),
        (b"S..\n...", "bad.txt (read as ice): A rink needs exactly one T"),
        (b".#\n#.", "The treasure in row 2, column 2 cannot be reached"),
        (b".", "is also the start"),
        (b"", "The layout is empty"),
        (b"." * 101, "the limit is 100"),
        (b"." * 2_000_000, "at most 1,000,000 bytes"),
        (b"Axxxe", "The exit opens at 10 gems, but at most 3 can be had"),
        (b"Axxxxxxxxxxwe", "The exit in row 1, column 13 cannot be reached"),
        (b"Ae" + b"c" * 98 + (b"\n" + b"b" * 100) * 99, "9,998 enemies; the limit is 100"),
        (b"Ae" + b"x" * 98 + (b"\n" + b"o" * 100) * 99, "9,900 boulders; the limit is 1,000"),
        ("..".encode("utf-16"), "save the level as UTF-8"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_level_is_refused_before_any_game(refusal, capsys, content, message):
    Path("bad.txt").write_bytes(content)
    assert message in refusal("maze.txt", "bad.txt")
    assert capsys.readouterr() == ("", "")


def test_a_level_saved_on_windows_reads_alike(agent):
    Path("windows.txt").write_bytes(f"\n{LEVELS['cave.txt']} \n".replace("\n", "\r\n").encode("utf-8-sig"))
    clean, saved = scores(agent("cave.txt", "windows.txt", "--games", "1"))
    assert clean[1:] == saved[1:]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["cave.txt", "--mode", "maze"], "cave.txt (read as maze): Line 1, column 1"),
        (["--games", "10001"], "from 1 to 10000"),
        (["--difficulty", "13"], "a level from 1 to 12"),
        (["--player", "mine.py"], "write FILE.py:NAME"),
        (["--player", "absent.py:act"], "absent.py: There is no such file"),
        (["--export", "maze.txt", "rink.txt"], "replaces only an earlier export"),
        (["--export", "nowhere/run.txt"], "no folder nowhere"),
        (["--gif", "maze.txt"], "ending in .gif"),
        (["--gif", "nowhere/why.gif"], "no folder nowhere"),
    ],
)
def test_bad_options_are_refused(refusal, arguments, message):
    assert message in refusal(*arguments)
