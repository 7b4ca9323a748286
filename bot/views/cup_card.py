"""What one person sees of a cup in private: their rank, and what to do next."""

from bot.language import number, say
from bot.models.cups import CupRecord, CupState
from bot.views.cup import ENDINGS, FINAL_AGAIN, NO_CHAMPION, cup_title, next_round_opens
from bot.views.cup_buttons import CupAction, cup_button
from bot.views.frame import Frame
from bot.views.names import Namer
from bot.views.words import points, round_label
from game.cup import FINALISTS, MAX_ENTRANTS, CupPhase


def card_frame(state: CupState, user_id: int, may_cancel: bool, now: float, name: Namer) -> Frame:
    record, cup = state.record, state.record.cup
    lines = []
    if score := next((one for one in cup.standings if one.racer == user_id), None):
        rank = say("#{rank} of {total}", rank=number(score.rank), total=number(len(cup.standings)))
        lines.append(say("Qualifying: **{rank}** · {points}", rank=rank, points=points(score.points)))
    if cup.phase.over:
        return Frame("\n".join([*lines, _ending(record, name)]), cup_title(record))
    advice, action = _next_step(state, user_id, now)
    lines.append(advice)
    if state.message_id and (state.in_final or user_id in cup.checked_in):
        link = record.header.place.link_to(record.header.channel_id, state.message_id)
        label = say("Go to the final") if state.in_final else say("Go to the cup's message")
        lines.append(f"[{label}]({link})")
    row = [cup_button(record.header.id, action)]
    if may_cancel:  # a bare "Cancel" would seem to undo the person's own entry or check-in
        row.append(cup_button(record.header.id, CupAction.CANCEL, say("Cancel the cup")))
    return Frame("\n".join(lines), cup_title(record), rows=(tuple(row),))


def confirm_cancel_frame(cup_id: int) -> Frame:
    """The harmless button comes last, where a double tap would land."""
    rows = (
        (cup_button(cup_id, CupAction.CONFIRM_CANCEL),),
        # Translators: a button: do not cancel the cup.
        (cup_button(cup_id, CupAction.SHOW, say("Keep it going")),),
    )
    return Frame(say("Cancel this cup for everyone? It will have no champion."), rows=rows)


def _ending(record: CupRecord, name: Namer) -> str:
    if record.champion_id in record.names:
        return say("🏆 {racer} wins the cup!", racer=name(record.names[record.champion_id]))
    return say(ENDINGS.get(record.cup.phase, NO_CHAMPION))


def _next_step(state: CupState, user_id: int, now: float) -> tuple[str, CupAction]:
    cup = state.record.cup
    if state.in_final:
        return say("The final is on, on the cup's own message."), CupAction.SHOW
    if user_id in cup.checked_in:
        return _checked_in(state, user_id), CupAction.SHOW
    if cup.may_check_in(user_id):
        again = f"{say(FINAL_AGAIN)}\n" if state.record.final_has_begun else ""
        return again + say("Check in for the final. The best eight who do will race."), CupAction.CHECK_IN
    if cup.phase is CupPhase.CHECK_IN:
        return say("The qualifying rounds are over."), CupAction.SHOW
    if user_id not in cup.entrants and len(cup.entrants) >= MAX_ENTRANTS:
        return say("This cup is full: it takes {seats} people.", seats=MAX_ENTRANTS), CupAction.SHOW
    if cup.phase is CupPhase.BREAK:
        return next_round_opens(cup), CupAction.PLAY
    if cup.phase is CupPhase.ROUND:
        return _in_a_round(state, user_id, now)
    if user_id in cup.entrants:
        advice = say(
            "You are in! The cup has not started yet. Press {button} once it has.", button=say("Play")
        )
        return advice, CupAction.PLAY
    return say("You have not joined this cup."), CupAction.JOIN


def _checked_in(state: CupState, user_id: int) -> str:
    cup = state.record.cup
    if cup.phase is CupPhase.ROUND:
        return say("You are checked in. Watch the cup's message, where the best eight to check in will race.")
    if user_id in [one.racer for one in cup.standings[:FINALISTS]]:
        return say("You are in the final. Watch the cup's own message.")
    return say("You are checked in as a reserve. Watch the cup's own message.")


def _in_a_round(state: CupState, user_id: int, now: float) -> tuple[str, CupAction]:
    cup = state.record.cup
    label = round_label(cup.round, cup.rounds)
    if user_id in state.racing and user_id not in cup.done:
        advice = say("Your run is under way. {button} shows its board again.", button=say("Play"))
        return advice, CupAction.PLAY
    if not cup.may_play(user_id, now):
        # Translators: {round} reads like "Round 1 of 3".
        waiting = say("{round} is waiting for the others.", round=label)
        return waiting, CupAction.PLAY if cup.round < cup.rounds else CupAction.SHOW
    if any(run.user_id == user_id and run.round == cup.round for run in cup.runs):
        return say("Your run was interrupted. Play it again, on another course."), CupAction.PLAY
    advice = say(
        "{round} is open. Your clock starts when you press {button}.", button=say("Play"), round=label
    )
    return advice, CupAction.PLAY
