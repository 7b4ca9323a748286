"""Numbers and dates in the language that is being spoken."""

from datetime import date, timedelta
from functools import lru_cache

from babel import localedata
from babel.dates import format_date, format_timedelta
from babel.numbers import format_decimal, format_percent, get_decimal_symbol

from bot.language.catalogue import current_language, translations

# Babel is slow beside the rest of a frame, and frames keep showing the same few numbers.
_format_decimal = lru_cache(maxsize=4096)(format_decimal)
_format_percent = lru_cache(maxsize=1024)(format_percent)


def number(value: int) -> str:
    return _format_decimal(value, None, current_language())


def decimal(value: float, places: int) -> str:
    return _format_decimal(round(value, places), f"0.{'0' * places}", current_language())


def percent(share: float) -> str:
    """To the nearest whole one."""
    return _format_percent(round(share * 100) / 100, None, current_language())


def list_separator(locale: str) -> str:
    """What a spreadsheet expects between a CSV file's cells, where this locale of Discord's is used."""
    name = locale.replace("-", "_")
    has_decimal_comma = localedata.exists(name) and get_decimal_symbol(name) == ","
    return ";" if has_decimal_comma else ","


def calendar_date(day: date) -> str:
    language = current_language()
    # Translators: a Unicode date pattern. This one gives "3 Feb 2026".
    pattern = translations(language).pgettext("date pattern", "d MMM y")
    return format_date(day, pattern, language)


def time_ago(seconds: float) -> str:
    """For plain text, in which clients do not draw a timestamp."""
    ago = -timedelta(seconds=max(seconds, 1))
    return format_timedelta(ago, threshold=1, add_direction=True, locale=current_language())


def duration(seconds: float) -> str:
    """In its largest unit alone."""
    return format_timedelta(timedelta(seconds=max(seconds, 1)), threshold=1, locale=current_language())
