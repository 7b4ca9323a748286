"""Refuses a change to results that a race may yet overwrite."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.language import say
from bot.racing.session import Session


def refuse_until_stored(sessions: Iterable[Session], while_running: str) -> None:
    """Raise Refusal if any of these races is still on, or waits for the database."""
    writing = [session for session in sessions if session.writing]
    if not all(session.state.over for session in writing):
        raise Refusal(while_running)
    if writing:
        raise Refusal(say("A result is still being saved. Try again in a moment."))
