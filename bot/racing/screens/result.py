"""A race's message once it has ended. It fits one screen, and the rest is behind Details."""

from collections.abc import Mapping, Sequence

from bot.language import later, number, say
from bot.models.results import RaceRecord, SaveState
from bot.models.state import RaceState
from bot.models.times import shown_ms
from bot.modes.registry import LOOKS
from bot.racing.screens.standings import standing_line
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.names import plain_name
from bot.views.words import (
    TOKENS,
    category,
    labelled,
    mark,
    place,
    reason_for,
    seconds,
    short_seconds,
)
from game.ladder import level_of
from game.modes import MODES, RaceSettings
from game.race import Outcome, Racer

Changes = Mapping[int, tuple[int, int]]
"""By seat: before and after."""

_ENDINGS = {
    Outcome.COMPLETE: later("Results"),
    Outcome.TIME_UP: later("Time's up"),
    # Translators: a heading: the race was stopped.
    Outcome.STOPPED: later("Stopped"),
    Outcome.INTERRUPTED: later("Interrupted"),
}


def not_final(state: SaveState) -> Field:
    """Say why a result is not final."""
    if state is SaveState.SAVING:
        return Field(say("⏳ Saving…"), say("These results are not final yet."))
    if state is SaveState.RETRYING:
        return Field(say("⏳ Not saved yet"), say("The database is not answering. Still trying."))
    if state is SaveState.WIPED:
        return Field(say("⚠️ Not stored"), say("A moderator reset the boards during this race."))
    return Field(say("⚠️ Could not be saved"), say("Only times with a place are on the leaderboard."))


def result_frame(state: RaceState, record: RaceRecord) -> Frame:
    """Draw the result of a timed race."""
    race = state.race
    lines = [_line(state, record, racer) for racer in race.standings()]
    winners = [labelled(racer.seat, racer.name) for racer in race.finishers[:1]]
    # Translators: a legend, with a noun: the light marks how long a racer waited.
    legend = say("🚦 wait") if any(racer.start_ms for racer in race.racers) else ""
    return closing_frame(state, record, lines, winners, [*_rival_news(state), *_records(state)], legend)


def closing_frame(
    state: RaceState,
    record: RaceRecord,
    standings: Sequence[str],
    winners: Sequence[str],
    news: Sequence[str] = (),
    legend: str = "",
) -> Frame:
    """Lay out any result. Its winners and its news are shown only once it has been stored."""
    buttons = RaceButtons.of(state.description)
    save_result = state.receipt.save_result
    saved = state.receipt.state is SaveState.SAVED
    is_won = saved and bool(winners)
    ending = say(_ENDINGS[record.outcome or Outcome.INTERRUPTED])
    lines = list(standings)
    if state.reason or (is_won and record.outcome is Outcome.TIME_UP):
        lines.append(reason_for(state.reason) or ending)
    lines += puzzles_answer(record)
    if saved and record.outcome is Outcome.INTERRUPTED:
        lines += unchanged_scores(buttons.settings, save_result.ratings, save_result.levels)
    news = [*news, *_tally(state, record)]
    if saved and news:
        lines += ["", *news]
    if save_result.ratings:
        # Translators: a legend: the arrows show changes of rating.
        legend = say("▲▼ rating")
    return Frame(
        title=_who_won(winners) if is_won else ending,
        body="\n".join(lines),
        fields=() if saved else (not_final(state.receipt.state),),
        footer=" · ".join(filter(None, [category(buttons.settings), legend])),
        colour=Colour.GOLD if is_won else Colour.GREY,
        rows=(buttons.after_race(state.event.format, can_replay=saved),),
    )


def _who_won(winners: Sequence[str]) -> str:
    return say("🏆 {racer} wins!", racer=winners[0]) if len(winners) == 1 else say("🏆 A shared win!")


def puzzles_answer(record: RaceRecord) -> list[str]:
    """Give a puzzle's shortest route. Other modes have no such line."""
    settings = record.header.settings
    if not (settings.is_timed and LOOKS[settings.mode].is_puzzle):
        return []
    course = MODES[settings.mode].load(record.layout, record.header.seed)
    return [LOOKS[settings.mode].view.final(course.new_run(settings.controls)).caption]


