"""A race played again from its layout and timed inputs."""

from collections import deque
from collections.abc import Mapping, Sequence

from game.course import Controls, Input
from game.modes import MODES, RaceSettings
from game.race import AGENT_SEAT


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
