"""A series between its rounds, and its podium."""

from collections.abc import Sequence

from bot.language import say, say_count
from bot.models.results import RaceRecord, Receipt, SaveState
from bot.models.series import AGENT_ID, Contender, Series, score_table
from bot.models.state import Phase, RaceState
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame, Row
from bot.views.lobby import start_line
from bot.views.names import Namer
from bot.views.result import not_final, puzzles_answer
from bot.views.words import category, labelled, place, points, reason_for, round_label, seconds


def interval_frame(series: Series, state: RaceState, rows: Sequence[Row], name: Namer) -> Frame:
    """Shown from the end of one round, and through the lobby of the next."""
    records, receipts = _so_far(series, state)
    table = score_table(records)
    lines = [_line(one, name) + (f" (+{one.score.gained})" if one.score.gained else "") for one in table]
    if state.phase is Phase.LOBBY:
        for index, one in enumerate(table):
            if one.score.racer not in (AGENT_ID, *state.lobby.names):
                # Translators: this racer is not in the next round.
                lines[index] = f"{_line(one, name)} · {say('out')}"
        scored = {one.score.racer for one in table}
        lines += [
            f"➕ {labelled(state.lobby.seats[user_id], racer, name)}"
            for user_id, racer in state.lobby.names.items()
            if user_id not in scored
        ]
    heading = round_label(len(records) + 1, series.rounds)
    hint = (
        say("Discord is slow here. Stuck? Tap {button}.", button=say("Join"))
        if state.slowed
        else say("Get ready…")
    )
    next_round = Field(heading, start_line(state, name) if state.phase is Phase.LOBBY else hint)
    return Frame(
        "\n".join([_round_winner(records, name), *puzzles_answer(records[-1]), "", *lines]),
        f"🏁 {category(state.description.settings)}",
        (*_unsaved(receipts), next_round),
        rows=tuple(rows),
    )


def podium_frame(buttons: RaceButtons, series: Series, state: RaceState, name: Namer) -> Frame:
    records, receipts = _so_far(series, state)
    table, unsaved = score_table(records), _unsaved(receipts)
    lines = score_lines(table, name)
    if _has_broken_tie(table):
        lines.append(say("Ties go by wins, finishes, then time."))
    if state.phase is Phase.OVER and series.round == series.rounds and not state.reason:
        lines += ["", _round_winner(records, name), *puzzles_answer(records[-1])]
    else:
        lines += ["", reason_for(state.reason) or _why_it_ended(state), rounds_kept(len(records))]
    # Whoever led when it was cut short has not won, or a host could stop it as soon as they were ahead.
    champions = [one for one in table if one.score.rank == 1 and one.score.points and not state.reason]
    title = say("The series ended early") if state.reason else say("The series is over")
    if len(champions) == 1 and not unsaved:
        title = say("🏆 {racer} wins the series!", racer=labelled(champions[0].seat, champions[0].name, name))
    last_round = RaceButtons(records[-1].header.id, buttons.settings, buttons.rounds, buttons.series_id)
    return Frame(
        "\n".join(lines).strip(),
        title,
        unsaved,
        category(buttons.settings),
        Colour.GOLD if champions else Colour.GREY,
        (last_round.after_race(can_replay=not unsaved),),
    )


def score_lines(table: Sequence[Contender], name: Namer) -> list[str]:
    return [
        _line(one, name)
        + (f" · {say_count('{count} win', '{count} wins', one.score.wins)}" if one.score.wins else "")
        for one in table
    ]


def rounds_kept(rounds: int) -> str:
    return say_count("The {count} round so far is kept.", "The {count} rounds so far are kept.", rounds)


def _has_broken_tie(table: Sequence[Contender]) -> bool:
    scores = [one.score for one in table if one.score.points]
    return len({score.rank for score in scores}) > len({score.points for score in scores})


def _so_far(series: Series, state: RaceState) -> tuple[Sequence[RaceRecord], Sequence[Receipt]]:
    if state.phase is Phase.OVER and state.record:
        return (*series.earlier, state.record), (*series.receipts, state.receipt)
    return series.earlier, series.receipts


def _unsaved(receipts: Sequence[Receipt]) -> tuple[Field, ...]:
    return tuple(not_final(one.state) for one in receipts if one.state is not SaveState.SAVED)[:1]


def _line(contender: Contender, name: Namer) -> str:
    score = contender.score
    sign = place(score.rank) if score.points else "➖"
    return f"{sign} {labelled(contender.seat, contender.name, name)} · **{points(score.points)}**"


def _round_winner(records: Sequence[RaceRecord], name: Namer) -> str:
    best = records[-1].racers[0]
    if best.time_ms is None:
        return say("Nobody finished round {round}.", round=len(records))
    racer = labelled(best.seat, best.name, name)
    return say(
        "{racer} won round {round} in {time}.", racer=racer, round=len(records), time=seconds(best.time_ms)
    )


def _why_it_ended(state: RaceState) -> str:
    return say("A round passed with no tap.") if state.lobby.names else say("Everyone left.")
