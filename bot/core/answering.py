"""What the handlers of commands and buttons answer with."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord

from bot.errors import Refusal
from bot.language import say, speaking
from bot.racing.screens.unseen import why_unseen
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame
from bot.views.refusals import in_words

P = ParamSpec("P")


def answering(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Run the handler with a `Reply`, in the player's language, and show them any `Refusal`."""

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
    """Post a public answer, and return whether others can see it.

    If Discord hides it from them, the person is told why.
    """
    if reply.forced_private:
        raise Refusal(why_unseen())
    posted = await reply.post_when_ready(draw())
    if reply.forced_private:
        await reply.rewrite(lambda: Frame(why_unseen()))
    return posted and not reply.forced_private


def require_manager(reply: Reply) -> None:
    """Refuse anyone who lacks the Manage Server permission."""
    if not reply.permissions.manage_guild:
        raise Refusal(say("That takes the Manage Server permission."))
