"""What the bot asks a worker to draw. Only a worker imports the rest of this folder, as Pillow takes 5 MB."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import speaking
from bot.models.results import RaceRecord, RacerRecord
from bot.modes.registry import LOOKS
from bot.views.frame import Attachment
from game.course import RESTART, Input, RivalMove


class ReplayFilm(NamedTuple):
    """A race's replay, with the words that go with it."""

    gif: bytes
    key: str
    """Says what its signs mean."""
    alt_text: str


class WhyFilm(NamedTuple):
    """The film of the agent's decisions, with what its message must say about it."""

    gif: bytes
    has_thoughts: bool
    """False if today's agent would not make these moves."""
    is_abridged: bool
    key: str


def draw_replay(record: RaceRecord, language: str) -> ReplayFilm:
    """Film a race's replay in a language. It runs in a worker."""
    from bot.films import hunt
    from bot.films.replay import alt_text, film

    with speaking(language):
        if not record.header.settings.is_timed:
            return hunt.film_replay(record)
        key = LOOKS[record.header.settings.mode].load_artists().painter.key()
        return ReplayFilm(film(record, language), key, alt_text(record))


def draw_why(record: RaceRecord, agent: RacerRecord, language: str) -> WhyFilm:
    """Film the agent's decisions in a race, in a language. It runs in a worker."""
    from bot.films import hunt
    from bot.films.why import film_why

    settings = record.header.settings
    if not settings.is_timed:
        with speaking(language):
            return hunt.film_why(record)
    seed = record.header.seed
    return film_why(settings.mode, record.layout, settings.difficulty, seed, agent.inputs, language)


def replay_file(film: ReplayFilm) -> Attachment:
    """Make the file that a message carries."""
    return Attachment("replay.gif", film.gif, film.alt_text)


def count_turns(moves: Sequence[Input | RivalMove]) -> int:
    """Count the agent's turns. Starting again is no turn, here as in Details."""
    return sum(move.action != RESTART for move in moves)
