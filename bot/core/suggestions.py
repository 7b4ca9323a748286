"""Autocomplete. It cannot be deferred or refused, so whatever goes wrong gives an empty list."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

import discord
from discord.app_commands import Choice

from bot.language import speaking
from bot.storage.database import StorageError
from bot.transport.reply import Reply

log = logging.getLogger(__name__)

MAX_CHOICES = 25
"""Discord's limit."""
MAX_CHOICE_LENGTH = 100
"""Discord's limit on a suggestion's label, and on its value."""
SEARCH_WITHIN_S = 2.4
"""From the keystroke, which leaves time for the answer to reach Discord."""


def suggesting(
    search: Callable[[Reply, str], Awaitable[Iterable[tuple[str, str]]]],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Make an option's autocomplete from a search.

    `search` takes what is typed, runs in the person's language, and gives each value with its label. Clients
    sometimes send the label in place of the value, so the command must understand that too.
    """

    async def callback(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        asker = Reply(interaction)
        with speaking(asker.language):
            try:
                async with asyncio.timeout_at(asker.made_at + SEARCH_WITHIN_S):
                    found = await search(asker, typed)
            except (StorageError, TimeoutError) as error:
                log.warning("Suggested nothing for interaction %d: %r", asker.id, error)
                found = []
            await asker.suggest(
                (value, label[:MAX_CHOICE_LENGTH]) for value, label in islice(found, MAX_CHOICES)
            )
        return []

    return callback
