"""The Export button of `/privacy`."""

import asyncio
from contextlib import AsyncExitStack

from bot.errors import Refusal
from bot.features.privacy.export_files import Export
from bot.features.privacy.screens import with_more_to_come
from bot.language import say
from bot.storage.database import Database
from bot.storage.export import PERSONAL_COLUMNS, export_person
from bot.transport.reply import MAX_FOLLOW_UPS, Reply
from bot.views.frame import Drawing, Frame, fixed

READ_WITHIN_S = 120
"""A database that has stopped answering must not keep everyone else's export waiting for ever."""


class Exports:
    """Makes and sends one export at a time, as each is in memory until Discord has it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = asyncio.Lock()
        self._waiting_ids: set[int] = set()

    async def send(self, tap: Reply, parts_sent: int) -> None:
        """Answer with the person's data, from the part after `parts_sent` on."""
        parts: list[Frame] = []

        async def first_part() -> Drawing:
            await self._take_turn(tap.user_id, turn)
            parts.extend(await self._parts_for(tap, parts_sent))
            return fixed(parts[0])

        async with AsyncExitStack() as turn:
            delivered = await tap.post_when_ready(first_part(), private=True)
            for part in parts[1:]:
                delivered = delivered and await tap.post(fixed(part), private=True)

    async def _take_turn(self, user_id: int, turn: AsyncExitStack) -> None:
        """Wait for the exports ahead. A person is in the queue once, however often they tap."""
        if user_id in self._waiting_ids:
            raise Refusal(say("Your export is on its way."))
        self._waiting_ids.add(user_id)
        turn.callback(self._waiting_ids.remove, user_id)
        await turn.enter_async_context(self._turn)

    async def _parts_for(self, tap: Reply, parts_sent: int) -> list[Frame]:
        export = Export(tap.user_id, PERSONAL_COLUMNS, tap.upload_limit)
        async with asyncio.timeout(READ_WITHIN_S):
            await export_person(self._database, tap.user_id, export.write)
        whole = export.frames()
        start = parts_sent if parts_sent < len(whole) else 0  # the data may have shrunk since
        parts = whole[start:]
        # The first part can be a follow-up too, if the tap was deferred.
        if tap.follow_ups_are_limited and len(parts) > MAX_FOLLOW_UPS:
            del parts[MAX_FOLLOW_UPS:]
            parts[-1] = with_more_to_come(parts[-1], start + MAX_FOLLOW_UPS)
        return parts
