"""Why a level file was refused, in words."""

import unicodedata

from bot.language import later, number, say
from game.faults import Fault, LayoutError

MOST_QUOTED = 16
"""Characters of the file's own text."""

_CAUSES = {
    Fault.FILE_TOO_LARGE: later("The file is too large. The limit is {limit} bytes."),
    Fault.NOT_UTF8: later("This is not UTF-8 text. Save the level as plain text in UTF-8."),
    Fault.EMPTY: later("The file holds no course."),
    Fault.TOO_TALL: later("The course is too tall. The limit is {limit} rows."),
    Fault.TOO_WIDE: later("The course is too wide. The limit is {limit} columns."),
    Fault.UNEVEN_ROWS: later("This row's length is {count}, but the first row's is {limit}."),
    Fault.UNKNOWN_CHARACTER: later("{found} is not a tile. Use one of these: {allowed}"),
    Fault.LONG_DASH: later(
        "This is a long dash, which phones and word processors make of one to three hyphens. "
        "Turn off smart punctuation, and use only these: {allowed}"
    ),
    Fault.GAP: later("This row has a space or a tab in it. Use only these: {allowed}"),
    # Translators: {allowed} is a letter, such as S.
    Fault.MISSING_SIGN: later("The course needs exactly one {allowed}, and has none."),
    # Translators: {found} is a letter, such as S.
    Fault.SECOND_SIGN: later("This is a second {found}. The course needs exactly one."),
    Fault.WALLED_END: later("This cell must be open, as a maze runs from the top left to the bottom right."),
    Fault.TOO_MANY_ENEMIES: later("The cave has too many enemies. The limit is {limit}."),
    Fault.TOO_MANY_BOULDERS: later("The cave has too many boulders. The limit is {limit}."),
    Fault.START_IS_FINISH: later("The start is also the finish."),
    Fault.OUT_OF_REACH: later("The finish cannot be reached from the start."),
    Fault.TOO_FEW_GEMS: later("The exit opens at {limit} gems, but at most {count} can be had."),
    Fault.TRAP: later("A slide can end here, with no way on to the treasure."),
    Fault.UNPROVEN: later(
        "The agent found no way to win this cave. Make it easier, or add moves that win it."
    ),
    Fault.STRAY_LINE: later("Below the course, write only these, each of them once: {allowed}"),
    Fault.UNKNOWN_MODE: later("A level's mode cannot be {found}. Use one of these: {allowed}"),
    # Translators: "seed" is a keyword of the file, and stays as it is.
    Fault.BAD_SEED: later("The seed must be a whole number of at most {limit} digits."),
    Fault.UNKNOWN_MOVE: later("{found} is not a move. Use one of these: {allowed}"),
    Fault.FATAL_MOVE: later("The player dies on this move."),
    Fault.MOVE_AFTER_FINISH: later("This move comes after the finish."),
    Fault.TOO_MANY_MOVES: later("There is time for only {limit} moves."),
    Fault.MOVES_END_EARLY: later("The moves end here, before the finish."),
}


def fault_in_words(error: LayoutError) -> str:
    """Word what is wrong with a level file, with its line and column if those are known."""
    if error.fault is None:
        return say("This file is not a level.")
    cause = say(
        _CAUSES[error.fault],
        found=_quoted(error.found),
        allowed=" ".join(map(_quoted, error.allowed)),
        count=number(error.count),
        limit=number(error.limit),
    )
    if error.line is None:
        return cause
    # Translators: a place in a file. {cause} is one or two whole sentences.
    return say("Line {line}, column {column}: {cause}", line=error.line, column=error.column, cause=cause)


def _quoted(text: str) -> str:
    """Quote the file's text as code. A character that could end that, or pass for a tile, is named."""
    shown = "".join(
        one if " " <= one <= "~" and one not in "`\\" and text.strip() else f"[{_name_of(one)}]"
        for one in text[:MOST_QUOTED]
    )
    return f"`{shown or ' '}{'…' * (len(text) > MOST_QUOTED)}`"


def _name_of(character: str) -> str:
    return unicodedata.name(character, "").lower() or say("invisible character")
