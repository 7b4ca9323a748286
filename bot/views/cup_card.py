"""What one person sees of a cup in private: their rank, and what to do next."""

from bot.language import number, say
from bot.models.cups import CupState
from bot.views.cup import cup_title, points, round_label
from bot.views.cup_buttons import CupAction, cup_button
from bot.views.frame import Frame
from bot.views.words import relative_time
from game.cup import FINALISTS, MAX_ENTRANTS, CupPhase


def card_frame(state: CupState, user_id: int, is_organiser: bool, now: float) -> Frame:
    record, cup = state.record, state.record.cup
    lines = []
    if score := next((one for one in cup.standings if one.racer == user_id), None):
        rank = say("#{rank} of {total}", rank=number(score.rank), total=number(len(cup.standings)))
        lines.append(say("Qualifying: **{rank}** · {points}", rank=rank, points=points(score.points)))
    advice, action = _next_step(state, user_id, now)
    actions = [] if cup.phase.over else [action, *([CupAction.CANCEL] if is_organiser else [])]
    row = tuple(cup_button(record.header.id, one) for one in actions)
    return Frame("\n".join([*lines, advice]), cup_title(record), rows=(row,) if row else ())


def confirm_cancel_frame(cup_id: int) -> Frame:
    """The harmless button comes last, where a double tap would land."""
    rows = (
        (cup_button(cup_id, CupAction.CONFIRM_CANCEL),),
        (cup_button(cup_id, CupAction.SHOW, say("Keep it going")),),
    )
    return Frame(say("Cancel this cup for everyone? It will have no champion."), rows=rows)


def _next_step(state: CupState, user_id: int, now: float) -> tuple[str, CupAction]:
    cup = state.record.cup
    when = relative_time(cup.deadline)
    if cup.phase.over:
        return say("This cup is over.") if cup.phase is CupPhase.WON else say(
            "The cup was cancelled."
        ), CupAction.SHOW
    if state.in_final:
        return say("The final is on, on the cup's own message."), CupAction.SHOW
    if user_id in cup.checked_in:
        return _checked_in(state, user_id), CupAction.SHOW
    if cup.may_check_in(user_id):
        return say("Check in for the final. The best eight who do will race."), CupAction.CHECK_IN
    if cup.phase is CupPhase.BREAK:
        return say("Round {round} opens {when}", round=cup.round + 1, when=when), CupAction.PLAY
    if cup.phase is CupPhase.ROUND:
        return _in_a_round(state, user_id, now)
    if cup.phase is CupPhase.LOBBY:
        return say("The cup has not started yet."), CupAction.SHOW
    return say("The qualifying rounds are over."), CupAction.SHOW


def _checked_in(state: CupState, user_id: int) -> str:
    cup = state.record.cup
    if cup.phase is CupPhase.ROUND or user_id in [one.racer for one in cup.standings[:FINALISTS]]:
        return say("You are checked in. Watch the cup's own message for the final.")
    return say("You are checked in as a reserve. Watch the cup's own message.")


def _in_a_round(state: CupState, user_id: int, now: float) -> tuple[str, CupAction]:
    cup = state.record.cup
    label = round_label(cup.round, cup.rounds)
    if user_id not in cup.entrants and len(cup.entrants) >= MAX_ENTRANTS:
        return say("This cup is full: it takes {seats} people.", seats=MAX_ENTRANTS), CupAction.SHOW
    if user_id in state.racing and user_id not in cup.done:
        return say("Your run is under way. Play shows its board again."), CupAction.PLAY
    if not cup.may_play(user_id, now):
        waiting = say("{round} is waiting for the others.", round=label)
        return waiting, CupAction.PLAY if cup.round < cup.rounds else CupAction.SHOW
    if any(run.user_id == user_id and run.round == cup.round for run in cup.runs):
        return say("Your run was interrupted. Play it again, on another course."), CupAction.PLAY
    return say("{round} is open. Your clock starts when you press Play.", round=label), CupAction.PLAY
