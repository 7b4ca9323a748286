"""`/race-admin schedule`."""

from enum import StrEnum
from typing import NamedTuple

from bot.language import later, say, say_count
from bot.models.cup_schedule import CupSchedule
from bot.models.setup import Obstacle
from bot.views.frame import Button, Colour, Frame, Style
from bot.views.pages.setup import paused
from bot.views.words import mode_label, relative_time

SCHEDULE_ROUTE = "schedule"
_WEEKDAYS = (
    later("Monday"),
    later("Tuesday"),
    later("Wednesday"),
    later("Thursday"),
    later("Friday"),
    later("Saturday"),
    later("Sunday"),
)
DAYS: dict[str, int | None] = {later("Daily"): None} | {day: number for number, day in enumerate(_WEEKDAYS)}


class Action(StrEnum):
    CHECK = "check"
    HOLD_NOW = "now"
    SKIP = "skip"
    STOP = "stop"


class Upcoming(NamedTuple):
    starts_at: int
    is_open: bool
    """Whether its lobby is."""
    obstacle: Obstacle | None
    grant_link: str


def no_schedule_frame() -> Frame:
    body = say(
        "Off. Give this command a `channel`, a `day` and a `time`, and a season of cups runs by itself."
    )
    return Frame(body, _title())


def schedule_frame(schedule: CupSchedule, mode: str, upcoming: Upcoming) -> Frame:
    def button(action: Action, label: str, style: Style = Style.SECONDARY) -> Button:
        return Button(f"{SCHEDULE_ROUTE}:{upcoming.starts_at}:{action}", label, style=style)

    day = next(day for day, weekday in DAYS.items() if weekday == schedule.weekday)
    hour, minute = divmod(schedule.minute, 60)
    lines = [
        f"<#{schedule.channel_id}> · **{say(day)} · {hour:02}:{minute:02}** · `{schedule.time_zone}`",
        f"{mode_label(mode)} · {say_count('{count} round', '{count} rounds', schedule.rounds)}",
        "",
    ]
    if upcoming.obstacle:
        lines.append(
            paused(
                upcoming.obstacle, say("That channel is gone. Pick another `channel`."), upcoming.grant_link
            )
        )
        first = [button(Action.CHECK, say("Check again"), Style.PRIMARY)]
    else:
        at = upcoming.starts_at
        lines.append(say("✅ Next cup: {time}, {when}.", time=f"<t:{at}:F>", when=relative_time(at)))
        lines.append(
            say("Its lobby is open, so a change applies from the cup after.")
            if upcoming.is_open
            else say("Its lobby opens an hour before.")
        )
        first = [] if upcoming.is_open else [button(Action.HOLD_NOW, say("Hold it now"))]
        first.append(button(Action.SKIP, say("Skip it")))
    lines += [
        "",
        say("Only these cups count toward the season and the champion's role."),
        say("`/race-admin setup time_zone:` changes the time zone."),
    ]
    rows = tuple(first), (button(Action.STOP, say("Schedule off")),)
    return Frame(
        "\n".join(lines), _title(), colour=Colour.GOLD if upcoming.obstacle else Colour.BLUE, rows=rows
    )


def _title() -> str:
    return f"🗓️ {say('Cup schedule')}"
