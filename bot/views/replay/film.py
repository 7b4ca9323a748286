"""Plays the inputs back against a clock, and films that."""

from PIL import Image, ImageDraw

from bot.language import ENGLISH, decimal, say, speaking
from bot.models.placings import Placing, placings, playback_of
from bot.models.results import RaceRecord, RacerRecord
from bot.views.daily import MEDALS
from bot.views.frame import Attachment, Colour, Frame
from bot.views.modes import LOOKS
from bot.views.names import Namer
from bot.views.replay.animals import animal_of
from bot.views.replay.canvas import Ink, as_gif, blank, font
from bot.views.standings import standing_line
from bot.views.words import category, seconds
from game.daily import medal_earned
from game.modes import Kind

FRAME_MS, LAST_FRAME_MS = 120, 3000
MAX_FRAMES = 150
"""A longer race is sped up."""
SETTLING_FRAMES = 3
CLOCK_HEIGHT = 28


def film(record: RaceRecord, language: str = ENGLISH) -> bytes:
    """Runs in a worker process, which must be told the language."""
    with speaking(language):
        return _film(record)


def _film(record: RaceRecord) -> bytes:
    playback = playback_of(record)
    painter = LOOKS[record.header.settings.mode].painter(playback.runs)
    step_ms = max(FRAME_MS, playback.length_ms // MAX_FRAMES + 1)
    moments = range(0, playback.length_ms + SETTLING_FRAMES * step_ms, step_ms)

    def frame_at(at_ms: int) -> Image.Image:
        playback.advance(at_ms)
        return _with_clock(painter.paint(), min(at_ms, playback.length_ms))

    return as_gif(map(frame_at, moments), [FRAME_MS] * (len(moments) - 1) + [LAST_FRAME_MS])


def replay_frame(record: RaceRecord, gif: bytes, name: Namer) -> Frame:
    """The standings double as the key to the animals."""
    order = placings(record)
    lines = [standing_line(record, racer, run, name, _medal(record, racer)) for racer, run in order]
    return Frame(
        "\n".join(lines),
        f"🎞️ {category(record.header.settings)}",
        footer=say(LOOKS[record.header.settings.mode].painter.key),
        colour=Colour.GOLD,
        attachment=Attachment("replay.gif", gif, _alt_text(record, order)),
    )


def _medal(record: RaceRecord, racer: RacerRecord) -> str:
    """A daily run has one in place of a place, as alone every finisher comes first."""
    if record.header.settings.kind is not Kind.DAILY:
        return ""
    return f"{say(MEDALS[medal_earned(record.layout, len(racer.inputs))])} ·"


def _alt_text(record: RaceRecord, order: list[Placing]) -> str:
    sentences = [say("An animated replay: {category}.", category=category(record.header.settings))]
    for racer, _ in order:
        animal = say(animal_of(racer.seat).name)
        if racer.time_ms is None:
            # Translators: {animal} is a name such as Fox, without an article.
            sentences.append(say("{animal} does not finish.", animal=animal))
        else:
            sentences.append(say("{animal} finishes in {time}.", animal=animal, time=seconds(racer.time_ms)))
    return " ".join(sentences)


def _with_clock(scene: Image.Image, at_ms: int) -> Image.Image:
    frame = blank(scene.width, scene.height + CLOCK_HEIGHT)
    frame.paste(scene, (0, CLOCK_HEIGHT))
    # Translators: the clock of a replay. s stands for seconds.
    clock = say("{seconds} s", seconds=decimal(at_ms / 1000, places=1))
    ImageDraw.Draw(frame).text((6, 3), clock, fill=Ink.WHITE, font=font(18))
    return frame
