"""What runs in a worker: pickled jobs come in, and their results go out. It imports only what a job needs."""

import faulthandler
import pickle
import signal
import sys
import traceback
from contextlib import suppress


def work(give_up_after_s: float) -> None:
    """Ends when the bot does, as that closes the pipes. In a job that hangs it would never notice."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            request = pickle.load(requests)
            faulthandler.dump_traceback_later(give_up_after_s, exit=True)
            pickle.dump(_answer(request), answers)
            answers.flush()
            faulthandler.cancel_dump_traceback_later()


def _answer(request: bytes) -> bytes:
    try:
        job, arguments = pickle.loads(request)
        return pickle.dumps(job(*arguments))
    except Exception as error:
        error.add_note(f"In the worker: {traceback.format_exc()}")
        return pickle.dumps(error)


if __name__ == "__main__":
    work(float(sys.argv[1]))
