"""What one person sees of a cup in private: what happened, what to press, and when.

No edit may ever reach a card. So its times have no tense, and one that waits says when to press Refresh.
"""

from dataclasses import replace

from bot.features.cup.card_state import CardState, Prompt, Step, card_of
from bot.features.cup.screens.buttons import CupAction, cup_button
from bot.features.cup.screens.public import (
    FINAL_AGAIN,
    cup_frame,
    cup_title,
    ending_of,
    lapse_warning,
    last_call,
    next_round_opens,
    scheduled_start,
)
from bot.language import later, number, say, say_count
from bot.models.cups import CupRecord, CupState
from bot.racing.screens.lone_run import run_line
from bot.views.frame import Colour, Frame, Row
from bot.views.names import plain_name
from bot.views.words import (
    difficulty_label,
    division_label,
    mode_label,
    points,
    relative_time,
    round_label,
    season_label,
)
from game.cup import MAX_ENTRANTS, CupPhase
from game.divisions import FINAL

_ADVICE = {
    Step.FULL: later("This cup is full: it takes {seats} people."),
    Step.JOIN: later("You have not joined this cup."),
    Step.AWAIT_START: later("You are in! The cup has not started yet."),
    # Translators: {round} reads like "Round 1 of 3".
    Step.PLAY: later("**{round}** · Your clock starts when you press {button}."),
    Step.PLAY_AGAIN: later("Your run was interrupted. Play it again, on another course."),
    Step.RUNNING: later("Your run is under way. {button} shows its board again."),
    Step.AWAIT_OTHERS: later("{round} is waiting for the others."),
    Step.MISSED_ROUND: later("{round} has closed, and you did not play it."),
    Step.CHECK_IN: later("Check in for the final. The best eight who do will race."),
    Step.AWAIT_FIELD: later("You are checked in. The best eight to check in will race."),
    Step.AWAIT_FINAL: later("You are in the final. It begins when the check-in closes."),
    Step.RESERVE: later("You are checked in as a reserve, in case one of the best eight is not."),
    Step.NOT_QUALIFIED: later("The qualifying rounds are over."),
    Step.PLAY_FINAL: later("You are in the final! {button} opens your board."),
    Step.AWAIT_PODIUM: later("Your final is over. The podium comes when everyone is done."),
    Step.MISSED_FINAL: later("The final has begun without you."),
    Step.PLAY_DIVISION: later(
        "**{division}** · One last run, against those who qualified near you. "
        "Your clock starts when you press {button}."
    ),
    Step.AWAIT_DIVISIONS: later("Your place comes when the final and the divisions are over."),
}
_QUALIFYING = later("Qualifying: **{rank}** · {points}")
_AFTER_ROUND = later("After round {round}: **{rank}** · {points}")
_ACTIONS = {
    Step.JOIN: CupAction.JOIN,
    Step.CHECK_IN: CupAction.CHECK_IN,
    **dict.fromkeys(
        (Step.PLAY, Step.PLAY_AGAIN, Step.RUNNING, Step.PLAY_FINAL, Step.PLAY_DIVISION), CupAction.PLAY
    ),
}


def action_of(step: Step) -> CupAction | None:
    """Return the action that the card asks for, or None if the person is only to wait."""
    return _ACTIONS.get(step)


def card_frame(state: CupState, card: CardState, *, can_manage: bool = False, effort: str = "") -> Frame:
    """Draw a person's card.

    `can_manage` adds Start and Cancel. `effort` is what their run took, besides time.
    """
    record = state.record
    step = card.prompt.step
    lines = _results_so_far(record, card, effort)
    if step is Step.OVER:
        return _ended_frame(state, card, lines)
    if record.champion_id in record.names:
        lines.append(say("🏆 {racer} wins the cup!", racer=plain_name(record.names[record.champion_id])))
    lines += _advice(state, card)
    if can_manage and record.cup.phase is CupPhase.LOBBY and not record.cup.starts_at:
        entrants = say_count("{count} entrant", "{count} entrants", len(record.cup.entrants))
        lines.append(f"{entrants} · {say('Press {button} when everyone is in.', button=say('Start'))}")
    else:
        lines += _timing(state, card.prompt)
    action = action_of(step)
    rows: list[Row] = [(cup_button(record.header.id, action or CupAction.SHOW),)]
    if can_manage:  # a bare "Cancel" would seem to undo the person's own entry or check-in
        cancel = cup_button(record.header.id, CupAction.CANCEL, say("Cancel the cup"))
        if record.cup.phase is CupPhase.LOBBY:
            rows.append((cup_button(record.header.id, CupAction.START), cancel))
        else:
            rows[0] += (cancel,)
    colour = Colour.GREEN if action else Colour.BLUE
    return Frame("\n".join(lines), cup_title(record), colour=colour, rows=tuple(rows))


def current_card_frame(state: CupState, user_id: int, now: float) -> Frame:
    """Draw a person's card as it is at `now`, without the buttons that manage the cup."""
    return card_frame(state, card_of(state, user_id, now))


