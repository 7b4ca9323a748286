import pickle
import sys

import pytest

from bot.features.challenge.level_errors import fault_in_words
from bot.language import ENGLISH, languages, speaking
from bot.workers import Worker
from game import challenge
from game.challenge import MAX_FILE_BYTES, CheckedLevel, check_file
from game.faults import Fault, LayoutError
from game.level import Level
from game.playable import check_playable

CAVE = "Axxxxxxxxxxe"
REFUSED = [
    ("." * (MAX_FILE_BYTES + 1), Fault.FILE_TOO_LARGE, None, None),
    (b"\xef\xbb\xbf..\r\n.\xe9", Fault.NOT_UTF8, 2, 2),
    ("..".encode("utf-16"), Fault.NOT_UTF8, 1, 1),
    ("\nseed: 3", Fault.EMPTY, None, None),
    (".\n" * 12, Fault.TOO_TALL, 12, 1),
    ("." * 12, Fault.TOO_WIDE, 1, 12),
    ("S" + "." * 10 + "T", Fault.TOO_WIDE, 1, 12),
    (CAVE + "." * 15, Fault.TOO_WIDE, 1, 27),
    ("...\n..", Fault.UNEVEN_ROWS, 2, 3),
    ("\n  ..\n  .?", Fault.UNKNOWN_CHARACTER, 3, 4),
    ("A\N{EM DASH}e", Fault.LONG_DASH, 1, 2),
    (".\t.", Fault.GAP, 1, 2),
    ("My maze\nmode: maze\n```\n..\n.#\n```", Fault.WALLED_END, 5, 2),
    ("My maze\nmode: maze\n```\n.#\n#.\n```", Fault.OUT_OF_REACH, 5, 2),
    ("S..", Fault.MISSING_SIGN, None, None),
    ("Axx", Fault.MISSING_SIGN, None, None),
    ("\n S.T\n ..T", Fault.SECOND_SIGN, 3, 4),
    ("\n\nAxe\nxAx", Fault.SECOND_SIGN, 4, 2),
    ("..\n.#", Fault.WALLED_END, 2, 2),
    ("Ae" + "c" * 21, Fault.TOO_MANY_ENEMIES, 1, 23),
    (CAVE + "\noooooooooooo" * 7, Fault.TOO_MANY_BOULDERS, 8, 9),
    (".", Fault.START_IS_FINISH, 1, 1),
    ("\n.#\n#.", Fault.OUT_OF_REACH, 3, 2),
    ("S..\n.T.\n...", Fault.OUT_OF_REACH, 2, 2),
    ("Axxxxxxxxxxwe", Fault.OUT_OF_REACH, 1, 13),
    ("Axxxxxxxxxe.wxc", Fault.TOO_FEW_GEMS, None, None),
    ("#T##\n.S..\n....", Fault.TRAP, 2, 1),
    ("Aecxxxxxxxxxx", Fault.UNPROVEN, None, None),
    ("..\nseed: 1\n name: x", Fault.STRAY_LINE, 3, 2),
    ("..\nmoves: right\nmoves: right", Fault.STRAY_LINE, 3, 1),
    ("..\nmode: golf", Fault.UNKNOWN_MODE, 2, 7),
    ("..\nseed: " + "9" * 19, Fault.BAD_SEED, 2, 7),
    ("..\nseed:", Fault.BAD_SEED, 2, 6),
    ("..\nmoves: wait, dig right", Fault.UNKNOWN_MOVE, 2, 14),
    (f"{CAVE}\nmoves:\nrestart", Fault.UNKNOWN_MOVE, 3, 1),
    (f"c{CAVE}\nmoves: left, right", Fault.FATAL_MOVE, 2, 8),
    ("..\nmoves: right left", Fault.MOVE_AFTER_FINISH, 2, 14),
    ("..\nmoves:\n" + "wait\n" * 383 + "right", Fault.TOO_MANY_MOVES, 386, 1),
    (f"{CAVE}\nmoves:\n" + "wait\n" * 290 + "right\n" * 11, Fault.TOO_MANY_MOVES, 303, 1),
    ("...\nmoves: right", Fault.MOVES_END_EARLY, 2, 8),
]


