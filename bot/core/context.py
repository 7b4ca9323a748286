"""What every command works with."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.core.changes import OpenEvents
from bot.core.community import Community
from bot.errors import Refusal
from bot.features.challenge.service import Challenges
from bot.features.cup.scheduler import CupNights
from bot.features.cup.service import Cups
from bot.features.daily.service import DailyRuns
from bot.features.race.service import Races
from bot.language import later, say, speaking
from bot.racing.arena import Arena
from bot.racing.screens.unseen import why_unseen
from bot.racing.second_taps import DOUBLE_TAP_S
from bot.repeats import Repeats
from bot.settings import Settings
from bot.storage.database import Database, StorageError
from bot.storage.seasons import place_cups
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame
from bot.views.refusals import in_words
from bot.workers import Worker
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import DIFFICULTIES
from game.modes import MODES


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


DIFFICULTY_CHOICES, MODE_CHOICES = choices(DIFFICULTY_SETTINGS), choices(MODES)
DIFFICULTY_OR_RIVAL_CHOICES = choices(DIFFICULTIES)
STALE_BUTTON = later("That button no longer works. Type `/race` for a new race.")

PLAYING = frozenset({"race", "daily", "cup", "challenge", "share"})
"""The commands, and the routes of buttons, that a ban closes."""
P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    database: Database
    arena: Arena
    tree: app_commands.CommandTree
    renderer: Worker
    events: OpenEvents
    races: Races
    dailies: DailyRuns
    challenges: Challenges
    cups: Cups
    nights: CupNights
    community: Community
    routes: dict[str, Callable[[Reply], Awaitable[None]]] = field(default_factory=dict)
    """Component handlers, by the part of a `custom_id` before its first colon."""
    _told: Repeats = field(default_factory=Repeats)
    _double_taps: Repeats = field(default_factory=lambda: Repeats(within=DOUBLE_TAP_S))

    async def changed(self, location_id: int) -> None:
        """Brings the champion's role, open events, idle messages and seasons into line with what counts."""
        self.community.roles.check(location_id)
        self.community.idle.changed(location_id)
        await self.events.changed(location_id)
        with suppress(StorageError):  # whoever reads them next would otherwise wait for this
            await place_cups(self.database, location_id)

    def refuse_if_banned(self, reply: Reply, command_or_route: str) -> None:
        if command_or_route in PLAYING and self.community.bans.bars(reply.location.id, reply.user_id):
            raise Refusal(say("A moderator has banned you from playing in this server."))

    def is_double_tap(self, tap: Reply) -> bool:
        """For a button that would act twice. A redrawing may have changed the middle of its id."""
        route, *_, action = tap.custom_id.split(":")
        return self._double_taps.is_repeat((tap.tapped_message_id, tap.user_id, route, action))

    def once(self, handler: Callable[[Reply], Awaitable[None]]) -> Callable[[Reply], Awaitable[None]]:
        async def unless_double(tap: Reply) -> None:
            await (tap.acknowledge() if self.is_double_tap(tap) else handler(tap))

        return unless_double

    async def route(self, tap: Reply) -> None:
        route = tap.custom_id.partition(":")[0]
        if not (handler := self.routes.get(route)):
            raise Refusal(say(STALE_BUTTON))
        try:
            self.refuse_if_banned(tap, route)
            await (tap.acknowledge() if tap.is_misclick() else handler(tap))
        except Refusal as refusal:
            # Someone who keeps mashing would bury the board in private replies.
            message = tap.custom_id.rpartition(":")[0]
            if self._told.is_repeat((tap.user_id, message, refusal.repeat_key)) and not tap.deferred:
                await tap.acknowledge()
            else:
                raise


def answering(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Runs the handler with a `Reply`, in the player's language, and shows them any `Refusal`."""

    @wraps(handler)
    async def callback(interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        reply = Reply(interaction)
        with speaking(reply.language):
            try:
                await handler(reply, *args, **kwargs)
            except Refusal as refusal:
                await reply.tell(in_words(refusal))

    return callback


async def post_for_all(reply: Reply, draw: Callable[[], Coroutine[Any, Any, Drawing]]) -> bool:
    """Tells whether others can see it. If Discord hides it from them, the person is told why."""
    if reply.forced_private:
        raise Refusal(why_unseen())
    posted = await reply.post_when_ready(draw())
    if reply.forced_private:
        await reply.rewrite(lambda: Frame(why_unseen()))
    return posted and not reply.forced_private


def require_manager(reply: Reply) -> None:
    if not reply.permissions.manage_guild:
        raise Refusal(say("That takes the Manage Server permission."))
