"""`/race-admin`."""

from bot.models.results import RaceRecord
from bot.views.frame import Button, Field, Frame, Style
from bot.views.names import Namer
from bot.views.result import stored_finishes
from bot.views.words import category, relative_time

ADMIN_ROUTE = "admin"
RESET_ID = f"{ADMIN_ROUTE}:reset"

CONFIRM_RESET = Frame(
    title="Reset this server's boards?",
    body="This server's races, ratings and replays are deleted, and its daily results leave the boards. "
    "This cannot be undone.",
    rows=(
        (Button(RESET_ID, "Reset everything", style=Style.DANGER), Button(f"{ADMIN_ROUTE}:cancel", "Cancel")),
    ),
)


def ruling_frame(record: RaceRecord, counted: bool, changed: bool, name: Namer) -> Frame:
    header = record.header
    if changed:
        verdict = f"Race {'restored' if counted else 'voided'}"
    else:
        verdict = f"That race {'already counts' if counted else 'is already void'}"
    finishes = "\n".join(stored_finishes(record, name)) or "Nobody finished."
    return Frame(
        title=verdict,
        body=f"Boards and ratings {'include it' if counted else 'leave it out'}.",
        fields=(Field(category(header.settings), f"{finishes}\nRaced {relative_time(header.started_at)}"),),
        footer=f"Race {header.id}",
    )


def visibility_frame(member: str, hidden: bool, name: Namer) -> Frame:
    state = "hidden from this server's boards, and can still race" if hidden else "on this server's boards"
    return Frame(f"**{name(member)}** is {state}.")
