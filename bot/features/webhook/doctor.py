"""What the doctor says about deliveries. It never shows the receiver's address."""

from bot.errors import HostError
from bot.language import time_ago
from bot.settings import Settings
from bot.storage.database import StorageError
from bot.storage.database_location import connected, locate
from bot.storage.deliveries import backlog, now_ms

SUBJECT = "Results"


async def doctor_finding(settings: Settings) -> str:
    """Report on the running bot's deliveries, from its queue. The doctor itself posts nothing."""
    try:
        async with connected(locate(settings.database_url.get_secret_value()), as_is=True) as database:
            found = await backlog(database)
    except (HostError, StorageError):  # it is still to be created or migrated, or has a fault of its own
        return "to be posted to RESULTS_URL once the bot runs on this database"
    if found.oldest_ms is None:
        return "posted to RESULTS_URL; none is waiting"
    waiting = f"{found.waiting:,} waiting, the oldest from {time_ago((now_ms() - found.oldest_ms) / 1000)}"
    if found.failure:
        raise HostError(
            f"The receiver is not taking them: {found.failure} ({waiting}). Check that it runs at "
            "RESULTS_URL and has the same RESULTS_SECRET."
        )
    return f"posted to RESULTS_URL; {waiting}"
