"""What each time zone is called in every language of the bot, from tzdata and Babel."""

import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from babel.core import get_global
from babel.localedata import resolve_locale_filename

from bot.features.admin.cities import CITIES_IN
from bot.language import languages

KEPT_FOR_S = 600
_CONTINENTS = {"Africa": "002", "America": "019", "Asia": "142", "Australia": "009", "Europe": "150"}
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


class Zone(NamedTuple):
    """What a search knows of one time zone."""

    country: str
    ids: tuple[str, ...]
    """Its own, then its former ones, under which Babel may know it."""
    names: str
    """Each between bars. One string takes a fraction of a set's memory."""
    words: str
    """Each between spaces: those of its names, and of wider or vaguer terms that only help a search."""


def plain(text: str) -> str:
    """Strip a text of case, accents and punctuation."""
    return " ".join(_WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()))


def city_in(zone_id: str) -> str:
    """Return the city after which a zone is named."""
    return zone_id.rpartition("/")[2].replace("_", " ")


def forget_zone_names() -> None:
    """Free the names' memory. They are needed only when someone sets a server up, which is rare."""
    spellings.cache_clear()
    zones.cache_clear()


@cache
def spellings() -> dict[str, str]:
    """Map each of tzdata's ids in plain words, and each city in one, to the zone that it means today.

    The likes of Etc/GMT+5, which means five hours behind, are left out.
    """
    listed = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    current = {zone_id: zone for zone, known in zones().items() for zone_id in known.ids}
    meant = {one: current.get(one, one) for one in listed if not one.startswith(("Etc/", "Factory"))}
    by_city = defaultdict(set)
    for zone_id, zone in meant.items():
        by_city[plain(city_in(zone_id))].add(zone)
    cities = {city: zone for city, (zone, *others) in by_city.items() if not others}
    return cities | {plain(zone_id): zone for zone_id, zone in meant.items()}


@cache
def zones() -> dict[str, Zone]:
    """Read the zones that a country uses, by id."""
    aliases = get_global("zone_aliases")
    same_zone = defaultdict(list)
    codes = defaultdict(list)
    for alias, target in aliases.items():
        same_zone[target].append(alias)
    for code, (country, *others) in get_global("territory_aliases").items():
        if code.isalpha() and not others:
            codes[country].append(code)  # such as USA and UK
    locales = list(_locales())
    plain_once = cache(plain)
    found = {}
    for line in files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        country, _position, zone, *regions = line.split("\t")
        target = aliases.get(zone, zone)
        ids = tuple(dict.fromkeys([zone, target, *same_zone[target]]))
        names = {plain_once(name) for locale in locales for name in _names(locale, ids, country) if name}
        names.update(plain(city) for city in [city_in(zone), *CITIES_IN.get(zone, "").split(",")] if city)
        continent = _CONTINENTS.get(zone.partition("/")[0])
        terms = [*ids, country, *codes[country], *regions]
        terms += [locale["territories"].get(continent, "") for locale in locales]
        words = {word for text in [*names, plain(" ".join(terms))] for word in text.split()}
        found[zone] = Zone(country, ids, f"|{'|'.join(names)}|", f" {' '.join(words)} ")
    return found


def _locales() -> Iterator[dict[str, Any]]:
    """Read each language's names from Babel's files, as `Locale` would keep a megabyte of each for good.

    A file holds only what differs from its parent's: "Ciudad de México" is in the root's, and not in Spanish.
    """
    own = {name for language in languages() for name in (language, language.partition("_")[0])}
    for name in ["root", *own]:
        data = pickle.loads(Path(resolve_locale_filename(name)).read_bytes())
        yield {part: data.get(part, {}) for part in ("territories", "time_zones", "meta_zones")}


def _names(locale: dict[str, Any], ids: tuple[str, ...], country: str) -> Iterator[str | None]:
    """Yield the names of a zone's country, city and time, such as Central European Time and CET."""
    yield locale["territories"].get(country)
    for zone_id in ids:
        own = locale["time_zones"].get(zone_id, {})
        shared = locale["meta_zones"].get(get_global("meta_zones").get(zone_id), {})
        yield own.get("city")
        for entry in own, shared:
            for width in "long", "short":
                named = entry.get(width)
                if isinstance(named, dict):  # the root's file has aliases there
                    yield from named.values()
