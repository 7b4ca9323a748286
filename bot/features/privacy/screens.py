"""The screens of `/privacy`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.language import say
from bot.models.locations import CHAT_KEPT_DAYS, SERVER_KEPT_DAYS
from bot.views.frame import Button, Frame, Style

PRIVACY_ROUTE = "privacy"


def menu_frame(added_lines: Sequence[Callable[[], str]]) -> Frame:
    """Say what is stored and for how long, then what features add, above Export and Delete."""
    stored = say(
        "This bot stores your Discord id and display name, your race results with their taps, "
        "your ratings and your daily puzzle attempts. It never reads messages."
    )
    kept = say(
        "A private chat's data is deleted after {chat_days} days without play, "
        "and that of a server without the bot after {server_days}.",
        chat_days=CHAT_KEPT_DAYS,
        server_days=SERVER_KEPT_DAYS,
    )
    added = [say_line() for say_line in added_lines]
    return Frame(
        title=say("🔒 Your data"),
        body="\n\n".join([stored, kept, *added]),
        rows=(
            (
                Button(f"{PRIVACY_ROUTE}:export", say("Export"), style=Style.PRIMARY),
                Button(f"{PRIVACY_ROUTE}:delete", say("Delete…")),
            ),
        ),
    )


def confirm_deletion_frame() -> Frame:
    """Say what a deletion takes and leaves, and ask for a confirmation."""
    return Frame(
        title=say("🔒 Delete your data?"),
        body=say(
            "Your names, taps, records, ratings and streak go from **every server and chat**. "
            "In games with others, your place, time and moves in a hunt stay, with no name. "
            "This cannot be undone, and gives no second try at today's daily puzzle."
        )
        + "\n\n"
        + say("A challenge from a file of yours goes too, with everyone's times on it. Your others stay."),
        rows=(
            (
                # Translators: as wide as Export and Delete… together, so that a double tap deletes nothing.
                Button(f"{PRIVACY_ROUTE}:cancel", say("Cancel, keep my data")),
                Button(f"{PRIVACY_ROUTE}:confirm", say("Delete"), style=Style.DANGER),
            ),
        ),
    )


def deleted_frame() -> Frame:
    """Confirm that the person's data is gone."""
    return Frame(
        say("Your data is deleted. Messages that are already in Discord stay until someone deletes them.")
    )


def with_more_to_come(part: Frame, parts_sent: int) -> Frame:
    """Add a button for the rest of an export, where Discord allows no more follow-ups."""
    more = Button(f"{PRIVACY_ROUTE}:export:{parts_sent}", say("Send the next parts"), style=Style.PRIMARY)
    return replace(part, rows=((more,),))
