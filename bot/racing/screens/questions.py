"""What a screen says when a costly tap waits for a second one."""

from typing import NamedTuple

from bot.language import say
from bot.models.state import Question, RaceState
from bot.views.buttons import COSTLY, Command
from bot.views.names import plain_name
from bot.views.words import START_AGAIN
from game.course import RESTART


class Asking(NamedTuple):
    request: str
    cost: str


def asking(state: RaceState, viewer_id: int | None = None) -> Asking | None:
    """A private screen has its viewer's question. A shared one has the newest, as there is room for one."""
    if viewer_id is not None:
        question = state.questions.get(viewer_id)
        return question and Asking(tap_again(_label(question)), _cost(state, viewer_id, question))
    for user_id, question in reversed(state.questions.items()):
        if question.action in COSTLY:
            request = say(
                "❓ {name}, tap **{button}** again.", button=_label(question), name=plain_name(question.name)
            )
            return Asking(request, _cost(state, user_id, question))
    return None


def tap_again(label: str) -> str:
    """For a board that only one person sees."""
    return say("❓ Tap **{button}** again.", button=label)


def _label(question: Question) -> str:
    return {Command.STOP.value: say("Stop"), RESTART: START_AGAIN}.get(question.action) or say("Leave")


def _cost(state: RaceState, user_id: int, question: Question) -> str:
    if question.action == RESTART:
        return say("You start over, with no gems.")
    return (_cost_of_stopping if question.action == Command.STOP else _cost_of_leaving)(state, user_id)


def _cost_of_stopping(state: RaceState, user_id: int) -> str:
    racing = [one for one, racer in state.race.people.items() if racer.racing] if state.under_way else []
    gives_up = user_id in racing
    if state.event.rounds > 1:
        return say("Round lost, and the series ends.") if gives_up else say("The whole series ends.")
    if not gives_up:
        return say("It ends for everyone.")
    return say("It ends for all, and you come last.") if len(racing) > 1 else say("It counts as a loss.")


def _cost_of_leaving(state: RaceState, user_id: int) -> str:
    if not (state.under_way and state.race.people[user_id].racing):
        return say("You give up your seat.")
    if cost := state.event.format.cost_of_leaving:
        return say(cost)
    if state.description.settings.kind.rated and len(state.race.people) > 1:
        return say("You come last, and risk rating.")
    return say("It counts as a loss.")
