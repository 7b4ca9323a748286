"""A race's message once it has ended. It fits one screen, and the rest is behind Details."""

from collections.abc import Mapping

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
    if state is SaveState.SAVING:
        return Field(say("⏳ Saving…"), say("These results are not final yet."))
    if state is SaveState.RETRYING:
        return Field(say("⏳ Not saved yet"), say("The database is not answering. Still trying."))
    if state is SaveState.WIPED:
        return Field(say("⚠️ Not stored"), say("A moderator reset the boards during this race."))
    return Field(say("⚠️ Could not be saved"), say("Only times with a place are on the leaderboard."))


def result_frame(buttons: RaceButtons, state: RaceState, record: RaceRecord) -> Frame:
    race, saved = state.race, state.receipt.state is SaveState.SAVED
    winner = race.finishers[0] if race.finishers and saved else None
    ending = say(_ENDINGS[race.outcome or Outcome.INTERRUPTED])
    lines = [_line(state, record, racer) for racer in race.standings()]
    if state.reason or (winner and race.outcome is Outcome.TIME_UP):
        lines.append(reason_for(state.reason) or ending)
    lines += puzzles_answer(record)
    if saved and race.outcome is Outcome.INTERRUPTED:
        lines += what_stood_still(
            buttons.settings, state.receipt.save_result.ratings, state.receipt.save_result.levels
        )
    if saved:
        news = [*_rival_news(state), *_records(state), *_tally(state)]
        lines += ["", *news] if news else []
    footer = category(buttons.settings)
    if state.receipt.save_result.ratings:
        # Translators: a legend: the arrows show changes of rating.
        footer += f" · {say('▲▼ rating')}"
    elif any(racer.start_ms for racer in race.racers):
        # Translators: a legend, with a noun: the light marks how long a racer waited.
        footer += f" · {say('🚦 wait')}"
    return Frame(
        title=say("🏆 {racer} wins!", racer=labelled(winner.seat, winner.name)) if winner else ending,
        body="\n".join(lines),
        fields=() if saved else (not_final(state.receipt.state),),
        footer=footer,
        colour=Colour.GOLD if winner else Colour.GREY,
        rows=(buttons.after_race(state.event.format, can_replay=saved),),
    )


def puzzles_answer(record: RaceRecord) -> list[str]:
    settings = record.header.settings
    if not LOOKS[settings.mode].is_puzzle:
        return []
    course = MODES[settings.mode].load(record.layout, record.header.seed)
    return [LOOKS[settings.mode].view.final(course.new_run(settings.controls)).caption]


def _line(state: RaceState, record: RaceRecord, racer: Racer) -> str:
    parts = [standing_line(record, racer, racer.run, "" if racer.seat in state.receipt.seats else "⏳")]
    if racer.start_ms:
        parts.append(f"🚦{short_seconds(racer.start_ms)}")
    return " · ".join([*parts, *rating_news(state.receipt.save_result.ratings, racer.seat)])


def rating_news(ratings: Changes, seat: int) -> list[str]:
    before, after = ratings.get(seat, (0, 0))
    return [f"{'▲' if after > before else '▼'}{number(abs(after - before))}"] if after != before else []


def what_stood_still(settings: RaceSettings, ratings: Changes, levels: Changes) -> list[str]:
    """For an interrupted race, whose racers cannot tell that from silence."""
    rating_moved, level_moved = (any(old != new for old, new in one.values()) for one in (ratings, levels))
    lines = [] if rating_moved or not settings.kind.rated else [say("No rating has changed.")]
    return lines + ([] if level_moved or not settings.kind.moves_levels else [say("No level has changed.")])


def _rival_news(state: RaceState) -> list[str]:
    """The margin is the host's, as the level was. A rival that was beaten is timed to its own finish."""
    race, difficulty, lines = state.race, state.description.settings.difficulty, []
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
    save_result, lines = state.receipt.save_result, []
    stored = (one for one in state.race.finishers if one.user_id and one.user_id not in save_result.erased)
    times = {racer: shown_ms(racer.time_ms or 0) for racer in stored}
    best, fastest = (
        save_result.server_best,
        next((one for one in times if one.user_id not in save_result.hidden), None),
    )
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


def _tally(state: RaceState) -> list[str]:
    """Someone who sat this race out goes by their name, as another may have their animal by now."""
    animals = {racer.user_id: TOKENS[racer.seat] for racer in state.race.racers}
    winners = [one for one in state.event.tally if one.wins]
    wins = " · ".join(
        f"{animals.get(one.user_id) or plain_name(one.name)}\u00a0{one.wins}" for one in winners
    )
    return [say("Wins so far: {tally}", tally=wins)] if wins else []


def stored_finishes(record: RaceRecord) -> list[str]:
    return [
        f"{place(racer.place)} {labelled(racer.seat, racer.name)} · **{seconds(racer.time_ms)}**"
        for racer in record.racers
        if racer.place and racer.time_ms is not None
    ]
