"""What `/race-admin status` says about deliveries."""

from bot.core.shared_screens import StatusNote
from bot.language import number, say
from bot.storage.database import Database
from bot.storage.deliveries import backlog


async def status_note(database: Database, guild_id: int) -> StatusNote:
    """Say how many of a server's results wait, and warn if deliveries fail."""
    found = await backlog(database, guild_id)
    report_line = say("Results to post: {number}", number=number(found.waiting))
    if found.failure is None:
        return StatusNote(report_line=report_line)
    warning = say(
        "Results are not reaching the host's program, so rewards may be late. "
        "The host can run `treasure-race doctor` to see why."
    )
    return StatusNote(warning=warning, report_line=report_line)
