"""What a screen says when a costly tap waits for a second one."""

from typing import NamedTuple

from bot.language import say
from bot.models.player import Player, Question
from bot.models.state import RaceState
from bot.views.buttons import COSTLY, Command
from bot.views.names import plain_name
from bot.views.words import START_AGAIN
from game.course import RESTART


class Asking(NamedTuple):
    """A request for a second tap, and what that tap would cost."""

    request: str
    cost: str


def asking(state: RaceState, viewer_id: int | None = None) -> Asking | None:
    """Word the question that a screen shows, if any.

    A private screen has its viewer's. A shared one has the newest, as there is room for one.
    """
    if viewer_id is None:
        return _newest_question(state)
    question = state.lobby.player(viewer_id).question
    if question is None:
        return None
    return Asking(tap_again(_label(question)), _cost(state, viewer_id, question))


def _newest_question(state: RaceState) -> Asking | None:
    asked: list[tuple[Player, Question]] = []
    for player in state.lobby.everyone:
        if player.question and player.question.action in COSTLY:
            asked.append((player, player.question))
    if not asked:
        return None
    player, question = max(reversed(asked), key=lambda pair: pair[1].asked_at)
    request = say("❓ {name}, tap **{button}** again.", button=_label(question), name=plain_name(player.name))
    return Asking(request, _cost(state, player.user_id, question))


def tap_again(label: str) -> str:
    """Ask for a second tap, on a board that only one person sees."""
    return say("❓ Tap **{button}** again.", button=label)


def _label(question: Question) -> str:
    return {Command.STOP.value: say("Stop"), RESTART: START_AGAIN}.get(question.action) or say("Leave")


def _cost(state: RaceState, user_id: int, question: Question) -> str:
    if question.action == RESTART:
        return say("You start over, with no gems.")
    if question.action == Command.STOP:
        return _cost_of_stopping(state, user_id)
    return _cost_of_leaving(state, user_id)


def _cost_of_stopping(state: RaceState, user_id: int) -> str:
    racing = [one for one, racer in state.match.people.items() if racer.racing] if state.under_way else []
    gives_up = user_id in racing
    if state.event.rounds > 1:
        return say("Round lost, and the series ends.") if gives_up else say("The whole series ends.")
    if not gives_up:
        return say("It ends for everyone.")
    return say("It ends for all, and you come last.") if len(racing) > 1 else say("It counts as a loss.")


def _cost_of_leaving(state: RaceState, user_id: int) -> str:
    if not (state.under_way and state.match.people[user_id].racing):
        return say("You give up your seat.")
    if cost := state.event.format.cost_of_leaving:
        return say(cost)
    if state.description.settings.kind.rated and len(state.match.people) > 1:
        return say("You come last, and risk rating.")
    return say("It counts as a loss.")
