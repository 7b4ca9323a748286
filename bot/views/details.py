"""All about a stored race that its result leaves out."""

from bot.language import say
from bot.models.results import RaceRecord
from bot.views.buttons import why_rows
from bot.views.frame import Colour, Field, Frame
from bot.views.modes import LOOKS
from bot.views.names import Namer
from bot.views.words import category, labelled, place, race_number, seconds, short_seconds
from game.replay import Playback


def details_frame(record: RaceRecord, ratings: dict[int, tuple[int, int]], name: Namer) -> Frame:
    header, view = record.header, LOOKS[record.header.settings.mode].view
    inputs = {racer.seat: racer.inputs for racer in record.racers}
    playback = Playback(header.settings, record.layout, header.seed, inputs)
    playback.advance(playback.length_ms)
    lines = []
    for racer in record.racers:
        run, label = playback.runs[racer.seat], labelled(racer.seat, racer.name, name)
        if racer.place and racer.time_ms is not None:
            lines.append(f"{place(racer.place)} {label} · **{seconds(racer.time_ms)}**")
            facts = [view.effort(run, len(racer.inputs) if racer.user_id else None)]
        else:
            lines.append(f"➖ {label} · {view.progress(run)}")
            facts = []
        if racer.start_ms:
            facts.append(say("🚦 waited {time}", time=short_seconds(racer.start_ms)))
        if change := ratings.get(racer.seat):
            facts.append(say("rating {before} → {after}", before=change[0], after=change[1]))
        lines += [f"└ {' · '.join(facts)}"] if facts else []
    # The agent steps cell by cell, so its run would count the fewest taps differently.
    best = next((racer for racer in record.racers if racer.user_id), record.racers[0])
    picture = view.final(playback.runs[best.seat])
    return Frame(
        "\n".join(lines),
        category(header.settings),
        (Field(picture.caption, picture.tiles),),
        race_number(header.id),
        Colour.GREY,
        why_rows(record),
    )
