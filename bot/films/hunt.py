"""A hunt's Replay, and its Why?: each turn as the agent saw it, with what it meant to fetch."""

from collections.abc import Iterator, Sequence

from PIL import Image

from bot.films.jobs import ReplayFilm, WhyFilm
from bot.films.replay import LAST_FRAME_MS
from bot.films.why import captioned
from bot.language import say, say_count
from bot.models.results import RaceRecord
from bot.modes.hunt.explainer import HuntExplainer
from bot.modes.hunt.film import film_hunt
from bot.modes.hunt.recap import stored_hunt
from bot.modes.hunt.words import worths
from bot.pictures.animals import animal_of
from bot.pictures.canvas import Ink
from bot.pictures.explainer import Caption, action_in_words
from bot.pictures.gif import as_gif
from bot.views.words import category, gold
from game.course import WAIT
from game.hunt.agent import Decision, HuntAgent
from game.hunt.match import Hunt
from game.hunt.position import TURNS
from game.race import AGENT_SEAT

DECISION_MS = 2000
"""There are two lines to read on each frame."""


def film_replay(record: RaceRecord) -> ReplayFilm:
    """Film a hunt from its log, which names nobody."""
    sentences = [say("An animated replay: {category}.", category=category(record.header.settings))]
    sentences += [f"{say(animal_of(one.seat).name)}: {gold(one.score or 0)}." for one in record.racers]
    return ReplayFilm(film_hunt(record.layout, record.log or ""), worths(), " ".join(sentences))


def film_why(record: RaceRecord) -> WhyFilm:
    """Film the agent's reasons, by asking it about each turn again."""
    hunt = stored_hunt(record)
    decisions = _recall(hunt, record)
    key = HuntExplainer.key() if decisions else worths()
    return WhyFilm(as_gif(_shots(hunt, decisions)), has_thoughts=bool(decisions), is_abridged=False, key=key)


def _recall(hunt: Hunt, record: RaceRecord) -> list[Decision]:
    """Give the decision behind each move, or none if today's agent would have made another move."""
    agent = HuntAgent(hunt.position.board, record.header.settings.difficulty, record.header.seed)
    decisions = [agent.decide(turn.before) for turn in hunt.turns]
    played = [turn.moves.get(AGENT_SEAT) for turn in hunt.turns]
    return decisions if played == [decision.way for decision in decisions] else []


def _shots(hunt: Hunt, decisions: Sequence[Decision]) -> Iterator[tuple[Image.Image, int]]:
    explainer = HuntExplainer(hunt.position.board)
    for index, turn in enumerate(hunt.turns):
        decision = decisions[index] if decisions else None
        if decision:
            captions = explainer.reasons(turn.before, decision)
        else:
            move = action_in_words(turn.moves.get(AGENT_SEAT, WAIT))
            captions = [Caption(move), Caption(say("Reason unknown"), Ink.STONE)]
        heading = say("Turn {turn} of {turns}", turn=turn.number, turns=TURNS)
        scene = explainer.paint(turn.before, decision)
        yield captioned(scene, heading, gold(turn.before.scores[AGENT_SEAT]), captions), DECISION_MS
    heading = say_count("After {count} turn", "After {count} turns", len(hunt.turns))
    scene = explainer.paint(hunt.position, None)
    ending = [Caption(say("The game ended here"))]
    yield captioned(scene, heading, gold(hunt.position.scores[AGENT_SEAT]), ending), LAST_FRAME_MS
