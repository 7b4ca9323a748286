import asyncio
from zoneinfo import ZoneInfo

import pytest

from bot.features.admin.cities import CITIES_IN
from bot.features.admin.time_zones import zone_label, zone_named, zones_matching
from bot.features.admin.zone_names import KEPT_FOR_S, spellings, zones
from bot.language import languages, speaking
from bot.models.setup import Schedule
from bot.storage.setups import schedule_post
from tests.support.setups import MOD, Calendar, setup_text, utc


async def offered(wire, typed):
    asked = await wire.discord.autocomplete(MOD, wire.channels[0], "race-admin setup", "time_zone", typed)
    await asyncio.sleep(1)
    return {choice["value"]: choice["name"] for choice in asked.choices}


@pytest.mark.parametrize(
    ("zone", "ways"),
    [
        ("Europe/Berlin", "Germany, Deutschland, Alemania, Allemagne, Alemanha, mitteleurop, MEZ, UTC+2"),
        ("Asia/Kolkata", "India, Indien, Inde, Índia, Calcutta, IST, +5:30, GMT +0530"),
        ("Europe/Vienna", "Wien, Viena, Vienne, osterreich"),
        ("America/New_York", "USA, Estados Unidos, eastern time, EST, US/Eastern, utc−4"),
        ("America/Sao_Paulo", "sao pa, São Paulo, Brasil, Brasília"),
        ("Europe/London", "UK, Londres, BST"),
        ("Europe/Paris", "pari, Frankreich"),
        ("Australia/Hobart", "Tasmania"),
        ("Asia/Shanghai", "Beijing"),
    ],
)
async def test_a_zone_is_found_by_country_region_city_or_offset_in_any_language(zone, ways):
    with Calendar("2027-07-01 12:00").in_force():
        for typed in ways.split(", "):
            assert zones_matching(typed)[0] == zone, typed


def test_every_suggestion_can_be_picked():
    assert len(zones()) > 400
    for zone in *zones(), "UTC":
        assert zone_named(zone) == ZoneInfo(zone).key


@pytest.mark.parametrize(
    ("zone", "ways"),
    [
        ("America/Mexico_City", "Ciudad de México; ciudad de mexico; CDMX; Mexiko-Stadt; Cidade do México"),
        ("Asia/Kolkata", "Mumbai; Bombay; Neu-Delhi; Mumbai, India"),
        ("Europe/Berlin", "Munich; München; Muenchen; Múnich; Munique; Köln; München, Deutschland"),
        ("America/Sao_Paulo", "Rio de Janeiro; Brasilia"),
        ("America/Los_Angeles", "San Francisco; California"),
        ("Europe/Zurich", "Genève; Genf"),
        ("Europe/Vienna", "Vienna, Austria · 07:22 · UTC+01:00"),
    ],
)
def test_a_city_is_suggested_first_and_needs_no_picking(zone, ways):
    for typed in ways.split("; "):
        assert zones_matching(typed)[0] == zone, typed
        assert zone_named(typed) == zone, typed


def test_every_listed_place_names_its_zone():
    for zone, places in CITIES_IN.items():
        for place in places.split(","):
            assert zone_named(place) == zone, place


@pytest.mark.parametrize("language", languages())
def test_every_label_names_its_own_zone(language):
    with speaking(language):
        labels = {zone: zone_label(zone, at=0) for zone in (*zones(), "UTC")}
        assert [label for zone, label in labels.items() if zone_named(label) != zone] == []


async def test_setup_takes_a_label_in_place_of_its_value(wire, calendar):
    [label] = (await offered(wire, "austria")).values()
    assert "`Europe/Vienna`" in await setup_text(wire, channel=wire.channels[0], time_zone=label)


def test_a_name_needs_no_picking_if_it_stands_for_one_clock():
    named = [zone_named(typed) for typed in ("Allemagne", "kiev", "Japan", "Spanien", "Etc/GMT+5")]
    assert named == ["Europe/Berlin", "Europe/Kyiv", "Asia/Tokyo", None, None]


async def test_a_suggestion_shows_the_time_there_in_the_askers_language(wire, calendar):
    wire.discord.world.locales[MOD.id] = "de"
    assert await offered(wire, "austria") == {"Europe/Vienna": "Wien, Österreich · 09:50 · UTC+01:00"}


@pytest.mark.parametrize("typed", ["Atlantis", "UTC+99", "?" * 200])
async def test_what_is_not_found_gets_a_hint_and_the_worlds_clocks(wire, calendar, typed):
    (hasty, hint), *clocks = (await offered(wire, typed)).items()
    assert "Type your country" in hint
    assert dict(clocks) == await offered(wire, "")
    assert "14:20" in dict(clocks)["Asia/Kolkata"]
    assert "09:50" in dict(clocks)["Europe/Berlin"]
    assert "can't tell which" in await setup_text(wire, channel=wire.channels[0], time_zone=hasty)


@pytest.mark.parametrize(("day", "hour"), [("2027-01-15", 14), ("2027-07-15", 13)])
async def test_est_follows_daylight_saving(wire, calendar, day, hour):
    calendar.jump_to(f"{day} 10:00")
    text = await setup_text(wire, channel=wire.channels[0], time_zone="EST")
    assert f"<t:{utc(f'{day} {hour}:00'):.0f}:R>" in text


@pytest.mark.parametrize("zone", ["EST", "Asia/Calcutta", "GMT+0"])
async def test_a_stored_zone_that_is_no_longer_offered_still_opens(wire, calendar, zone):
    channel = wire.channels[0]
    await schedule_post(wire.database, channel.guild_id, channel.id, Schedule(9, zone), due_at=2**31)
    assert f"07:00, `{zone}`\n✅" in await setup_text(wire, hour=7)


async def test_the_names_are_let_go(wire):
    await offered(wire, "peru")
    assert zones.cache_info().currsize
    await asyncio.sleep(KEPT_FOR_S)
    assert zones.cache_info().currsize == spellings.cache_info().currsize == 0
