"""For someone whose answers Discord keeps private."""

from collections.abc import Callable
from dataclasses import replace

from bot.language import say
from bot.models.state import Phase, RaceState
from bot.racing.screens.protocols import Screens
from bot.views.frame import Frame


def why_unseen() -> str:
    """Explain why nobody else can see a message, and what would help."""
    # Translators: the bold words are Discord's own names for permissions.
    return say(
        "🔒 Friends cannot see this, as Discord keeps your messages here private. That happens in slowmode, "
        "or without **Send Messages**, **Use External Apps** or **Embed Links**. "
        "Ask a moderator, or play in a group chat."
    )


class UnseenScreens:
    """Wraps a race's screens, so that one private message can be its lobby, board and result in turn."""

    def __init__(self, screens: Callable[[RaceState], Screens], state: RaceState) -> None:
        self._state = state
        self._screens = screens(state)
        self.own_boards_show_others = self._screens.own_boards_show_others

    def own(self, user_id: int) -> Frame:
        return self._screens.own(user_id)

    def main(self) -> Frame:
        state = self._state
        if not state.event.format.is_private:
            return self._screens.main()
        if not self.own_boards_show_others and (state.under_way or state.phase is Phase.COUNTDOWN):
            return self.own(state.description.entrants[0].user_id)
        frame = self._screens.main()
        if state.phase is Phase.LOBBY and state.event.round == 1:
            return replace(frame, body=f"{frame.body}\n\n{why_unseen()}")
        return frame