def refusal(content):
    with pytest.raises(LayoutError) as caught:
        check_file(content if isinstance(content, bytes) else content.encode(), None)
    return caught.value


@pytest.mark.parametrize(
    ("content", "fault", "line", "column"), REFUSED, ids=[one[1].name for one in REFUSED]
)
def test_a_refusal_names_its_cause_and_place_in_every_language(content, fault, line, column):
    error = pickle.loads(pickle.dumps(refusal(content)))
    assert (error.fault, error.line, error.column) == (fault, line, column)
    words = {}
    for language in languages():
        with speaking(language):
            words[language] = fault_in_words(error)
    assert len(set(words.values())) == len(words) > 1
    assert words[ENGLISH].startswith(f"Line {line}, column {column}: ") == bool(line)


def test_every_cause_is_covered():
    assert {one[1] for one in REFUSED} == set(Fault)


@pytest.mark.parametrize(
    ("content", "quoted"),
    [
        (".`", "`[grave accent]` is"),
        (". .", "has a space or a tab"),
        ("A\N{EM DASH}e", "This is a long dash"),
        ("Ae\N{CYRILLIC SMALL LETTER O}\nwww", "`[cyrillic small letter o]` is"),
        (".\x00", "`[invisible character]` is"),
        (".\u202e", "`[right-to-left override]` is"),
        ("..\nmoves: `@everyone`" + "x" * 5000, "`[grave accent]@everyone[grave accent]xxxxx…` is"),
    ],
)
def test_the_files_own_text_stays_inert(content, quoted):
    assert quoted in fault_in_words(refusal(content))


def test_a_plain_level_has_no_ghost():
    assert check_file(f"{CAVE}\r\n".encode("utf-8-sig"), "cave") == CheckedLevel("cave", CAVE, 1, ())


def test_the_last_move_may_fall_just_within_the_time_limit():
    ghost = check_file(("..\nmoves:\n" + "wait\n" * 382 + "right").encode(), None).ghost
    assert ghost[-1] == (179_890, "right")


def test_a_crab_can_make_up_for_missing_gems():
    layout = "Axxxxxxxxx-e-.c"
    moves = "right " * 9 + "wait " * 7
    assert refusal(f"{layout}\nmoves: {moves}").fault is Fault.MOVES_END_EARLY


def test_hards_effort_is_bounded_and_winning_moves_need_none(monkeypatch):
    monkeypatch.setattr(challenge, "HARDS_EFFORT", 100)
    assert refusal(CAVE).fault is Fault.UNPROVEN
    assert sys.getprofile() is None
    assert len(check_file(f"{CAVE}\nmoves: {'right ' * 11}".encode(), None).ghost) == 11


@pytest.mark.real_workers
async def test_verdicts_come_back_from_a_worker():
    worker = Worker()
    try:
        assert (await worker.run(check_file, CAVE.encode(), None)).layout == CAVE
        with pytest.raises(LayoutError) as caught:
            await worker.run(check_file, b"..\n.?", None)
    finally:
        worker.close()
    assert str(caught.value).startswith("Line 2, column 2: unknown character '?'")
    assert fault_in_words(caught.value) == "Line 2, column 2: `?` is not a tile. Use one of these: `#` `.`"


def test_a_cave_whose_exit_is_too_far_for_the_turns_is_refused_unplayed():
    bend = "w" * 99 + "-"
    rows = ["A" + "x" * 99, bend, "-" * 100, bend[::-1], "-" * 100, bend, "e" + "-" * 99]
    with pytest.raises(LayoutError, match="in 300 turns"):
        check_playable(Level("cave", "\n".join(rows), 1), 1, 1)
