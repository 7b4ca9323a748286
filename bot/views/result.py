"""A race's message once it has ended."""

from bot.models.results import Aftermath, RaceRecord, Receipt, SaveState
from bot.models.times import shown_ms
from bot.views.board import racer_label
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.modes import LOOKS
from bot.views.names import Namer
from bot.views.words import AGENT, TOKENS, category, place, seconds
from game.modes import Kind
from game.race import Outcome, Race, Racer

_ENDINGS = {
    Outcome.COMPLETE: "Results",
    Outcome.TIME_UP: "Time's up",
    Outcome.STOPPED: "Stopped",
    Outcome.INTERRUPTED: "Interrupted",
}
NOT_FINAL = {
    SaveState.SAVING: Field("⏳ Saving…", "These results are not final yet."),
    SaveState.RETRYING: Field("⏳ Not saved yet", "The database is not answering. Still trying."),
    SaveState.FAILED: Field("⚠️ Could not be saved", "Only times with a place are on the leaderboard."),
}


def result_frame(buttons: RaceButtons, race: Race, receipt: Receipt, reason: str, name: Namer) -> Frame:
    view = LOOKS[buttons.settings.mode].view
    picture = view.final(race)
    saved = receipt.state is SaveState.SAVED
    entries = [reason] if reason else []
    for racer in race.standings():
        label = racer_label(racer, name)
        if racer.place is None or racer.time_ms is None:
            entries.append(f"➖ {label} · {'left' if racer.left else picture.progress[racer.seat]}")
            continue
        sign = place(racer.place) if racer.seat in receipt.seats else "⏳"
        details = [view.effort(race, racer), *([f"beat {AGENT}"] if race.beat_rival(racer) else [])]
        entries.append(f"{sign} {label} · **{seconds(racer.time_ms)}**\n└ {' · '.join(details)}")
    fields = [Field(_ENDINGS[race.outcome or Outcome.INTERRUPTED], "\n".join(entries))]
    if not saved:
        fields.append(NOT_FINAL[receipt.state])
    elif records := _records(race.finishers, receipt.aftermath, name):
        fields.append(Field("Records", "\n".join(records)))
    if ratings := receipt.aftermath.ratings:
        changes = [
            f"{TOKENS[seat]} {after} ({after - before:+})" for seat, (before, after) in ratings.items()
        ]
        fields.append(Field("Ratings", "\n".join(changes)))
    won = bool(race.finishers) and saved
    return Frame(
        title=f"{f'🏆 {TOKENS[race.finishers[0].seat]} wins! ' if won else ''}{category(buttons.settings)}",
        body=f"{picture.tiles}\n{picture.caption}",
        fields=tuple(fields),
        footer=f"Race {buttons.race_id}",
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
            "This run is over, or was interrupted.", colour=Colour.GREY, rows=(buttons.after_race(),)
        )
    ended = record is not None and record.outcome not in (None, Outcome.INTERRUPTED)
    return Frame(
        title=f"{category(buttons.settings)} · {'over' if ended else 'interrupted'}",
        body="This race is over." if ended else "This race was interrupted, most likely by a restart.",
        fields=(Field("Saved finishes", "\n".join(finishes)),) if finishes else (),
        colour=Colour.GREY,
        rows=(buttons.after_race(),),
    )


def stored_finishes(record: RaceRecord, name: Namer) -> list[str]:
    return [
        f"{place(racer.place)} {TOKENS[racer.seat]} {name(racer.name)} · **{seconds(racer.time_ms)}**"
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
        lines.append(f"👑 {TOKENS[ranked[0][0].seat]} New server record!")
    elif best:
        lines.append(f"👑 Server: {seconds(best.time_ms)} by {name(best.name)}")
    for racer, time_ms in times:
        earlier = aftermath.earlier_best_ms.get(racer.user_id or 0)
        if earlier is None:
            lines.append(f"⭐ {TOKENS[racer.seat]} First personal best")
        elif time_ms < shown_ms(earlier):
            lines.append(f"⭐ {TOKENS[racer.seat]} Personal best by {seconds(shown_ms(earlier) - time_ms)}")
    return lines
