"""Every word that players read passes through here. The English in the source is the message's id."""

from bot.language.catalogue import ENGLISH, current_language, language_for, languages, native_name, speaking
from bot.language.formats import calendar_date, decimal, duration, list_separator, number, percent, time_ago
from bot.language.messages import later, say, say_as, say_count

__all__ = [
    "ENGLISH",
    "calendar_date",
    "current_language",
    "decimal",
    "duration",
    "language_for",
    "languages",
    "later",
    "list_separator",
    "native_name",
    "number",
    "percent",
    "say",
    "say_as",
    "say_count",
    "speaking",
    "time_ago",
]
