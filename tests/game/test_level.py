import pytest

from game.faults import Fault, LayoutError
from game.level import Level, decode, mode_of

CAVE = Level("cave", "Axxxxx\nexxxxx", -7, ("dig down", "wait", *["right"] * 12))


@pytest.mark.parametrize("level", [CAVE, Level("big maze", "..\n#.", 3), Level("ice", "S.T", 0, ("right",))])
def test_a_level_is_read_as_it_was_written(level):
    assert Level.parse(str(level)) == level


def test_a_file_as_people_save_and_type_it_reads_alike():
    text = "\n  Axxxxx \n  exxxxx\nMoves : Dig  Down wait,\n\n" + "right\t" * 12 + "\nSEED:-7 \n\n"
    assert Level.parse(decode(text.replace("\n", "\r\n").encode("utf-8-sig"))) == CAVE


@pytest.mark.parametrize(("text", "mode"), [("..\n#.", "maze"), ("S.\n#T", "ice"), ("A.\nwe", "cave")])
def test_the_mode_is_told_from_the_course_alone(text, mode):
    assert Level.parse(text) == Level(mode, text, 1)
    assert mode_of(f"{text}\nmoves: wait, wait, down") == mode


def test_a_given_mode_comes_before_the_files_own():
    assert Level.parse("..\nmode: maze", "big maze").mode == "big maze"


HABITS = {
    "ellipsis": lambda text: text.replace("...", "…"),
    "fence": lambda text: f"```\n{text}\n```",
    "fence with a language": lambda text: f"```txt\n{text}\n```\n",
    "fence on the rows": lambda text: f"```{text}```",
    "title": lambda text: f"Test\n{text}",
    "heading and a blank line": lambda text: f"# Ann's best cave\n\n{text}",
    "title and author": lambda text: f"Name: Secret\nby Ann\n```\n{text}\n```",
    "lower case": str.lower,
    "capitals at the start": lambda text: "\n".join(line.capitalize() for line in text.splitlines()),
    "spaces without width": lambda text: text.replace("\n", "\u200b\n"),
}
CLEAN = [
    Level("maze", "....#.\n#.....", 1),
    Level("ice", "S....T\n#.....", 1),
    Level("cave", "wwwwww\nA...-e", 1),
]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("level", CLEAN, ids=lambda level: level.mode)
def test_a_level_from_a_phone_or_a_chat_is_the_clean_one(level, habit):
    assert Level.parse(HABITS[habit](level.layout)) == level
    assert Level.parse(HABITS[habit](str(level))) == level


@pytest.mark.parametrize(
    "text",
    [
        "mode: big maze\nseed: 4\nmoves: right,\ndown\n\n..\n#.",
        "Ann's maze\nMode: Big Maze\n..\n#.\nseed: 4\nmoves: right, down",
        "mode: big maze\nAnn's maze\n..\n#.\nmoves: right, down\nseed: 4",
    ],
)
def test_the_section_may_stand_on_top(text):
    assert Level.parse(text) == Level("big maze", "..\n#.", 4, ("right", "down"))


@pytest.mark.parametrize("text", ["wwvw\nA..e", "wwvww\nA..e", "IIII\n...."])
def test_a_mistyped_first_row_is_not_dropped_as_a_title(text):
    with pytest.raises(LayoutError) as caught:
        Level.parse(text)
    assert (caught.value.fault, caught.value.line) == (Fault.UNKNOWN_CHARACTER, 1)
