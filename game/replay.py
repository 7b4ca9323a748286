"""A race played again from its layout and timed inputs."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from game.course import Controls, Input, RivalMove
from game.modes import MODES, RaceSettings
from game.race import AGENT_SEAT

AnyThought = TypeVar("AnyThought")


class Playback:
    def __init__(
        self, settings: RaceSettings, layout: str, seed: int, inputs: Mapping[int, Sequence[Input]]
    ) -> None:
        course = MODES[settings.mode].load(layout, seed)
        self.runs = {
            seat: course.new_run(Controls.STEP if seat == AGENT_SEAT else settings.controls)
            for seat in inputs
        }
        self.length_ms = max((given[-1].at_ms for given in inputs.values() if given), default=0)
        self._to_come = {seat: deque(given) for seat, given in inputs.items()}

    def advance(self, now_ms: int) -> None:
        for seat, inputs in self._to_come.items():
            while inputs and inputs[0].at_ms <= now_ms:
                self.runs[seat].play(inputs.popleft().action)


def recall(
    played: Sequence[Input], again: Iterable[tuple[RivalMove, AnyThought]]
) -> list[tuple[RivalMove, AnyThought]] | None:
    """The agent's stored moves at their stored times, each with its thought from playing the game again.

    None if any move differs. Another agent played then, and had its own reasons even where the two agree.
    """
    turns = list(islice(again, len(played)))
    if [move.action for move, _ in turns] != [given.action for given in played]:
        return None
    return [
        (move._replace(at_ms=given.at_ms), thought)
        for given, (move, thought) in zip(played, turns, strict=True)
    ]
