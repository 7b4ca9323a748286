"""For someone whose answers Discord keeps private: the server lacks the bot, and limits external apps."""

from collections.abc import Callable
from dataclasses import replace

from bot.language import say
from bot.models.state import Phase, RaceState
from bot.views.frame import Frame
from bot.views.names import Namer
from bot.views.screens import OneScreen, Screens


def why_unseen() -> str:
    # Translators: Use External Apps is Discord's own name for a permission.
    return say(
        "🔒 Friends cannot see this, as you lack **Use External Apps** here. "
        "Ask a moderator to allow it or add the bot, or play in a group chat."
    )


class UnseenScreens(OneScreen):
    """A race on one private message, which is its lobby, the racer's board and its result in turn."""

    def __init__(self, screens: Callable[[RaceState], Screens], state: RaceState) -> None:
        self._state, self._screens = state, screens(state)

    def main(self, name: Namer) -> Frame:
        state = self._state
        if not self._screens.own_boards_show_others and (state.under_way or state.phase is Phase.COUNTDOWN):
            return self._screens.own(state.description.entrants[0].user_id, name)
        frame = self._screens.main(name)
        if state.phase is Phase.LOBBY and state.event.round == 1:
            return replace(frame, body=f"{frame.body}\n\n{why_unseen()}")
        return frame
