"""Where one person stands in a cup, and what they should do next. Every private card is drawn from this."""

from enum import Enum, auto
from typing import NamedTuple

from bot.models.cups import CupState
from bot.models.state import Phase
from game.cup import MAX_ENTRANTS, CupPhase, CupRun
from game.divisions import FINAL
from game.points import Score

LOOK_EVERY_S, LOOK_OFTEN_S = 30, 10
"""Enough to miss nothing without an edit: where the cup waits for the person, and where it does not."""


class Step(Enum):
    FULL = auto()
    JOIN = auto()
    AWAIT_START = auto()
    PLAY = auto()
    PLAY_AGAIN = auto()
    """Their run was interrupted."""
    RUNNING = auto()
    AWAIT_OTHERS = auto()
    MISSED_ROUND = auto()
    AWAIT_ROUND = auto()
    CHECK_IN = auto()
    AWAIT_FIELD = auto()
    """Checked in before the last round has closed."""
    AWAIT_FINAL = auto()
    RESERVE = auto()
    NOT_QUALIFIED = auto()
    PLAY_FINAL = auto()
    AWAIT_PODIUM = auto()
    MISSED_FINAL = auto()
    PLAY_DIVISION = auto()
    AWAIT_DIVISIONS = auto()
    OVER = auto()


class Turn(NamedTuple):
    step: Step
    at: int | None = None
    """The step's last call or, for one that waits, when the wait ends."""
    may_be_sooner: bool = False
    """Whether the cup can move on before then."""
    look_every_s: int = LOOK_EVERY_S


class Card(NamedTuple):
    turn: Turn
    is_entered: bool
    run: CupRun | None
    """Their finished attempt at the latest round, while that is news."""
    score: Score | None
    """From the rounds that have closed."""
    division: int = FINAL


def card_of(state: CupState, user_id: int, now: float) -> Card:
    cup = state.record.cup
    is_news = user_id in cup.done and not (state.in_final or cup.phase.over)
    score = next((one for one in cup.settled_standings if one.racer == user_id), None)
    turn = _turn(state, user_id, now)
    run = cup.division_runs.get(user_id) if cup.divisions else cup.run_of(user_id) if is_news else None
    division = cup.divisions.get(user_id, FINAL)
    return Card(turn, user_id in cup.entrants, run if run and run.done else None, score, division)


def _turn(state: CupState, user_id: int, now: float) -> Turn:
    cup = state.record.cup
    if user_id in cup.awaited_in_divisions:
        last_call = cup.deadline if cup.phase is CupPhase.DIVISIONS and not state.in_final else None
        return Turn(Step.RUNNING) if user_id in state.racing else Turn(Step.PLAY_DIVISION, last_call)
    if state.in_final and cup.phase is not CupPhase.CANCELLED:  # it goes on after the champion is home
        return _in_the_final(state, user_id)
    if cup.phase.over:
        return Turn(Step.OVER)
    if cup.phase is CupPhase.DIVISIONS:
        return Turn(Step.AWAIT_DIVISIONS)
    if cup.phase is CupPhase.CHECK_IN:
        return _at_the_check_in(state, user_id)
    if user_id not in cup.entrants and len(cup.entrants) >= MAX_ENTRANTS:
        return Turn(Step.FULL)
    if cup.phase is CupPhase.ROUND:
        return _in_a_round(state, user_id, now)
    if cup.phase is CupPhase.BREAK:
        return Turn(Step.AWAIT_ROUND, cup.deadline)
    if user_id not in cup.entrants:
        return Turn(Step.JOIN)
    return Turn(
        Step.AWAIT_START, cup.starts_at, look_every_s=LOOK_OFTEN_S if user_id == cup.host_id else LOOK_EVERY_S
    )


def _in_a_round(state: CupState, user_id: int, now: float) -> Turn:
    cup = state.record.cup
    if user_id in cup.checked_in:
        return Turn(Step.AWAIT_FIELD, look_every_s=LOOK_OFTEN_S)
    if cup.may_check_in(user_id):
        return Turn(Step.CHECK_IN)
    if user_id in cup.done:
        return Turn(Step.AWAIT_OTHERS)
    if user_id in state.racing:
        return Turn(Step.RUNNING)
    if not cup.may_play(user_id, now):
        return Turn(Step.MISSED_ROUND, look_every_s=LOOK_OFTEN_S)
    step = Step.PLAY_AGAIN if cup.run_of(user_id) else Step.PLAY
    if user_id in cup.awaited and now < (until := cup.awaits_until(user_id)):
        return Turn(step, until)
    return Turn(step, cup.deadline, may_be_sooner=True)


def _at_the_check_in(state: CupState, user_id: int) -> Turn:
    cup = state.record.cup
    is_favourite = user_id in cup.favourites
    if user_id in cup.checked_in:
        return Turn(Step.AWAIT_FINAL if is_favourite else Step.RESERVE, look_every_s=LOOK_OFTEN_S)
    if cup.may_check_in(user_id):
        return Turn(Step.CHECK_IN, cup.deadline, may_be_sooner=not is_favourite)
    return Turn(Step.NOT_QUALIFIED)


def _in_the_final(state: CupState, user_id: int) -> Turn:
    final = state.final
    if user_id not in state.finalists:
        return Turn(Step.AWAIT_DIVISIONS if user_id in state.record.cup.divisions else Step.MISSED_FINAL)
    if final is None:
        return Turn(Step.PLAY_FINAL)
    if final.waiting and user_id in final.lobby.players:
        return Turn(Step.PLAY_FINAL, round(final.closes_at) if final.phase is Phase.LOBBY else None)
    racer = final.race.people.get(user_id) if final.under_way else None
    return Turn(Step.PLAY_FINAL if racer and racer.racing else Step.AWAIT_PODIUM)
