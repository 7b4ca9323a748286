"""A race's message once it has ended."""

from bot.language import later, say
from bot.models.results import Aftermath, RaceRecord, Receipt, SaveState
from bot.models.times import shown_ms
from bot.views.board import racer_label, unfinished_status
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.modes import LOOKS
from bot.views.names import Namer
from bot.views.words import AGENT, TOKENS, category, place, race_number, racer_name, seconds
from game.modes import Kind
from game.race import Outcome, Race, Racer

_ENDINGS = {
    Outcome.COMPLETE: later("Results"),
    Outcome.TIME_UP: later("Time's up"),
    Outcome.STOPPED: later("Stopped"),
    Outcome.INTERRUPTED: later("Interrupted"),
}


def not_final(state: SaveState) -> Field:
    if state is SaveState.SAVING:
        return Field(say("⏳ Saving…"), say("These results are not final yet."))
    if state is SaveState.RETRYING:
        return Field(say("⏳ Not saved yet"), say("The database is not answering. Still trying."))
    return Field(say("⚠️ Could not be saved"), say("Only times with a place are on the leaderboard."))


def result_frame(buttons: RaceButtons, race: Race, receipt: Receipt, reason: str, name: Namer) -> Frame:
    view = LOOKS[buttons.settings.mode].view
    picture = view.final(race)
    saved = receipt.state is SaveState.SAVED
    entries = [reason] if reason else []
    for racer in race.standings():
        label = racer_label(racer, name)
        if racer.place is None or racer.time_ms is None:
            entries.append(f"➖ {label} · {unfinished_status(racer, picture)}")
            continue
        sign = place(racer.place) if racer.seat in receipt.seats else "⏳"
        details = [view.effort(race, racer)]
        if race.beat_rival(racer):
            # Translators: this racer finished ahead of the agent.
            details.append(say("beat {agent}", agent=AGENT))
        entries.append(f"{sign} {label} · **{seconds(racer.time_ms)}**\n└ {' · '.join(details)}")
    fields = [Field(say(_ENDINGS[race.outcome or Outcome.INTERRUPTED]), "\n".join(entries))]
    if not saved:
        fields.append(not_final(receipt.state))
    elif records := _records(race.finishers, receipt.aftermath, name):
        fields.append(Field(say("Records"), "\n".join(records)))
    if ratings := receipt.aftermath.ratings:
        changes = [
            f"{TOKENS[seat]} {after} ({after - before:+})" for seat, (before, after) in ratings.items()
        ]
        fields.append(Field(say("Ratings"), "\n".join(changes)))
    won = bool(race.finishers) and saved
    title = category(buttons.settings)
    if won:
        title = say("🏆 {racer} wins! {race}", racer=TOKENS[race.finishers[0].seat], race=title)
    return Frame(
        title=title,
        body=f"{picture.tiles}\n{picture.caption}",
        fields=tuple(fields),
        footer=race_number(buttons.race_id),
        colour=Colour.GOLD if won else Colour.GREY,
        rows=(buttons.after_race(can_replay=saved),),
    )


def orphan_frame(buttons: RaceButtons, record: RaceRecord | None, name: Namer) -> Frame:
    """For a board whose race the bot is no longer running, with whatever was stored of it."""
    finishes = stored_finishes(record, name) if record else []
    if (
        buttons.settings.kind is Kind.DAILY and record is None
    ):  # practice is not stored, so how it ended is unknown
        return Frame(
            say("This run is over, or was interrupted."), colour=Colour.GREY, rows=(buttons.after_race(),)
        )
    race = category(buttons.settings)
    if record is not None and record.outcome not in (None, Outcome.INTERRUPTED):
        title, body = say("{race} · over", race=race), say("This race is over.")
    else:
        title = say("{race} · interrupted", race=race)
        body = say("This race was interrupted, most likely by a restart.")
    return Frame(
        title=title,
        body=body,
        fields=(Field(say("Saved finishes"), "\n".join(finishes)),) if finishes else (),
        colour=Colour.GREY,
        rows=(buttons.after_race(),),
    )


def stored_finishes(record: RaceRecord, name: Namer) -> list[str]:
    return [
        f"{place(racer.place)} {TOKENS[racer.seat]} {name(racer_name(racer.seat, racer.name))}"
        f" · **{seconds(racer.time_ms)}**"
        for racer in record.racers
        if racer.place and racer.time_ms is not None
    ]


def _records(finishers: list[Racer], aftermath: Aftermath, name: Namer) -> list[str]:
    times = [
        (racer, shown_ms(racer.time_ms)) for racer in finishers if racer.user_id and racer.time_ms is not None
    ]
    best = aftermath.server_best
    lines = []
    ranked = [(racer, time_ms) for racer, time_ms in times if racer.user_id not in aftermath.hidden]
    if ranked and (best is None or ranked[0][1] < shown_ms(best.time_ms)):
        lines.append(say("👑 {racer} New server record!", racer=TOKENS[ranked[0][0].seat]))
    elif best:
        lines.append(say("👑 Server: {time} by {name}", time=seconds(best.time_ms), name=name(best.name)))
    for racer, time_ms in times:
        earlier = aftermath.earlier_best_ms.get(racer.user_id or 0)
        if earlier is None:
            lines.append(say("⭐ {racer} First personal best", racer=TOKENS[racer.seat]))
        elif time_ms < shown_ms(earlier):
            margin = seconds(shown_ms(earlier) - time_ms)
            lines.append(say("⭐ {racer} Personal best by {margin}", racer=TOKENS[racer.seat], margin=margin))
    return lines
