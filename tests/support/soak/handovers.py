"""A handover loses no finish and cuts no race short early, and no screen calls a running race interrupted.

Which races were running, and who finished them, is taken from the old process, as a lost finish may be on no
screen. It allows for an outage of the database, a reset and a deletion since the race opened.
"""

from typing import NamedTuple

from discord.utils import snowflake_time

from bot.models.state import Reason
from game.modes import Kind
from tests.support.soak.attempts import RESET, TAKES_EFFECT_WITHIN_S
from tests.support.soak.findings import Check

GRACE_S = 20


class Handover(NamedTuple):
    races: list
    """The sessions that were under way when the old process was asked to stop."""
    played_on_s: float
    overlapped: bool
    """Whether the new process began to play before the old one had hung up."""
    database_back_at: float
    """When the last outage of the old process's database ended, by Discord's clock."""


class Handovers:
    def __init__(self, database, attempts, troubles, findings):
        self._database = database
        self._attempts = attempts
        self._troubles = troubles
        self._findings = findings

    def read(self, reading):
        if reading.race_id and reading.says_interrupted:
            race = self._troubles.races().get(reading.race_id)
            is_running = race is not None and not race.state.over
            self._findings.judge(
                Check.INTERRUPTED, not is_running, lambda: f"race {reading.race_id} runs, yet\n{reading.text}"
            )

    async def look(self):
        while self._troubles.handovers:
            handover = self._troubles.handovers.pop()
            for race in handover.races:
                await self._judge(handover, race.state)

    async def _judge(self, handover, race):
        race_id = race.description.id
        if race.reason is Reason.RESTART:
            self._findings.judge(
                Check.INTERRUPTED,
                handover.played_on_s >= GRACE_S,
                lambda: f"race {race_id} was cut short {handover.played_on_s:.1f} s into a handover",
            )
        if race.description.settings.kind is Kind.DAILY and not await self._is_an_attempt(race_id):
            return  # practice is not stored
        [(stored,)] = await self._database.fetch(
            "SELECT COUNT(*) FROM results WHERE race_id = $1 AND seat > 0 AND COALESCE(place, held_ms) > 0",
            race_id,
        )
        finished = _people_home(race)
        self._findings.uses["finishes in a race that met a handover"] += finished
        opened_at = snowflake_time(race_id).timestamp() - TAKES_EFFECT_WITHIN_S
        place = race.description.location.id
        may_be_erased = (
            max(self._attempts.last(RESET, place), self._attempts.last_deletion(place)) > opened_at
        )
        met_an_outage = handover.database_back_at > opened_at
        holds = stored >= finished and not handover.overlapped
        if not holds and (met_an_outage or (may_be_erased and not handover.overlapped)):
            self._findings.excused[Check.HANDOVER] += 1
        else:
            self._findings.judge(
                Check.HANDOVER,
                holds,
                lambda: f"race {race_id} has {stored} of {finished} finishes; overlap: {handover.overlapped}",
            )

    async def _is_an_attempt(self, race_id):
        return bool(await self._database.fetch("SELECT 1 FROM daily_attempts WHERE race_id = $1", race_id))


def _people_home(race):
    """Count the finishes that must be stored."""
    settings = race.description.settings
    people = race.match.people.values()
    if settings.is_timed:
        return sum(one.is_home for one in people)
    return sum(one.racing for one in people) if race.match.finishes else 0
