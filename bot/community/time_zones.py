"""Time zones as people type them."""

import unicodedata
from functools import cache
from importlib.resources import files


@cache
def _zones() -> dict[str, str]:
    """Each with its plain name. The likes of Etc/GMT+5, which means five hours behind, are left out."""
    listed = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {zone: _plain(zone) for zone in sorted(listed) if not zone.startswith(("Etc/", "Factory"))}


def _plain(text: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join("".join(letters).replace("_", " ").casefold().split())


def _city(zone: str) -> str:
    return _zones()[zone].rpartition("/")[2]


def zones_matching(typed: str) -> list[str]:
    """Those that hold each typed word, with cities that begin so first."""
    wanted = _plain(typed)
    found = [zone for zone, name in _zones().items() if all(word in name for word in wanted.split())]
    return sorted(found, key=lambda zone: not _city(zone).startswith(wanted))


def zone_named(typed: str) -> str | None:
    """By its whole name, or by a city that only one zone has."""
    wanted = _plain(typed)
    found = [zone for zone, name in _zones().items() if name == wanted]
    found = found or [zone for zone in _zones() if _city(zone) == wanted]
    return found[0] if len(found) == 1 else None
