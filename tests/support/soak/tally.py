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
        match = state.match
        settings = state.description.settings
        finishers = _finishers(state)
        if match.outcome is Outcome.COMPLETE:
            self.endings["finished" if finishers else "given up"] += 1
        else:
            self.endings[str(match.outcome)] += 1
        self.modes[settings.mode] += 1
        self.kinds[str(settings.kind)] += 1
        self.people[len(match.people)] += 1
        self.solved[settings.mode] += bool(finishers)
        if readers := {user_id for user_id in match.people if state.lobby.player(user_id).reads_text}:
            self._uses["races with a text board"] += 1
            self._uses[f"{settings.mode} solved on a text board"] += bool(readers & finishers)


def _finishers(state):
    """The user ids of those who reached the treasure, or who played a hunt to its end."""
    people = state.match.people
    if state.description.settings.is_timed:
        return {user_id for user_id, one in people.items() if one.run.finished}
    return {user_id for user_id, one in people.items() if state.match.finishes and one.racing and one.inputs}
