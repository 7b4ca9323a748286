"""A costly button acts only on a second tap, made late enough to be a decision and not a slip."""

from bot.models.lobby import Lobby
from bot.models.player import Player, Question
from bot.racing.messages import EventMessages
from bot.tasks import Timer, now

DOUBLE_TAP_S = 0.6
ASK_FOR_S = 6.0


class SecondTaps:
    """Asks the players of one race to confirm, and drops the questions that go unanswered."""

    def __init__(self, lobby: Lobby, messages: EventMessages) -> None:
        self._lobby = lobby
        self._messages = messages
        self._expiry = Timer(messages.tasks, self._expire)

    def confirms(self, player: Player, action: str) -> bool:
        """Tell whether this is the second tap. If not, the person's screens ask for another."""
        asked = player.question
        if asked and asked.action == action and now() - asked.asked_at >= DOUBLE_TAP_S:
            player.question = None
            return True
        player.question = Question(action, now())
        if not self._expiry.pending:
            self._expiry.start(now() + ASK_FOR_S)
        return False

    def _expire(self) -> None:
        lapses_to_come = []
        for player in self._lobby.everyone:
            if (
                player.question is None or player.reads_text
            ):  # a text board is slow to hear, so goes on asking
                continue
            lapses_at = player.question.asked_at + ASK_FOR_S
            if lapses_at > now():
                lapses_to_come.append(lapses_at)
            else:
                player.question = None
        if lapses_to_come:
            self._expiry.start(min(lapses_to_come))
        self._messages.refresh(urgent=True)
