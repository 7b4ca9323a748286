"""A costly button acts only on a second tap, made late enough to be a decision and not a slip."""

from bot.models.state import Question, RaceState
from bot.racing.messages import EventMessages
from bot.tasks import Timer, now

DOUBLE_TAP_S = 0.6
ASK_FOR_S = 6.0


class SecondTaps:
    def __init__(self, state: RaceState, messages: EventMessages) -> None:
        self._questions, self._messages = state.questions, messages
        self._readers = state.readers
        self._expiry = Timer(messages.tasks, self._expire)

    def confirms(self, user_id: int, name: str, action: str) -> bool:
        """If it does not, the person's screens ask for another tap."""
        asked = self._questions.pop(user_id, None)
        if asked and asked.action == action and now() - asked.asked_at >= DOUBLE_TAP_S:
            return True
        self._questions[user_id] = Question(action, name, now())
        if not self._expiry.pending:
            self._expiry.start(now() + ASK_FOR_S)
        return False

    def withdraw(self, user_id: int) -> None:
        self._questions.pop(user_id, None)

    def _expire(self) -> None:
        for user_id, question in list(self._questions.items()):
            if user_id in self._readers:  # their board goes on asking, and is slow to hear
                continue
            if (lapses_at := question.asked_at + ASK_FOR_S) > now():
                self._expiry.start(lapses_at)
                break
            del self._questions[user_id]
        self._messages.refresh(urgent=True)
