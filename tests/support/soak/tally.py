"""How the races of a soak ended."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from bot.models.state import Phase, Reason
from bot.racing.arena import Arena
from game.race import Outcome


class Tally:
    """It leaves out a lobby called off, a course never shown and a race that died with the bot."""

    def __init__(self, uses):
        self._uses = uses
        self.endings, self.modes, self.kinds, self.people = Counter(), Counter(), Counter(), Counter()
        self.languages, self.solved = Counter(), Counter()

    @contextmanager
    def counting(self):
        play = Arena.play

        async def play_and_count(arena, description, messages, *rest):
            played = await play(arena, description, messages, *rest)
            state = played.state
            if state.phase is Phase.OVER and state.reason is not Reason.NEVER_SHOWN:
                self._count(state)
                self.languages[messages._main._language] += 1
            return played

        with patch.object(Arena, "play", play_and_count):
            yield

    def _count(self, state):
        race, settings = state.race, state.description.settings
        self.endings[_ending(race)] += 1
        self.modes[settings.mode] += 1
        self.kinds[str(settings.kind)] += 1
        self.people[len(race.people)] += 1
        self.solved[settings.mode] += any(one.run.finished for one in race.people.values())
        if readers := [one for one in race.people.values() if state.lobby.player(one.user_id).reads_text]:
            self._uses["races with a text board"] += 1
            self._uses[f"{settings.mode} solved on a text board"] += any(one.run.finished for one in readers)


def _ending(race):
    has_a_finisher = any(racer.run.finished for racer in race.people.values())
    if race.outcome is Outcome.COMPLETE:
        return "finished" if has_a_finisher else "given up"
    return str(race.outcome)
