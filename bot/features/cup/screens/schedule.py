"""The screens of `/race-admin schedule`."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.language import calendar_date, later, number, say, say_count
from bot.models.cup_schedule import CupSchedule
from bot.models.setup import Obstacle
from bot.views.frame import Button, Colour, Frame, Style
from bot.views.obstacles import paused
from bot.views.words import mode_label, relative_time

SCHEDULE_ROUTE = "schedule"
DAYS_OFF_SHOWN = 5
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


class ScheduleAction(StrEnum):
    """What a button of the schedule does. The value ends the button's id."""

    CHECK = "check"
    HOLD_NOW = "now"
    SKIP = "skip"
    STOP = "stop"


class Upcoming(NamedTuple):
    """The schedule's next cup, and whatever stands in its way."""

    starts_at: int
    is_open: bool
    """Whether its lobby is."""
    is_kept_waiting: bool
    """Whether its lobby is due, but another cup has the channel."""
    days_off: list[date]
    obstacle: Obstacle | None
    grant_link: str


def no_schedule_frame() -> Frame:
    """Draw the overview for a server that has no schedule."""
    body = say(
        "Off. Give this command a `channel`, a `day` and a `time`, and a season of cups runs by itself."
    )
    return Frame(body, _title())


def schedule_frame(schedule: CupSchedule, mode: str, upcoming: Upcoming) -> Frame:
    """Draw the overview of a schedule, with its next cup and its buttons."""

    def button(action: ScheduleAction, label: str, style: Style = Style.SECONDARY) -> Button:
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
        first = [button(ScheduleAction.CHECK, say("Check again"), Style.PRIMARY)]
    else:
        lines += _next_cup(upcoming)
        first = [] if upcoming.is_open else [button(ScheduleAction.HOLD_NOW, say("Hold it now"))]
        first.append(button(ScheduleAction.SKIP, say("Skip it")))
    lines += [
        "",
        say("Only these cups count toward the season and the champion's role."),
        say("`/race-admin setup time_zone:` changes the time zone."),
    ]
    rows = (tuple(first), (button(ScheduleAction.STOP, say("Schedule off")),))
    return Frame(
        "\n".join(lines), _title(), colour=Colour.GOLD if upcoming.obstacle else Colour.BLUE, rows=rows
    )


def _next_cup(upcoming: Upcoming) -> list[str]:
    time = f"<t:{upcoming.starts_at}:F>"
    when = relative_time(upcoming.starts_at)
    if upcoming.is_open:
        lines = [
            say("✅ Next cup: {time}, {when}.", time=time, when=when),
            say("Its lobby is open, so a change applies from the cup after."),
        ]
    elif upcoming.is_kept_waiting:
        lines = [
            say("⏳ Next cup: {time}, {when}.", time=time, when=when),
            say("Its lobby waits for another cup in that channel, which is cancelled if not over by then."),
        ]
    else:
        lines = [
            say("✅ Next cup: {time}, {when}.", time=time, when=when),
            say("Its lobby opens an hour before."),
            say("**{button}** holds it in five minutes instead.", button=say("Hold it now")),
        ]
    if days := upcoming.days_off:
        dates = " · ".join(map(calendar_date, days[:DAYS_OFF_SHOWN]))
        more = f" +{number(len(days) - DAYS_OFF_SHOWN)}" if len(days) > DAYS_OFF_SHOWN else ""
        lines.append(say("Skipped or held early: {dates}", dates=dates + more))
    return lines


def _title() -> str:
    return f"🗓️ {say('Cup schedule')}"
