"""Why?: a film of the agent alone, a decision to each frame, with what it had in mind."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from PIL import Image

from bot.films.jobs import WhyFilm, count_turns
from bot.films.replay import LAST_FRAME_MS
from bot.films.timing import MAX_FRAMES
from bot.language import ENGLISH, say, say_count, speaking
from bot.modes.registry import LOOKS
from bot.pictures.canvas import LINE_HEIGHT, Ink, blank, write
from bot.pictures.explainer import SCENE_WIDTH, Caption, Explainer, action_in_words
from bot.pictures.gif import as_gif
from bot.views.words import short_seconds
from game.course import Controls, Course, Input, RivalMove, Run
from game.modes import MODES, agent_rng
from game.replay import recall

DECISION_MS = 800
REMARK_MS = 2000
PADDING = 10


class _Shot(NamedTuple):
    turn: int
    remark: Caption | None


def film_why(
    mode: str, layout: str, difficulty: str, seed: int, inputs: Sequence[Input], language: str = ENGLISH
) -> WhyFilm:
    """Film the agent's moves with its thoughts. It runs in a worker, which must be told the language."""
    course = MODES[mode].load(layout, seed)
    explainer = LOOKS[mode].load_artists().explainer(course)
    recalled = recall(inputs, explainer.think(difficulty, agent_rng(seed)))
    with speaking(language):
        return _film(mode, explainer, course, inputs, recalled)


def film_moves(mode: str, layout: str, seed: int, inputs: Sequence[Input]) -> WhyFilm:
    """Film another agent's moves, without thoughts. Even where it moves as ours would, it had its own."""
    course = MODES[mode].load(layout, seed)
    return _film(mode, LOOKS[mode].load_artists().explainer(course), course, inputs, None)


def _film(
    mode: str,
    explainer: Explainer,
    course: Course,
    inputs: Sequence[Input],
    recalled: Sequence[tuple[RivalMove, Any]] | None,
) -> WhyFilm:
    turns = recalled or [(RivalMove(at_ms, action), None) for at_ms, action in inputs]
    shots = list(_shots(explainer, course.new_run(Controls.STEP), turns))
    kept = _abridged(shots)
    frames = _frames(explainer, course.new_run(Controls.STEP), turns, kept)
    durations = [REMARK_MS if shot.remark else DECISION_MS for shot in kept]
    gif = as_gif(zip(frames, [*durations, LAST_FRAME_MS], strict=True))
    key = LOOKS[mode].load_artists().painter.key() if recalled is None else explainer.key()
    return WhyFilm(gif, recalled is not None, len(kept) < len(shots), key)


def _shots(explainer: Explainer, run: Run, turns: Sequence[tuple[RivalMove, Any]]) -> Iterator[_Shot]:
    for turn, (move, thought) in enumerate(turns):
        remarks = [] if thought is None else explainer.remarks(run, move, thought)
        yield from [_Shot(turn, remark) for remark in remarks] or [_Shot(turn, None)]
        run.play(move.action)


def _abridged(shots: list[_Shot]) -> list[_Shot]:
    """Cut the shots down to a film's length.

    Ordinary turns are thinned out first, though never to less than a third of the film.
    """
    ordinary = [index for index, shot in enumerate(shots) if not shot.remark]
    remarkable = [index for index, shot in enumerate(shots) if shot.remark]
    room = MAX_FRAMES - 1  # the last frame shows how it ended
    kept = _spread(remarkable, room - min(len(ordinary), room // 3))
    kept += _spread(ordinary, room - len(kept))
    return [shots[index] for index in sorted(kept)]


def _spread(indexes: list[int], most: int) -> list[int]:
    """Pick at most `most` of the indexes, evenly spaced."""
    if len(indexes) <= most:
        return indexes
    return [indexes[math.floor(step * len(indexes) / most)] for step in range(most)]


def _frames(
    explainer: Explainer, run: Run, turns: Sequence[tuple[RivalMove, Any]], shots: Sequence[_Shot]
) -> Iterator[Image.Image]:
    moves = [move for move, _ in turns]
    for turn, (move, thought) in enumerate(turns):
        for shot in (shot for shot in shots if shot.turn == turn):
            if thought is None:
                captions = [Caption(action_in_words(move.action)), Caption(say("Reason unknown"), Ink.STONE)]
            else:
                captions = [explainer.reason(run, move, thought), *filter(None, [shot.remark])]
            number = count_turns(moves[:turn]) + 1
            heading = say("Turn {turn} · {time}", turn=number, time=short_seconds(move.at_ms))
            yield captioned(explainer.paint(run, thought), heading, explainer.status(run), captions)
        run.play(move.action)
    ending = Caption(say("Finished"), Ink.GREEN) if run.finished else Caption(say("The game ended here"))
    heading = say_count("After {count} turn", "After {count} turns", count_turns(moves))
    yield captioned(explainer.paint(run, None), heading, explainer.status(run), [ending])


def captioned(scene: Image.Image, heading: str, status: str, captions: Sequence[Caption]) -> Image.Image:
    """Put a scene between its heading and its captions. Every frame has room for two captions."""
    width = max(scene.width, SCENE_WIDTH)
    top = LINE_HEIGHT + PADDING
    frame = blank(width, top + scene.height + 2 * LINE_HEIGHT + 2 * PADDING)
    frame.paste(scene, ((width - scene.width) // 2, top))
    half = width / 2 - PADDING
    write(frame, heading, (PADDING, top / 2), half, Ink.STONE)
    write(frame, status, (width - PADDING, top / 2), half, Ink.STONE, align=1)
    for line, (text, ink) in enumerate(captions):
        middle = top + scene.height + PADDING + (line + 0.5) * LINE_HEIGHT
        write(frame, text, (width / 2, middle), 2 * half, ink, align=0.5)
    return frame
