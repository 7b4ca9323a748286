"""All the races in this process."""

import asyncio
import logging
from collections.abc import Callable

from bot import metrics
from bot.errors import Refusal
from bot.racing.admission import Admission
from bot.racing.channel_race import ChannelRace
from bot.racing.daily_run import RUNNING_ELSEWHERE, DailyRun
from bot.racing.own_board_race import OwnBoardRace
from bot.racing.session import Session
from bot.racing.venue import Venue
from bot.settings import Settings
from bot.storage.database import Database
from bot.tasks import Tasks, now
from bot.transport.pacing import ChannelPace
from bot.transport.reply import Reply
from bot.views.modes import OWN_BOARD_VIEWS
from bot.workers import Worker
from game.modes import RaceSettings
from game.race import Outcome

log = logging.getLogger(__name__)

LAST_WRITES_S = 3.0
RESTARTING = "The bot is restarting. Back in a moment!"


class Arena:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._database, self._worker = database, Worker()
        self._admission = Admission(settings)
        self.sessions: dict[int, Session] = {}
        """By race id. A race stays until its last frame is through, a little after it is over."""
        self._latest_in_channel: dict[int, ChannelRace] = {}
        self._paces: dict[int, ChannelPace] = {}
        self._tasks = Tasks(on_error=lambda error: log.error("A race did not close cleanly", exc_info=error))

    def open_race(self, opener: Reply, settings: RaceSettings) -> None:
        """Takes over the answer to `opener`, or raises Refusal."""
        running = self._latest_in_channel.get(opener.channel_id)
        if running and not running.over:
            if not opener.is_tap:
                running.board.resend()  # if its message has been deleted, this finds out
            link = _link(running.opener)
            raise Refusal(f"This channel already has a race: {link}\nIf it is gone, type `/race` again.")
        self._admission.admit(opener, self.sessions.values())
        kind = OwnBoardRace if settings.mode in OWN_BOARD_VIEWS else ChannelRace
        race = kind(opener, settings, self._venue(opener.channel_id))
        self._latest_in_channel[opener.channel_id] = race
        self._launch(race)

    async def open_daily(self, opener: Reply) -> None:
        """Starts a run on today's maze, or shows again the one that this person has going."""
        if not self.resume_daily(opener):
            self._admission.admit(opener, self.sessions.values(), alone=True)
            self._launch(DailyRun(opener, self._venue(opener.channel_id)))

    def resume_daily(self, reply: Reply) -> bool:
        """Answers with the run that this person has going. Tells whether there is one."""
        for session in self.sessions.values():
            if isinstance(session, DailyRun) and session.involves(reply.user_id) and session.writing:
                if session.guild_id != reply.guild_id:
                    raise Refusal(RUNNING_ELSEWHERE)
                session.tasks.spawn(session.private_board.open(reply))
                return True
        return False

    def note_outage(self, is_affected: Callable[[int], bool]) -> None:
        """Taps from these servers may not be arriving."""
        for session in self.sessions.values():
            if is_affected(session.guild_id) and not session.over:
                session.cut_off = True

    def lose(self, place_id: int) -> None:
        """Ends the races of a channel or server that is gone."""
        for session in self.sessions.values():
            if place_id in (session.channel_id, session.guild_id):
                session.board.abandon()

    async def wind_down(self, grace: float) -> None:
        """Refuses new races, calls off lobbies, and gives running races this long to finish and be saved."""
        self._admission.closing = True
        for session in self.sessions.values():
            if not session.race:
                session.end(Outcome.INTERRUPTED, RESTARTING)
        deadline = now() + grace
        while now() < deadline and any(session.writing for session in self.sessions.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def interrupt_all(self) -> None:
        """Ends what is left, with a short wait for the database and another for the last frames."""
        self._admission.closing = True
        for session in self.sessions.values():
            session.end(Outcome.INTERRUPTED, RESTARTING)
        await self._tasks.wait(LAST_WRITES_S)
        for session in self.sessions.values():
            session.recorder.give_up()
        await self._tasks.wait(LAST_WRITES_S)

    async def close(self) -> None:
        await self._tasks.close()
        self._worker.close()

    def _venue(self, channel_id: int) -> Venue:
        return Venue(self._database, self._worker, self._paces.setdefault(channel_id, ChannelPace()))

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
            with metrics.RACES_RUNNING.track_inprogress():
                await session.run()
        finally:
            outcome = session.race.outcome if session.race else None
            metrics.RACES.labels(session.settings.mode, outcome or "called off").inc()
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
