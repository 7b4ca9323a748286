"""What one person sees of a cup in private: what happened, what to press, and when.

No edit may ever reach a card. So its times have no tense, and one that waits says when to press Refresh.
"""

from dataclasses import replace

from bot.features.cup.card_state import Card, Step, Turn, card_of
from bot.features.cup.screens.buttons import CupAction, cup_button
from bot.features.cup.screens.public import (
    FINAL_AGAIN,
    cup_frame,
    cup_title,
    ending_of,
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
    """What the card asks for, unless it is only to wait."""
    return _ACTIONS.get(step)


def card_frame(state: CupState, card: Card, *, organises: bool = False, effort: str = "") -> Frame:
    record, step = state.record, card.turn.step
    lines = _so_far(record, card, effort)
    if step is Step.OVER:
        return _ending(state, card, lines)
    if record.champion_id in record.names:
        lines.append(say("🏆 {racer} wins the cup!", racer=plain_name(record.names[record.champion_id])))
    lines += _advice(state, card)
    if organises and record.cup.phase is CupPhase.LOBBY and not record.cup.starts_at:
        entrants = say_count("{count} entrant", "{count} entrants", len(record.cup.entrants))
        lines.append(f"{entrants} · {say('Press {button} when everyone is in.', button=say('Start'))}")
    else:
        lines += _when(state, card.turn)
    action = action_of(step)
    rows: list[Row] = [(cup_button(record.header.id, action or CupAction.SHOW),)]
    if organises:  # a bare "Cancel" would seem to undo the person's own entry or check-in
        cancel = cup_button(record.header.id, CupAction.CANCEL, say("Cancel the cup"))
        if record.cup.phase is CupPhase.LOBBY:
            rows.append((cup_button(record.header.id, CupAction.START), cancel))
        else:
            rows[0] += (cancel,)
    colour = Colour.GREEN if action else Colour.BLUE
    return Frame("\n".join(lines), cup_title(record), colour=colour, rows=tuple(rows))


def current_card_frame(state: CupState, user_id: int, now: float) -> Frame:
    return card_frame(state, card_of(state, user_id, now))


def other_cup_note(record: CupRecord) -> str:
    settings = record.header.settings
    return say(
        "This channel already has a cup, so your options were not used: {mode} · {difficulty} · rounds: "
        "{rounds}. For another, wait until it ends or use another channel.",
        mode=mode_label(settings.mode),
        difficulty=difficulty_label(settings.difficulty),
        rounds=record.cup.rounds,
    )


def confirm_cancel_frame(cup_id: int) -> Frame:
    """The harmless button comes last, where a double tap would land."""
    rows = (
        (cup_button(cup_id, CupAction.CONFIRM_CANCEL),),
        # Translators: a button: do not cancel the cup.
        (cup_button(cup_id, CupAction.SHOW, say("Keep it going")),),
    )
    return Frame(say("Cancel this cup for everyone? It will have no champion."), rows=rows)


def _so_far(record: CupRecord, card: Card, effort: str) -> list[str]:
    cup, lines = record.cup, []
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
    return lines


def _advice(state: CupState, card: Card) -> list[str]:
    record, cup, step = state.record, state.record.cup, card.turn.step
    lines = [say(FINAL_AGAIN)] if step is Step.CHECK_IN and record.final_has_begun else []
    has_missed_it = step is Step.AWAIT_ROUND and card.is_entered and not card.run
    if advice := _ADVICE.get(Step.MISSED_ROUND if has_missed_it else step):
        label, division = round_label(cup.round, cup.rounds), division_label(card.division)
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


def _when(state: CupState, turn: Turn) -> list[str]:
    action, refresh = action_of(turn.step), say("Refresh")
    if turn.step is Step.AWAIT_ROUND:
        return [next_round_opens(state.record.cup), say("Press {button} then.", button=refresh)]
    if turn.step is Step.AWAIT_START and turn.at:
        return [scheduled_start(turn.at)]
    if action is None:
        return [
            say("No news here? Press {button} every {seconds} s.", button=refresh, seconds=turn.look_every_s)
        ]
    if turn.at is None:
        return []
    if turn.step is Step.PLAY_FINAL:
        return [say("Countdown: {when}", when=relative_time(turn.at))]
    return [last_call(action, turn.at, may_be_sooner=turn.may_be_sooner)]


def _ending(state: CupState, card: Card, lines: list[str]) -> Frame:
    record = state.record
    lines = [*lines, *_own_place(record, card)]
    if record.cup.phase is not CupPhase.WON:
        return Frame("\n".join([*lines, ending_of(record.cup)]), cup_title(record))
    podium, own = cup_frame(state), cup_button(record.header.id, CupAction.CARD)
    rows = tuple(filter(None, (tuple(one for one in row if one != own) for row in podium.rows)))
    return replace(podium, body="\n".join([podium.body, "", *lines]).strip(), rows=rows)


def _own_place(record: CupRecord, card: Card) -> list[str]:
    own = next((one for one in record.places if card.score and one.user_id == card.score.racer), None)
    if own is None:
        return []
    lines = (
        [say("🏅 You win {division}!", division=division_label(card.division))] if own.won_division else []
    )
    lines.append(say("Overall: **#{place} of {total}**", place=own.place, total=own.field))
    return lines + ([f"{season_label(record.turn.season)}: +{points(own.points)}"] if record.turn else [])
