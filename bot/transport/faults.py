"""Discord's refusals, sorted by what the bot should do next. None of them holds a URL or a token."""

from typing import NamedTuple

MAX_EXPLANATION = 1000


class Budget(NamedTuple):
    """What a token may still send before its bucket refills."""

    remaining: int
    reset_after: float


class Undelivered(Exception):
    """A request did not get through."""

    budget: Budget | None = None
    """A failed request counts against the limit too."""


class TemporaryFault(Undelivered):
    """A server error or a dropped connection: worth another try."""


class RateLimited(Undelivered):
    """Too many requests: the next must wait for `retry_after` seconds."""

    def __init__(self, retry_after: float, scope: str) -> None:
        super().__init__(f"rate limited ({scope}) for {retry_after:.1f} s")
        self.retry_after = retry_after
        self.scope = scope


class BotRateLimited(RateLimited):
    """The limit is on the whole bot or its address, so no one channel is to blame."""


class Rejected(Undelivered):
    """Discord finds the request itself wrong, so the same one would fail again."""


class MessageGone(Undelivered):
    """The message or its channel is deleted, closed or out of reach."""


class TokenDead(Undelivered):
    """The interaction's token no longer works. Never use it again: Discord bans addresses that do."""


class TokenUnknown(TokenDead):
    """Discord does not know the token. It sometimes says so of a young one, which is worth one later try."""


class AlreadyAnswered(Undelivered):
    """An earlier try used the interaction up. It may or may not have got through."""


class TextBlocked(Undelivered):
    """AutoMod objects to the text."""


_BY_CODE: dict[int, type[Undelivered]] = {
    **dict.fromkeys([10003, 10008, 50001, 50013, 50083, 160005], MessageGone),
    **dict.fromkeys([10062, 50027], TokenDead),
    10015: TokenUnknown,
    40060: AlreadyAnswered,
    200000: TextBlocked,
}
_BY_STATUS: dict[int, type[Undelivered]] = {401: TokenDead, 403: MessageGone, 404: TokenDead}


def classify(status: int, code: int, explanation: str = "") -> Undelivered:
    """Return the fault that an HTTP status and Discord's error code stand for."""
    kind = _BY_CODE.get(code) or _BY_STATUS.get(status, TemporaryFault if status >= 500 else Rejected)
    summary = f"HTTP {status}, code {code}"
    return kind(f"{summary}: {explanation[:MAX_EXPLANATION]}" if kind is Rejected else summary)