def other_cup_note(record: CupRecord) -> str:
    """Tell someone why `/cup` gave them a cup with other options than they typed."""
    settings = record.header.settings
    return say(
        "This channel already has a cup, so your options were not used: {mode} · {difficulty} · rounds: "
        "{rounds}. For another, wait until it ends or use another channel.",
        mode=mode_label(settings.mode),
        difficulty=difficulty_label(settings.difficulty),
        rounds=record.cup.rounds,
    )


def confirm_cancel_frame(cup_id: int) -> Frame:
    """Ask whether to cancel the cup. The harmless button comes last, where a double tap would land."""
    rows = (
        (cup_button(cup_id, CupAction.CONFIRM_CANCEL),),
        # Translators: a button: do not cancel the cup.
        (cup_button(cup_id, CupAction.SHOW, say("Keep it going")),),
    )
    return Frame(say("Cancel this cup for everyone? It will have no champion."), rows=rows)


def _results_so_far(record: CupRecord, card: CardState, effort: str) -> list[str]:
    cup = record.cup
    lines = []
    if card.run:
        run = run_line(card.run.time_ms, effort, card.run.too_quick, record.header.location)
        lines.append(run if card.division == FINAL else f"{division_label(card.division)} · {run}")
        if card.run.time_ms is not None and cup.phase is CupPhase.ROUND:
            lines.append(say("Its points are counted when the round closes."))
    if score := card.score:
        rank = say("#{rank} of {total}", rank=number(score.rank), total=number(len(cup.settled_standings)))
        heading = _QUALIFYING if cup.rounds_closed == cup.rounds else _AFTER_ROUND
        rank = rank if score.points else "➖"
        lines.append(say(heading, round=cup.rounds_closed, rank=rank, points=points(score.points)))
    if card.missed_check_in:
        lines.append(say("You missed the check-in for the final."))
    return lines


def _advice(state: CupState, card: CardState) -> list[str]:
    record = state.record
    cup = record.cup
    step = card.prompt.step
    lines = [say(FINAL_AGAIN)] if step is Step.CHECK_IN and record.final_has_begun else []
    has_missed_it = step is Step.AWAIT_ROUND and card.is_entered and not card.run
    if advice := _ADVICE.get(Step.MISSED_ROUND if has_missed_it else step):
        label = round_label(cup.round, cup.rounds)
        division = division_label(card.division)
        lines.append(say(advice, round=label, division=division, button=say("Play"), seats=MAX_ENTRANTS))
    has_round_left = step in (Step.PLAY, Step.AWAIT_ROUND) or (
        step is Step.MISSED_ROUND and cup.round < cup.rounds
    )
    if has_round_left and not card.is_entered:
        lines.append(say("Late? Play a round to enter."))
    if step in (Step.MISSED_FINAL, Step.AWAIT_DIVISIONS) and state.in_final and state.message_id:
        link = record.header.location.link_to(record.header.channel_id, state.message_id)
        lines.append(f"[{say('Watch the final')}]({link})")
    return lines


def _timing(state: CupState, prompt: Prompt) -> list[str]:
    """Say when the next step is due, or when to press Refresh."""
    action = action_of(prompt.step)
    refresh = say("Refresh")
    if prompt.step is Step.AWAIT_ROUND:
        return [next_round_opens(state.record.cup), say("Press {button} then.", button=refresh)]
    if prompt.step is Step.AWAIT_START and prompt.at:
        return [scheduled_start(prompt.at)]
    if action is None:
        seconds = prompt.refresh_every_s
        return [say("No news here? Press {button} every {seconds} s.", button=refresh, seconds=seconds)]
    if prompt.at is None:
        return []
    if prompt.step is Step.PLAY_FINAL:
        return [say("Countdown: {when}", when=relative_time(prompt.at))]
    return [last_call(action, prompt.at, may_be_sooner=prompt.may_be_sooner), *lapse_warning(state)]


def _ended_frame(state: CupState, card: CardState, lines: list[str]) -> Frame:
    record = state.record
    lines = [*lines, *_own_place(record, card)]
    if record.cup.phase is not CupPhase.WON:
        return Frame("\n".join([*lines, ending_of(record.cup)]), cup_title(record))
    podium = cup_frame(state)
    my_rank = cup_button(record.header.id, CupAction.CARD)
    rows = [tuple(button for button in row if button != my_rank) for row in podium.rows]
    body = "\n".join([podium.body, "", *lines]).strip()
    return replace(podium, body=body, rows=tuple(row for row in rows if row))


def _own_place(record: CupRecord, card: CardState) -> list[str]:
    own = next((one for one in record.places if card.score and one.user_id == card.score.racer), None)
    if own is None:
        return []
    lines = []
    if own.won_division:
        lines.append(say("🏅 You win {division}!", division=division_label(card.division)))
    lines.append(say("Overall: **#{place} of {total}**", place=own.place, total=own.field))
    if record.turn:
        lines.append(f"{season_label(record.turn.season)}: +{points(own.points)}")
    return lines
