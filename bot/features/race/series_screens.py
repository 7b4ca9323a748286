"""A series: its rounds look like any race, with the standings between them and a podium after."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.race.scorecard import AGENT_ID, Contender, Round, Scorecard, score_table
from bot.language import say, say_count
from bot.models.results import RaceRecord, RacerRecord, SaveState
from bot.models.state import Phase, RaceState
from bot.racing.screens.lobby import start_line
from bot.racing.screens.race_screens import RaceScreens
from bot.racing.screens.result import level_news, not_final, puzzles_answer
from bot.views.frame import Colour, Field, Frame, Row
from bot.views.words import category, gold, labelled, place, points, reason_for, round_label, seconds
from game.modes import RaceSettings


class SeriesScreens(RaceScreens):
    """Draws a series: a race's usual screens, the standings between rounds, and the podium."""

    def __init__(self, card: Scorecard, state: RaceState) -> None:
        super().__init__(state)
        self._card = card

    def main(self) -> Frame:
        state = self._state
        if state.under_way or state.phase is Phase.COUNTDOWN or not self._rounds:
            return super().main()
        if state.waiting or state.staying:
            return self._interval(self._rows_before_start())
        return self._podium()

    def _about(self) -> list[str]:
        return [
            *super()._about(),
            say("A series of {rounds} rounds.", rounds=self._state.event.rounds),
            say("A finish scores a point, and one more for each racer that you beat."),
        ]

    def _waiting(self, user_id: int) -> Frame:
        if self._rounds and self._state.phase is not Phase.COUNTDOWN:
            return self._interval(self._match_screens.own_controls(), user_id)
        return super()._waiting(user_id)

    @property
    def _rounds(self) -> tuple[Round, ...]:
        """Those that are over."""
        state = self._state
        earlier = self._card.earlier
        is_over = state.phase is Phase.OVER
        return (*earlier, Round(state.record, state.receipt)) if is_over and state.record else earlier

    @property
    def _table(self) -> list[Contender]:
        return score_table(filter(None, map(self._card.counted, self._rounds)))

    def _interval(self, rows: Sequence[Row], viewer_id: int | None = None) -> Frame:
        """Shown from the end of one round, and through the lobby of the next."""
        state = self._state
        table = self._table
        last = self._rounds[-1]
        lines = []
        for one in table:
            note = f" (+{one.score.gained})" if one.score.gained and self._card.counted(last) else ""
            if state.phase is Phase.LOBBY and one.score.racer not in (AGENT_ID, *state.lobby.players):
                # Translators: this racer is not in the next round.
                note = f" · {say('out')}"
            lines.append(_line(one) + note)
        hint = self._way_to_unstick() if state.slowed else say("Get ready…")
        if state.phase is Phase.LOBBY:
            scored = {one.score.racer for one in table}
            hint = start_line(state, viewer_id)
            lines += [
                f"➕ {labelled(player.seat, player.name)}"
                for user_id, player in state.lobby.players.items()
                if user_id not in scored
            ]
        return Frame(
            "\n".join([*self._last_round(), "", *lines]),
            f"🏁 {category(state.description.settings)}",
            (*self._unsaved(), Field(round_label(len(self._rounds) + 1, state.event.rounds), hint)),
            rows=tuple(rows),
        )

    def _podium(self) -> Frame:
        state = self._state
        table = self._table
        unsaved = self._unsaved()
        last = self._rounds[-1]
        lines = score_lines(table)
        if _has_broken_tie(table):
            lines.append(_how_ties_go(state.description.settings))
        is_complete = len(self._rounds) == state.event.rounds and not state.reason
        leaders = [one for one in table if one.score.rank == 1 and one.score.points]
        champions = leaders if is_complete or _is_conceded(state, leaders) else []
        if is_complete:
            title = say("The series is over")
            ending = self._last_round()
        else:
            kept = rounds_kept(sum(bool(self._card.counted(one)) for one in self._rounds))
            title = say("The series ended early")
            ending = [reason_for(state.reason) or _why_it_ended(state), kept]
        if len(champions) == 1 and not unsaved:
            champion = labelled(champions[0].seat, champions[0].name)
            title = say("🏆 {racer} wins the series!", racer=champion)
        buttons = replace(self._buttons, race_id=last.record.header.id)
        can_replay = not unsaved and last.receipt.state is SaveState.SAVED
        return Frame(
            "\n".join([*lines, "", *ending]).strip(),
            title,
            unsaved,
            category(buttons.settings),
            Colour.GOLD if champions else Colour.GREY,
            (buttons.after_race(state.event.format, can_replay, round=len(self._rounds)),),
        )

    def _unsaved(self) -> tuple[Field, ...]:
        states = (one.receipt.state for one in self._rounds)
        return tuple(not_final(one) for one in states if one not in (SaveState.SAVED, SaveState.WIPED))[:1]

    def _last_round(self) -> list[str]:
        number = len(self._rounds)
        last = self._rounds[-1]
        counted = self._card.counted(last)
        if counted is None:
            news = say("Round {round} does not count.", round=number)
        elif winner := next((one for one in counted.racers if one.place == 1), None):
            news = _round_won(number, counted, winner)
        elif any(one.place for one in last.record.racers):  # a lone racer has deleted their data
            news = say("Round {round} is over", round=number)
        else:
            news = say("Nobody finished round {round}.", round=number)
        levels = level_news(last.receipt.save_result.levels) if counted else []
        return [news, *levels, *puzzles_answer(last.record)]


def score_lines(table: Sequence[Contender]) -> list[str]:
    """List each racer's points and wins."""
    return [
        _line(one)
        + (f" · {say_count('{count} win', '{count} wins', one.score.wins)}" if one.score.wins else "")
        for one in table
    ]


def rounds_kept(rounds: int) -> str:
    """Say how many rounds of a broken series still count."""
    return say_count("The {count} round so far is kept.", "The {count} rounds so far are kept.", rounds)


def _is_conceded(state: RaceState, leaders: Sequence[Contender]) -> bool:
    """Whether a racer stopped the series while behind another person, who then wins it.

    Nobody wins one that broke off in another way, or a leader could end it as soon as they were ahead.
    """
    stopper = next((one for one in state.lobby.players.values() if one.seat == state.stopped_by), None)
    return stopper is not None and all(one.score.racer not in (AGENT_ID, stopper.user_id) for one in leaders)


def _round_won(number: int, record: RaceRecord, winner: RacerRecord) -> str:
    racer = labelled(winner.seat, winner.name)
    if winner.score is None:
        time = seconds(winner.time_ms or 0)
        return say("{racer} won round {round} in {time}.", racer=racer, round=number, time=time)
    if sum(one.place == 1 for one in record.racers) > 1:
        return say("Round {round} was a shared win.", round=number)
    return say("{racer} won round {round} with {gold}.", racer=racer, round=number, gold=gold(winner.score))


def _how_ties_go(settings: RaceSettings) -> str:
    if settings.is_timed:
        return say("Ties go by wins, finishes, then time.")
    return say("Ties go by wins, finishes, then gold.")


def _has_broken_tie(table: Sequence[Contender]) -> bool:
    scores = [one.score for one in table if one.score.points]
    return len({score.rank for score in scores}) > len({score.points for score in scores})


def _line(contender: Contender) -> str:
    score = contender.score
    sign = place(score.rank) if score.points else "➖"
    return f"{sign} {labelled(contender.seat, contender.name)} · **{points(score.points)}**"


def _why_it_ended(state: RaceState) -> str:
    return say("A round passed with no tap.") if state.lobby.players else say("Everyone left.")
