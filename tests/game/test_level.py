import pytest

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
