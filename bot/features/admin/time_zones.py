"""Time zones as people type them."""

import re
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.features.admin.zone_names import city_in, plain, spellings, zones
from bot.language import current_language
from bot.tasks import unix_now
from game.daily import SECONDS_PER_DAY

_BEST_KNOWN = {
    "UTC": "",
    "America/New_York": "ET EST EDT",
    "America/Chicago": "CT CST CDT",
    "America/Denver": "MT MST MDT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Anchorage": "AKT AKST AKDT",
    "America/Halifax": "AST ADT",
    "America/Mexico_City": "",
    "America/Sao_Paulo": "BRT",
    "Europe/London": "BST",
    "Europe/Berlin": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST OEZ OESZ",
    "Europe/Moscow": "MSK",
    "Africa/Lagos": "WAT",
    "Africa/Johannesburg": "SAST",
    "Asia/Dubai": "",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST",
    "Asia/Dhaka": "",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "",
    "Asia/Tokyo": "JST",
    "Australia/Sydney": "AET AEST AEDT",
    "Pacific/Auckland": "NZT NZST NZDT",
}
"""With the abbreviations by which people mean them all year. To tzdata, EST is Panama's fixed offset."""
_MEANT_BY = {short.lower(): zone for zone, shorts in _BEST_KNOWN.items() for short in shorts.split()}
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−])(\d\d?)(?:[:.h]?(\d\d))?")


def zones_matching(typed: str) -> list[str]:
    """Find the zones with a word that starts with each typed one, or with that offset now, best first."""
    typed = _without_clock(typed)
    if offset := _OFFSET.fullmatch("".join(typed.lower().split())):
        sign, hours, minutes = offset.groups("0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes)) * (1 if sign == "+" else -1)
        return [zone for zone in _main_zones() if _offset(zone, unix_now()) == ahead]
    if not (wanted := plain(typed)):
        return []
    known = zones()
    words = wanted.split()
    found = [zone for zone in _all_zones() if all(f" {word}" in known[zone].words for word in words)]
    found.sort(
        key=lambda zone: (
            f"|{wanted}|" not in known[zone].names,
            not all(f" {word} " in known[zone].words for word in words),
            not plain(city_in(zone)).startswith(wanted),
            f"|{wanted}" not in known[zone].names,
        )
    )
    return list(dict.fromkeys(filter(None, [_MEANT_BY.get(wanted) or spellings().get(wanted), *found])))


def zone_named(typed: str) -> str | None:
    """Find the one zone that a text names.

    Return None if it names no zone, or several whose clocks differ. So does an offset, which many share.
    """
    typed = _without_clock(typed)
    wanted = plain(typed)
    at = unix_now()
    if zone := _MEANT_BY.get(wanted) or spellings().get(wanted):
        return zone
    city, _, country = typed.rpartition(",")
    found = _zones_called(typed) or _zones_labelled(typed) or _zones_called(city, country)
    year = [at + day * SECONDS_PER_DAY for day in range(0, 365, 7)]
    clocks = {tuple(_offset(zone, moment) for moment in year) for zone in found}
    return found[0] if len(clocks) == 1 else None


def world_clock(at: float) -> list[str]:
    """List well-known zones from west to east, among which most people find their own time."""
    return sorted(_BEST_KNOWN, key=lambda zone: _offset(zone, at))


def zone_label(zone: str, at: float) -> str:
    """Describe a zone like "Vienna, Austria · 14:05 · UTC+01:00", in the language being spoken."""
    name = _city_and_country(zone, Locale.parse(current_language()))
    local = datetime.fromtimestamp(at, ZoneInfo(zone))
    return f"{name} · {local:%H:%M} · {timezone(_offset(zone, at))}"


def _city_and_country(zone: str, locale: Locale) -> str:
    known = zones().get(zone)
    if known is None:
        return zone
    cities = (locale.time_zones.get(zone_id, {}).get("city") for zone_id in known.ids)
    city = next(filter(None, cities), city_in(zone))
    return f"{city}, {locale.territories.get(known.country, known.country)}"


def _zones_labelled(name: str) -> list[str]:
    locale = Locale.parse(current_language())
    return [zone for zone in zones() if _city_and_country(zone, locale) == name]


def _without_clock(typed: str) -> str:
    """Cut a label down to its city and country, as clients sometimes send it in place of its value."""
    return typed.partition("·")[0].strip()


def _zones_called(*names: str) -> list[str]:
    """Find the zones that have every one of these names."""
    wanted = [f"|{plain(name)}|" for name in names]
    return [zone for zone in _all_zones() if all(name in zones()[zone].names for name in wanted)]


def _offset(zone: str, at: float) -> timedelta:
    return datetime.fromtimestamp(at, ZoneInfo(zone)).utcoffset() or timedelta()


def _main_zones() -> list[str]:
    """List the best known, then those that Windows offers, which has one for each set of clock rules."""
    offered = set(get_global("windows_zone_mapping").values())
    main = [zone for zone, known in zones().items() if offered.intersection(known.ids)]
    return list(dict.fromkeys([*_BEST_KNOWN, *main]))


def _all_zones() -> list[str]:
    return [zone for zone in dict.fromkeys([*_main_zones(), *zones()]) if zone in zones()]
