"""All the races in this process."""

import logging

from bot.errors import Refusal
from bot.racing.channel_race import ChannelRace
from bot.racing.session import Session
from bot.storage.database import Database
from bot.tasks import Tasks, now
from bot.transport.pacing import ChannelPace
from bot.transport.reply import Reply
from game.modes import RaceSettings

log = logging.getLogger(__name__)


class Arena:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.sessions: dict[int, Session] = {}
        """By race id. A race stays until its last frame is through, a little after it is over."""
        self._latest_in_channel: dict[int, ChannelRace] = {}
        self._paces: dict[int, ChannelPace] = {}
        self._tasks = Tasks(on_error=lambda error: log.error("A race did not close cleanly", exc_info=error))

    def open_race(self, opener: Reply, settings: RaceSettings) -> None:
        """Takes over the answer to `opener`, or raises Refusal."""
        running = self._latest_in_channel.get(opener.channel_id)
        if running and not running.over:
            running.board.resend()  # if its message has been deleted, this finds out
            raise Refusal(f"This channel already has a race. Join in: {_link(running.opener)}")
        race = ChannelRace(opener, settings, self.database, self._pace(opener.channel_id))
        self._latest_in_channel[opener.channel_id] = race
        self._launch(race)

    async def close(self) -> None:
        await self._tasks.close()

    def _pace(self, channel_id: int) -> ChannelPace:
        return self._paces.setdefault(channel_id, ChannelPace())

    def _launch(self, session: Session) -> None:
        self.sessions[session.id] = session
        settings = session.settings
        log.info(
            "Race %d opened in server %d, channel %d: %s, %s",
            *(session.id, session.guild_id, session.channel_id, settings.mode, settings.difficulty),
        )
        self._tasks.spawn(self._run(session))

    async def _run(self, session: Session) -> None:
        try:
            await session.run()
        finally:
            del self.sessions[session.id]
            if self._latest_in_channel.get(session.channel_id) is session:
                del self._latest_in_channel[session.channel_id]
            in_use, time = {other.channel_id for other in self.sessions.values()}, now()
            self._paces = {
                channel: pace
                for channel, pace in self._paces.items()
                if channel in in_use or pace.is_slowed(time)
            }


def _link(opener: Reply) -> str:
    return f"https://discord.com/channels/{opener.guild_id}/{opener.channel_id}/{opener.message_id or ''}"
