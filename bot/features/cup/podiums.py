"""A cup's public message while nobody is playing: mostly its podium, which carries the final's replay."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.core.idle_message import Content
from bot.core.idle_messages import Address, IdleMessages
from bot.features.cup.screens.public import cup_frame, deleted_frame
from bot.films.jobs import draw_replay, replay_file
from bot.models.cups import CupRecord, CupState
from bot.models.locations import Channel
from bot.models.results import RaceRecord
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.racing.screens.own_board import moved_frame
from bot.storage.seasons import load_cup_in_season
from bot.transport.live_message import POLL_S
from bot.transport.reply import Reply
from bot.views.frame import Attachment, Drawing
from bot.workers import Worker, WorkerFailed
from game.cup import CupPhase

log = logging.getLogger(__name__)

KIND = "cup"


class Podiums:
    """Draws the public messages of the cups that are not in memory, for the writer of idle messages."""

    def __init__(
        self, arena: Arena, idle: IdleMessages, renderer: Worker, is_open: Callable[[Channel, int], object]
    ) -> None:
        """`is_open` tells whether a cup is in memory, where it writes its message itself."""
        self._arena = arena
        self._idle = idle
        self._renderer = renderer
        self._is_open = is_open
        idle.register(KIND, self._draw)

    def take_over(self, state: CupState, messages: EventMessages) -> None:
        """Keep the message of a cup that is leaving memory, once the cup has written its last frame."""

        async def wait_and_keep(_own: EventMessages) -> None:
            while not messages.tasks.closed:  # noqa: ASYNC110 - nothing announces it
                await asyncio.sleep(POLL_S)
            if messages.message_id and messages.main.editor:
                address = Address(messages.channel, messages.message_id, KIND, state.record.header.id)
                self._idle.keep(address, messages.main.token, partial(cup_frame, state))

        self._arena.open_standing(messages.channel, wait_and_keep)

    def keep_posted(self, channel: Channel, cup_id: int, message_id: int, shown: Drawing) -> None:
        """Keep a message that the bot token has just posted. The cup may have changed meanwhile."""
        self._idle.keep(Address(channel, message_id, KIND, cup_id), None, shown)

    def rewrite(self, channel: Channel, record: CupRecord) -> None:
        """Redraw the stored message of a cup that has ended out of memory."""
        if record.message_id:
            self._idle.keep(Address(channel, record.message_id, KIND, record.header.id), None, None)

    async def is_outdated(self, tap: Reply, state: CupState) -> bool:
        """Return whether a change has failed to reach the tapped podium, as where the bot may not edit."""
        return await tap.defer_if_slow(self._idle.is_outdated(tap, partial(cup_frame, state)))

    async def answer(self, tap: Reply, state: CupState) -> None:
        """Answer a tap on a public message of a cup that is over, which follows the cup from then on."""
        drawing: Drawing = partial(cup_frame, state)
        if await tap.replace(drawing) and tap.tapped_message_id >= (state.record.message_id or 0):
            address = Address(tap.channel, tap.tapped_message_id, KIND, state.record.header.id)
            self._idle.keep(address, tap, drawing)

    async def _draw(self, address: Address) -> Content | None:
        if self._is_open(address.channel, address.subject_id):
            return None
        record = await load_cup_in_season(self._arena.database, address.channel.location, address.subject_id)
        if self._is_open(address.channel, address.subject_id):  # a tap has resumed it meanwhile
            return None
        if record is None:
            return Content(deleted_frame, is_last=True)
        if address.message_id < (record.message_id or 0):
            return Content(moved_frame, is_last=True)
        drawing = partial(cup_frame, CupState(record, paused=True))
        if record.cup.phase is not CupPhase.WON:
            return Content(drawing, is_last=record.cup.phase.over)
        if record.final and record.champion_id:
            return Content(drawing, partial(self._replay, record.final))
        return Content(drawing)

    async def _replay(self, final: RaceRecord, language: str) -> Attachment | None:
        if self._arena.closing:
            return None
        try:
            return replay_file(await self._renderer.run(draw_replay, final, language))
        except WorkerFailed as error:
            log.info("The podium of race %d goes without its replay: %r", final.header.id, error)
            return None
