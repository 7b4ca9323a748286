"""What runs in a player's process. A contestant comes in and then levels; progress and results go out."""

import faulthandler
import os
import pickle
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from bot.errors import HostError
from bot.lab.contestants import Contestant


def serve(requests: BinaryIO, answers: BinaryIO, dump: TextIO) -> None:
    def send(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    @contextmanager
    def timed(seconds: float, progress: str) -> Iterator[None]:
        if progress:
            send(progress)
        faulthandler.dump_traceback_later(seconds, exit=True, file=dump)  # it needs no interpreter's lock
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

    faulthandler.enable(dump)
    contestant: Contestant[object] = pickle.load(requests)
    try:
        contestant.load(timed)
        send(None)
        while True:
            send(contestant.play(pickle.load(requests), timed))
    except BaseException as error:  # sys.exit() in a player is a fault like any other
        send(HostError(_describe(error, contestant)))


def _describe(error: BaseException, contestant: Contestant[object]) -> str:
    if isinstance(error, HostError):
        return str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f"{type(error).__name__}: {error.msg}{contestant.line_in([(error.filename, error.lineno)])}"
    stack = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    cause = traceback.format_exception_only(error)[0].strip() + contestant.line_in(reversed(stack))
    return f"{cause}\n{contestant.advice_on(error)}".strip()


def main() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a player prints must stay out of the answers
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=answers.close)  # or a player's own pool would hide its death
    with suppress(EOFError, BrokenPipeError), Path(sys.argv[1]).open("w", encoding="ascii") as dump:
        serve(requests, answers, dump)
    os._exit(0)  # without waiting for a player's threads


if __name__ == "__main__":
    main()
