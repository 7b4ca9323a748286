"""How a run with no other person in it ended."""

from bot.language import say
from bot.models.locations import Location
from bot.views.words import seconds, too_quick


def run_line(time_ms: int | None, effort: str, is_too_quick: bool, location: Location) -> str:
    """Give the runner's time and effort, or say why they have no time."""
    if is_too_quick:
        return too_quick(location.is_server)
    if time_ms is None:
        return say("You did not finish.")
    return " · ".join(filter(None, [f"🏁 **{seconds(time_ms)}**", effort]))
