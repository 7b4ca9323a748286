"""The daily's buttons. Their ids name a day, so they work after a restart."""

from bot.language import say
from bot.models.times import DISCORD_EPOCH_MS
from bot.views.frame import Button, Style
from game.daily import day_of

DAILY_ROUTE = "daily"


def day_of_id(discord_id: int) -> int:
    """Find the day on which Discord made an id."""
    return day_of(((discord_id >> 22) + DISCORD_EPOCH_MS) / 1000)


def play_id(day: int) -> str:
    """Make the id of a button that starts a run on that day alone."""
    return f"{DAILY_ROUTE}:{day}:play"


def play_daily(day: int, label: str) -> Button:
    return Button(play_id(day), label, style=Style.SUCCESS)


def invite_to_daily() -> Button:
    """Make a public message's button. It only shows what `/daily` would, so a slip spends no attempt."""
    return Button(f"{DAILY_ROUTE}:today", say("Play"), style=Style.SUCCESS)


def practise_daily(day: int) -> Button:
    # Translators: a button: run the daily puzzle again, uncounted.
    return play_daily(day, say("Practise"))


def share_daily(day: int) -> Button:
    return Button(f"{DAILY_ROUTE}:share:{day}", say("Share"), style=Style.PRIMARY)
