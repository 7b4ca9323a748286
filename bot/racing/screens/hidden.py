"""The course as the countdown shows it."""

from bot.models.description import RaceDescription
from bot.models.state import RaceState
from bot.modes.registry import LOOKS
from bot.modes.view import Picture


def hidden_course(state: RaceState) -> Picture:
    """Draw the course at its full size, but giving nothing away."""
    return blank_for(state.description) or LOOKS[state.description.settings.mode].view.hidden(state.race)


def blank_for(description: RaceDescription) -> Picture | None:
    """Draw a hidden course before it has been made. None if its look depends on the course."""
    look = LOOKS.get(description.settings.mode)
    if look is None or look.blank is None or description.layout:
        return None
    return look.blank()
