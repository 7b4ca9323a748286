"""Routes each tap on a button or a select to the handler that a feature has registered."""

from collections.abc import Awaitable, Callable

from bot.core.bans import Bans
from bot.errors import Refusal
from bot.language import later, say
from bot.racing.second_taps import DOUBLE_TAP_S
from bot.repeats import Repeats
from bot.transport.reply import Reply

STALE_BUTTON = later("That button no longer works. Type `/race` for a new race.")

Handler = Callable[[Reply], Awaitable[None]]


class Buttons:
    """The handlers of taps, by route: the part of a `custom_id` before its first colon."""

    def __init__(self, bans: Bans) -> None:
        self.handlers: dict[str, Handler] = {}
        self._bans = bans
        self._closed_by_ban: set[str] = set()
        self._refusals_told = Repeats()
        self._double_taps = Repeats(within=DOUBLE_TAP_S)

    def add(self, route: str, handler: Handler, *, closed_by_ban: bool = False) -> None:
        """Register the handler of a route. Old messages carry the route, so it must never change."""
        if route in self.handlers:
            raise ValueError(f"The route {route!r} has a handler already.")
        self.handlers[route] = handler
        if closed_by_ban:
            self._closed_by_ban.add(route)

    def has(self, custom_id: str) -> bool:
        """Return whether any feature answers this id, or this route."""
        return _route_of(custom_id) in self.handlers

    def is_double_tap(self, tap: Reply) -> bool:
        """Return whether the person has just tapped this button, for one that would act twice."""
        action = tap.custom_id.rpartition(":")[2]  # a redrawing may have changed the middle of the id
        button = (tap.tapped_message_id, tap.user_id, _route_of(tap.custom_id), action)
        return self._double_taps.is_repeat(button)

    def once(self, handler: Handler) -> Handler:
        """Wrap a handler so that it ignores the second tap of a double tap."""

        async def unless_double(tap: Reply) -> None:
            if self.is_double_tap(tap):
                await tap.acknowledge()
            else:
                await handler(tap)

        return unless_double

    async def route(self, tap: Reply) -> None:
        """Hand a tap to its handler. Raises Refusal."""
        route = _route_of(tap.custom_id)
        handler = self.handlers.get(route)
        if handler is None:
            raise Refusal(say(STALE_BUTTON))
        try:
            if route in self._closed_by_ban:
                self._bans.refuse_if_banned(tap)
            if tap.is_misclick():
                await tap.acknowledge()
            else:
                await handler(tap)
        except Refusal as refusal:
            # Someone who keeps mashing would bury the board in private replies.
            subject = tap.custom_id.rpartition(":")[0]
            was_told = self._refusals_told.is_repeat((tap.user_id, subject, refusal.repeat_key))
            if was_told and not tap.deferred:
                await tap.acknowledge()
            else:
                raise


def _route_of(custom_id: str) -> str:
    return custom_id.partition(":")[0]
