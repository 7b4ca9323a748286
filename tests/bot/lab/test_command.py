import re
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image

import bot
from bot.cli import main
from game.modes import MODES

LEVELS = {
    "maze.txt": "..#\n#..\n##.\n",
    "rink.txt": "S..#\n....\n..T.\n",
    "cave.txt": "wwwwwwww\nwAxxxxxw\nwexxxxxw\nwwwwwwww\n",
}


@pytest.fixture
def agent(capsys, monkeypatch):
    """Runs the command among the level files, with the given source as `mine.py`."""
    monkeypatch.setattr(sys, "path", list(sys.path))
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
def test_generated_courses_are_played_and_the_gif_shows_the_game_that_was_counted(agent, mode):
    [[course, _, wins, turns]] = scores(agent("--mode", mode, "--games", "1", "--gif", "why.gif"))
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
    assert "maze.txt, game 2 (seed 2): mine.py:act had not finished after 300 turns." in output.out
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
        ("import no_such_module", "while loading: ModuleNotFoundError"),
        ("def play(game): ...", "mine.py defines no act"),
        ("act = 3", "neither a function nor a class with an act method"),
        ("class act: ...", "neither a function nor a class with an act method"),
    ],
)
def test_a_faulty_player_is_told_where(refusal, source, message):
    assert message in refusal("maze.txt", source=source)


def test_a_player_that_hangs_is_told_where(refusal, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(sys, "released", released, raising=False)
    source = "import sys\ndef act(game):\n    sys.released.wait()"
    message = refusal("maze.txt", "--timeout", "1", source=source)
    released.set()
    assert "game 1 (seed 1), turn 1: No answer within 1 s (mine.py, line 3)" in message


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
        (b"." * 200_000, "at most 100,000 characters"),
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
        (["--gif", "maze.txt"], "ending in .gif"),
        (["--gif", "nowhere/why.gif"], "no folder nowhere"),
    ],
)
def test_bad_options_are_refused(refusal, arguments, message):
    assert message in refusal(*arguments)
