"""A cup's public message."""

from collections.abc import Sequence

from bot.features.cup.screens.buttons import CupAction, cup_button
from bot.features.cup.screens.podium import NO_CHAMPION, OUT_OF_SEASON, podium_frame
from bot.language import later, number, say, say_count
from bot.models.cups import CupRecord, CupState
from bot.modes.registry import LOOKS
from bot.views.frame import Colour, Field, Frame, Style
from bot.views.names import plain_name
from bot.views.words import mode_label, place, points, relative_time, round_label
from game.cup import MAX_ENTRANTS, Cup, CupPhase

TOP = 10
NAMES_IN_LOBBY = 12
NAMES_AWAITED = 4
FINAL_AGAIN = later("The final gave no champion, so it is raced again on a new course.")
CANCELLED = later("The cup was cancelled.")
LAPSED = later("This cup was left for a day, and has lapsed.")
UNCONTESTED = later("Fewer than two people finished a run, so there is no final and no champion.")
ENDINGS = {CupPhase.CANCELLED: CANCELLED, CupPhase.LAPSED: LAPSED, CupPhase.UNCONTESTED: UNCONTESTED}


def cup_frame(state: CupState) -> Frame:
    """Draw the cup's public message, in whichever phase it is."""
    record = state.record
    match record.cup.phase:
        case CupPhase.LOBBY:
            return _lobby_frame(record)
        case CupPhase.ROUND | CupPhase.BREAK:
            return _standings_frame(state, _round_lines(state), CupAction.PLAY)
        case CupPhase.CHECK_IN:
            return _standings_frame(state, _check_in_lines(state), CupAction.CHECK_IN)
        case CupPhase.DIVISIONS | CupPhase.WON:
            return podium_frame(state, cup_title(record))
        case _:
            return Frame(ending_of(record.cup), cup_title(record), colour=Colour.GREY)


def ending_of(cup: Cup) -> str:
    """Say why a cup has ended without a champion."""
    if cup.phase is CupPhase.LAPSED and cup.starts_at and not cup.round:
        return say("This cup did not take place.")
    if cup.phase is CupPhase.LAPSED and cup.is_contested:
        return say("Nobody played on, so this cup has lapsed.")
    return say(ENDINGS.get(cup.phase, NO_CHAMPION))


def scheduled_start(at: int) -> str:
    """Say when a scheduled cup starts."""
    # Translators: {time} reads like "20:00", and {when} like "in an hour".
    return say(
        "Start: {time}, {when}. Those who have joined are called.", time=f"<t:{at}:t>", when=relative_time(at)
    )


def deleted_frame() -> Frame:
    """Draw what is left of a cup that has been deleted."""
    return Frame(say("This cup has been deleted."))


def cup_title(record: CupRecord) -> str:
    """Return the title of the cup's public message and of its cards."""
    return f"🏆 {say('Cup')} · {mode_label(record.header.settings.mode)}"


def next_round_opens(cup: Cup) -> str:
    """Say when the break ends."""
    return say("Start of round {round}: {when}", round=cup.round + 1, when=relative_time(cup.deadline))


def last_call(action: CupAction, at: int, *, may_be_sooner: bool) -> str:
    """Say until when someone can play or check in."""
    when = relative_time(at)
    if not may_be_sooner:
        # Translators: {when} reads like "in 20 seconds" or "a minute ago".
        return say("Last call: {when}", when=when)
    if action is CupAction.CHECK_IN:
        return say("Last call: {when}, or once the best eight have checked in", when=when)
    return say("Last call: {when}, or once everyone has played", when=when)


def lapse_warning(state: CupState) -> list[str]:
    """Warn that an abandoned cup is about to end. There is no line for any other cup."""
    if not state.record.cup.is_abandoned or state.paused or state.racing or state.in_final:
        return []
    return [say("⚠️ If nobody carries on by then, this cup ends and `/cup` opens a new one.")]


