"""What a screen says when a costly tap waits for a second one."""

from typing import NamedTuple

from bot.language import say
from bot.models.state import RaceState
from bot.views.buttons import Command
from bot.views.names import Namer


class Asking(NamedTuple):
    request: str
    cost: str


def asking(state: RaceState, name: Namer) -> Asking | None:
    """The newest question, as there is room for one."""
    if not state.questions:
        return None
    user_id, question = next(reversed(state.questions.items()))
    if question.action == Command.STOP:
        label, cost = say("Stop"), _cost_of_stopping(state, user_id)
    else:
        label, cost = say("Leave"), _cost_of_leaving(state, user_id)
    return Asking(say("❓ {name}, tap **{button}** again.", button=label, name=name(question.name)), cost)


def tap_again(label: str) -> str:
    """For a board that only one person sees."""
    return say("❓ Tap **{button}** again.", button=label)


def _cost_of_stopping(state: RaceState, user_id: int) -> str:
    racing = [one for one, racer in state.race.people.items() if racer.racing] if state.under_way else []
    comes_last = user_id == state.lobby.host_id and user_id in racing and len(racing) > 1
    loses = comes_last or (user_id in racing and bool(state.race.finishers))
    if state.event.rounds > 1:
        return say("Round lost, and the series ends.") if loses else say("The whole series ends.")
    if comes_last:
        return say("It ends for all, and you come last.")
    return say("It counts as a loss.") if loses and len(racing) == 1 else say("It ends for everyone.")


def _cost_of_leaving(state: RaceState, user_id: int) -> str:
    if not (state.under_way and state.race.people[user_id].racing):
        return say("You give up your seat.")
    if state.description.settings.kind.rated and len(state.race.people) > 1:
        return say("You come last, and risk rating.")
    return say("It counts as a loss.")