def _line(state: RaceState, record: RaceRecord, racer: Racer) -> str:
    parts = [standing_line(record, racer, racer.run, "" if racer.seat in state.receipt.seats else "⏳")]
    if racer.start_ms:
        parts.append(f"🚦{short_seconds(racer.start_ms)}")
    return " · ".join([*parts, *rating_news(state.receipt.save_result.ratings, racer.seat)])


def rating_news(ratings: Changes, seat: int) -> list[str]:
    """Show how a seat's rating moved, if it did."""
    before, after = ratings.get(seat, (0, 0))
    return [f"{'▲' if after > before else '▼'}{number(abs(after - before))}"] if after != before else []


def unchanged_scores(settings: RaceSettings, ratings: Changes, levels: Changes) -> list[str]:
    """Say that ratings or levels have not changed. After an interruption, silence would leave doubt."""
    lines = []
    if settings.kind.rated and not _any_changed(ratings):
        lines.append(say("No rating has changed."))
    if settings.kind.moves_levels and not _any_changed(levels):
        lines.append(say("No level has changed."))
    return lines


def _any_changed(changes: Changes) -> bool:
    return any(before != after for before, after in changes.values())


def _rival_news(state: RaceState) -> list[str]:
    """Say how the host did against the rival, whose level was theirs. A beaten one is timed to its finish."""
    race = state.race
    difficulty = state.description.settings.difficulty
    lines = []
    host = race.people.get(state.description.entrants[0].user_id) or race.racers[0]
    level = level_of(difficulty)
    if level and host.time_ms is not None and (rival_ms := race.rival_time_ms()):
        margin = seconds(abs(shown_ms(rival_ms) - shown_ms(host.time_ms)))
        racer = TOKENS[host.seat]
        if race.beat_rival(host):
            # Translators: {margin} reads like "1.20 s".
            lines.append(
                say("{racer} beat level {level} by {margin}.", racer=racer, level=level, margin=margin)
            )
        else:
            lines.append(
                say("{racer} lost to level {level} by {margin}.", racer=racer, level=level, margin=margin)
            )
    return lines + level_news(state.receipt.save_result.levels)


def level_news(levels: Changes) -> list[str]:
    """Say whose level has moved up or down."""
    lines = []
    for seat, (before, after) in levels.items():
        if after > before:
            lines.append(say("{racer} moves up to level {level}.", racer=TOKENS[seat], level=after))
        elif after < before:
            lines.append(say("{racer} moves down to level {level}.", racer=TOKENS[seat], level=after))
    return lines


def _records(state: RaceState) -> list[str]:
    if not state.description.settings.kind.sets_records:
        return []
    save_result = state.receipt.save_result
    lines = []
    stored = (one for one in state.race.finishers if one.user_id and one.user_id not in save_result.erased)
    times = {racer: shown_ms(racer.time_ms or 0) for racer in stored}
    best = save_result.server_best
    fastest = next((one for one in times if one.user_id not in save_result.hidden), None)
    if fastest and (best is None or times[fastest] < shown_ms(best.time_ms)):
        lines.append(say("👑 New record: {racer}", racer=labelled(fastest.seat, fastest.name)))
    elif best:
        lines.append(
            say("👑 Record: {time} by {name}", time=seconds(best.time_ms), name=plain_name(best.name))
        )
    improved = [
        TOKENS[racer.seat]
        for racer, time_ms in times.items()
        if time_ms < shown_ms(save_result.earlier_best_ms.get(racer.user_id or 0, 0))
    ]
    if improved:
        lines.append(say("📈 Personal best: {racers}", racers=" ".join(improved)))
    return lines


def _tally(state: RaceState, record: RaceRecord) -> list[str]:
    """List the wins so far. Someone who sat out goes by name, as another may have their animal by now."""
    animals = {racer.user_id: TOKENS[racer.seat] for racer in record.everyone}
    winners = [one for one in state.event.tally if one.wins]
    wins = " · ".join(
        f"{animals.get(one.user_id) or plain_name(one.name)}\u00a0{one.wins}" for one in winners
    )
    return [say("Wins so far: {tally}", tally=wins)] if wins else []


def stored_finishes(record: RaceRecord) -> list[str]:
    """List the finishes that a stored race has."""
    return [
        f"{place(racer.place)} {labelled(racer.seat, racer.name)} · **{mark(racer.time_ms, racer.score)}**"
        for racer in record.racers
        if racer.place
    ]
