"""When a run that has ended does not use up the day's attempt."""

from bot.models.state import RaceState


def is_given_back(state: RaceState) -> bool:
    """Return whether the run had no fair chance to finish, through a fault or a ban."""
    return state.cut_short or any(racer.sent_off for racer in state.race.people.values())