def _lobby_frame(record: CupRecord) -> Frame:
    header = record.header
    cup = record.cup
    about = [
        LOOKS[header.settings.mode].view.goal(header.settings.controls),
        say_count(
            "{count} round on your own board, then a final for the best eight and divisions for the rest.",
            "{count} rounds on your own board, then a final for the best eight and divisions for the rest.",
            cup.rounds,
        ),
        say("A finish scores a point, and one more for each racer that you beat."),
    ]
    if not record.in_season:
        about.append(say(OUT_OF_SEASON))
    if cup.starts_at:
        about.append(scheduled_start(cup.starts_at))
    elif record.host_id:
        host = plain_name(record.names[record.host_id])
        if record.header.location.is_server:
            about.append(say("{host} or a moderator starts it.", host=host))
        else:
            about.append(say("{host} starts it.", host=host))
    else:
        about.append(say("Its host is gone, so anyone who has joined can start it."))
    # Translators: a heading over the people who have joined a cup.
    heading = say("Entered · {taken} of {seats}", taken=len(cup.entrants), seats=MAX_ENTRANTS)
    newest = _some_names(record, cup.entrants[::-1], NAMES_IN_LOBBY) or say("Nobody yet.")
    # Start lies where the next screen has Cancel, which only asks.
    actions = CupAction.JOIN, CupAction.LEAVE, CupAction.START, CupAction.CANCEL
    row = tuple(cup_button(header.id, action) for action in actions)
    return Frame("\n".join(about), cup_title(record), (Field(heading, newest),), rows=(row,))


def _round_lines(state: CupState) -> list[str]:
    cup = state.record.cup
    if cup.phase is CupPhase.BREAK:
        opens = _unless_paused(state, next_round_opens(cup))
        return [f"**{say('Round {round} is over', round=cup.round)}**", opens, *_invitation(state)]
    awaited = [one for one in cup.awaited if one not in state.racing]
    window = last_call(CupAction.PLAY, cup.deadline, may_be_sooner=True)
    if state.time_is_up:
        # Translators: no more runs can be started in this round.
        window = say("Play has closed. The last runs are finishing.")
    field = len(cup.done | state.racing) + len(awaited)
    lines = [
        f"**{round_label(cup.round, cup.rounds)}**",
        _unless_paused(state, window),
        *lapse_warning(state),
        say(
            "✅ {done} of {field} done · {racing} racing",
            done=len(cup.done),
            field=field,
            racing=len(state.racing - cup.done),
        ),
    ]
    if awaited and (state.paused or not state.time_is_up):
        lines.append(say("⏳ Waiting for {names}", names=_some_names(state.record, awaited, NAMES_AWAITED)))
    if cup.host_id and cup.host_id in awaited:
        host_awaited_until = cup.awaits_until(cup.host_id)
        if host_awaited_until < cup.deadline:
            lines.append(say("Last call for the host: {when}", when=relative_time(host_awaited_until)))
    return [*lines, *_invitation(state)]


def _invitation(state: CupState) -> list[str]:
    cup = state.record.cup
    is_too_late = cup.round == cup.rounds and state.time_is_up and not state.paused
    return [] if is_too_late or len(cup.entrants) >= MAX_ENTRANTS else [say("Late? Play a round to enter.")]


def _check_in_lines(state: CupState) -> list[str]:
    again = [say(FINAL_AGAIN)] if state.record.final_has_begun else []
    return [
        f"**{say('Check in for the final')}**",
        *again,
        say("The best eight who check in will race. Ranked lower? Check in as a reserve."),
        _unless_paused(state, last_call(CupAction.CHECK_IN, state.record.cup.deadline, may_be_sooner=True)),
        *lapse_warning(state),
    ]


def _unless_paused(state: CupState, line: str) -> str:
    return say("⏸️ Paused. The next tap carries on.") if state.paused else line


def _standings_frame(state: CupState, lines: list[str], action: CupAction) -> Frame:
    record = state.record
    cup = record.cup
    ticked = {CupPhase.ROUND: cup.done, CupPhase.CHECK_IN: cup.checked_in}.get(cup.phase, frozenset())
    top = [
        f"{place(score.rank) if score.points else '➖'} "
        f"{plain_name(record.names[score.racer])} · **{points(score.points)}**"
        + (" ✅" if score.racer in ticked else "")
        for score in cup.standings[:TOP]
    ]
    heading = say("Top ten so far") if cup.phase is CupPhase.ROUND else say("Top ten")
    main_button = cup_button(record.header.id, action)
    if cup.phase is CupPhase.BREAK or (cup.phase is CupPhase.ROUND and state.time_is_up and not state.paused):
        # It stays live, as the next edit may be delayed.
        main_button = main_button._replace(style=Style.SECONDARY)
    my_rank = cup_button(record.header.id, CupAction.CARD)
    cancel = cup_button(record.header.id, CupAction.CANCEL)
    return Frame(
        "\n".join(lines),
        cup_title(record),
        (Field(heading, "\n".join(top)),) if top else (),
        say("Ties: most wins, most finishes, least time") if top else "",
        Colour.GREEN,
        ((main_button, my_rank, cancel),),
    )


def _some_names(record: CupRecord, user_ids: Sequence[int], most: int) -> str:
    names = ", ".join(plain_name(record.names[one]) for one in user_ids[:most])
    return f"{names} +{number(len(user_ids) - most)}" if len(user_ids) > most else names
