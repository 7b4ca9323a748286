"""How the races of a soak ended."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from bot.models.state import Phase, Reason
from bot.racing.arena import Arena
from game.race import Outcome


class Tally:
    """It leaves out a lobby called off, a course never shown and a race that died with the bot."""

    def __init__(self):
        self.endings, self.modes, self.kinds, self.people = Counter(), Counter(), Counter(), Counter()

    @contextmanager
    def counting(self):
        play = Arena.play

        async def play_and_count(*arguments, **options):
            played = await play(*arguments, **options)
            state = getattr(played, "state", played)  # the last release gave the state itself
            if state.phase is Phase.OVER and state.reason is not Reason.NEVER_SHOWN:
                self._count(state)
            return played

        with patch.object(Arena, "play", play_and_count):
            yield

    def _count(self, state):
        race, settings = state.race, state.description.settings
        self.endings[_ending(race)] += 1
        self.modes[settings.mode] += 1
        self.kinds[str(settings.kind)] += 1
        self.people[len(race.people)] += 1


def _ending(race):
    has_a_finisher = any(racer in race.finishers for racer in race.people.values())
    if race.outcome is Outcome.COMPLETE:
        return "finished" if has_a_finisher else "given up"
    return str(race.outcome)
