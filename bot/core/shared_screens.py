"""What features add to screens that are not their own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from bot.models.rankings import Leaderboard
from bot.models.setup import MorningPost
from bot.views.frame import Drawing


@dataclass(frozen=True, slots=True)
class StatusNote:
    """What a feature says in `/race-admin status`, already translated. An empty part is left out."""

    warning: str = ""
    """A problem, and where to look. It changes the verdict to "works, with problems"."""
    paused: str = ""
    """The name of what is paused, for the report's list."""
    report_line: str = ""
    """People paste the report into bug reports, so it must hold no name, id, path or address."""


StatusCheck = Callable[[int], Awaitable[StatusNote | None]]
DoctorCheck = Callable[[], Awaitable[str]]


class MorningPoster(Protocol):
    """What the buttons of `/race-admin setup` need from whichever feature sends the morning post."""

    async def drawing(self, guild_id: int) -> Drawing:
        """Draw today's post."""

    async def send_early(self, post: MorningPost) -> None:
        """Send today's post now, unless it has gone already. Raises NotSent."""


class SharedScreens:
    """Features call the methods, and the owner of each screen reads the attributes."""

    def __init__(self) -> None:
        self.privacy_lines: list[Callable[[], str]] = []
        self.status_checks: list[StatusCheck] = []
        self.doctor_checks: dict[str, DoctorCheck] = {}
        self.leaderboards: set[Leaderboard] = set()
        self.morning_poster: MorningPoster | None = None
        self.has_champion_role = False

    def add_privacy_line(self, say_line: Callable[[], str]) -> None:
        """Add a paragraph to `/privacy`. It is worded for each reader."""
        self.privacy_lines.append(say_line)

    def add_status_check(self, check: StatusCheck) -> None:
        """Add a check to `/race-admin status`. It is given the server's id, and may raise StorageError."""
        self.status_checks.append(check)

    def add_doctor_check(self, subject: str, check: DoctorCheck) -> None:
        """Add a line to `treasure-race doctor`. The check returns its finding, or raises HostError.

        It runs in a bot that never connects, so it has the settings but no database and no Discord.
        """
        self.doctor_checks[subject] = check

    def offer_leaderboard(self, leaderboard: Leaderboard) -> None:
        """Have `/leaderboard` offer one that only this feature fills."""
        self.leaderboards.add(leaderboard)

    def offer_morning_post(self, poster: MorningPoster) -> None:
        """Have `/race-admin setup` offer the morning post, which `poster` sends."""
        self.morning_poster = poster

    def offer_champion_role(self) -> None:
        """Have `/race-admin setup` offer the champion's role, which this feature passes on."""
        self.has_champion_role = True
