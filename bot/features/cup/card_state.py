"""Where one person stands in a cup, and what they should do next. Every private card is drawn from this."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from bot.models.cups import CupState
from bot.models.state import Phase
from game.cup import FINALISTS, MAX_ENTRANTS, CupPhase, CupRun
from game.divisions import FINAL
from game.points import Score

REFRESH_EVERY_S = 30
"""How often to press Refresh so as to miss nothing without an edit, where the cup waits for the person."""
REFRESH_OFTEN_S = 10
"""The same, where the cup does not wait."""


class Step(Enum):
    """What a person should do next in a cup, or what they are waiting for."""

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


class Prompt(NamedTuple):
    """A person's next step, with its timing."""

    step: Step
    at: int | None = None
    """The step's last call or, for one that waits, when the wait ends."""
    may_be_sooner: bool = False
    """Whether the cup can move on before then."""
    refresh_every_s: int = REFRESH_EVERY_S


class CardState(NamedTuple):
    """The facts that one person's card shows."""

    prompt: Prompt
    is_entered: bool
    run: CupRun | None
    """Their finished attempt at the latest round, while that is news."""
    score: Score | None
    """From the rounds that have closed."""
    division: int = FINAL
    missed_check_in: bool = False
    """Whether checking in would have put them in the final."""


def card_of(state: CupState, user_id: int, now: float) -> CardState:
    """Work out what a person's card should show at `now`."""
    cup = state.record.cup
    return CardState(
        prompt=_prompt(state, user_id, now),
        is_entered=user_id in cup.entrants,
        run=_run_to_report(state, user_id),
        score=next((score for score in cup.settled_standings if score.racer == user_id), None),
        division=cup.divisions.get(user_id, FINAL),
        missed_check_in=_missed_check_in(state, user_id),
    )


def _missed_check_in(state: CupState, user_id: int) -> bool:
    """Return whether the final left a seat empty, or gave one to somebody whom this person had outranked."""
    cup = state.record.cup
    if state.in_final:
        finalists = state.finalists
    elif cup.phase.has_champion:
        finalists = frozenset(one for one, division in cup.divisions.items() if division == FINAL)
    else:
        return False
    if user_id in finalists or user_id not in cup.divisions:
        return False
    ranked = [score.racer for score in cup.standings_as_played]
    ahead = takewhile(lambda racer: racer != user_id, ranked)
    return len(finalists.intersection(ahead)) < FINALISTS


def _run_to_report(state: CupState, user_id: int) -> CupRun | None:
    cup = state.record.cup
    if cup.divisions:
        run = cup.division_runs.get(user_id)
    elif state.in_final or cup.phase.over:
        return None
    else:
        run = cup.run_of(user_id)
    return run if run and run.done else None


def _prompt(state: CupState, user_id: int, now: float) -> Prompt:
    cup = state.record.cup
    if user_id in cup.awaited_in_divisions:
        last_call = cup.deadline if cup.phase is CupPhase.DIVISIONS and not state.in_final else None
        return Prompt(Step.RUNNING) if user_id in state.racing else Prompt(Step.PLAY_DIVISION, last_call)
    if state.in_final and cup.phase is not CupPhase.CANCELLED:  # it goes on after the champion is home
        return _in_the_final(state, user_id)
    if cup.phase.over:
        return Prompt(Step.OVER)
    if cup.phase is CupPhase.DIVISIONS:
        return Prompt(Step.AWAIT_DIVISIONS)
    if cup.phase is CupPhase.CHECK_IN:
        return _at_the_check_in(state, user_id)
    if user_id not in cup.entrants and len(cup.entrants) >= MAX_ENTRANTS:
        return Prompt(Step.FULL)
    if cup.phase is CupPhase.ROUND:
        return _in_a_round(state, user_id, now)
    if cup.phase is CupPhase.BREAK:
        return Prompt(Step.AWAIT_ROUND, cup.deadline)
    if user_id not in cup.entrants:
        return Prompt(Step.JOIN)
    refresh_every_s = REFRESH_OFTEN_S if user_id == cup.host_id else REFRESH_EVERY_S
    return Prompt(Step.AWAIT_START, cup.starts_at, refresh_every_s=refresh_every_s)


def _in_a_round(state: CupState, user_id: int, now: float) -> Prompt:
    cup = state.record.cup
    if user_id in cup.checked_in:
        return Prompt(Step.AWAIT_FIELD, refresh_every_s=REFRESH_OFTEN_S)
    if cup.may_check_in(user_id):
        return Prompt(Step.CHECK_IN)
    if user_id in cup.done:
        return Prompt(Step.AWAIT_OTHERS)
    if user_id in state.racing:
        return Prompt(Step.RUNNING)
    if not cup.may_play(user_id, now):
        return Prompt(Step.MISSED_ROUND, refresh_every_s=REFRESH_OFTEN_S)
    step = Step.PLAY_AGAIN if cup.run_of(user_id) else Step.PLAY
    if user_id in cup.awaited and now < cup.awaits_until(user_id):
        return Prompt(step, cup.awaits_until(user_id))
    return Prompt(step, cup.deadline, may_be_sooner=True)


def _at_the_check_in(state: CupState, user_id: int) -> Prompt:
    cup = state.record.cup
    is_favourite = user_id in cup.favourites
    if user_id in cup.checked_in:
        return Prompt(Step.AWAIT_FINAL if is_favourite else Step.RESERVE, refresh_every_s=REFRESH_OFTEN_S)
    if cup.may_check_in(user_id):
        return Prompt(Step.CHECK_IN, cup.deadline, may_be_sooner=not is_favourite)
    return Prompt(Step.NOT_QUALIFIED)


def _in_the_final(state: CupState, user_id: int) -> Prompt:
    final = state.final
    if user_id not in state.finalists:
        return Prompt(Step.AWAIT_DIVISIONS if user_id in state.record.cup.divisions else Step.MISSED_FINAL)
    if final is None:
        return Prompt(Step.PLAY_FINAL)
    if final.waiting and user_id in final.lobby.players:
        return Prompt(Step.PLAY_FINAL, round(final.closes_at) if final.phase is Phase.LOBBY else None)
    racer = final.race.people.get(user_id) if final.under_way else None
    return Prompt(Step.PLAY_FINAL if racer and racer.racing else Step.AWAIT_PODIUM)
