"""Stored races, made without playing them."""

import json
from dataclasses import replace

from bot.models.challenges import Challenge
from bot.models.cup_schedule import CupSchedule
from bot.models.cups import CupHeader
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.models.results import RaceHeader, RaceRecord, RacerRecord
from bot.models.setup import Defaults, RoleGrant, Schedule
from bot.storage.bans import set_banned
from bot.storage.challenges import add_challenge
from bot.storage.cup_finals import save_final
from bot.storage.cup_runs import claim_run, save_run
from bot.storage.cups import open_cup, store_progress
from bot.storage.daily import claim_attempt
from bot.storage.daily_courses import store_course
from bot.storage.daily_shares import claim_share
from bot.storage.database import write
from bot.storage.idle_messages import StoredMessage, save_message
from bot.storage.preferences import set_text_board
from bot.storage.privacy import delete_person, note_presence
from bot.storage.races import save_race
from bot.storage.schedules import save_schedule
from bot.storage.schema import known_version, tables_at
from bot.storage.seasons import place_cups
from bot.storage.setups import note_grant, save_champion_role, save_defaults, schedule_post
from game.course import Input
from game.cup import Cup
from game.daily import day_of
from game.daily_course import DailyCourse
from game.ladder import level_key
from game.modes import Kind, RaceSettings
from game.race import Outcome

GUILD = 9 * 10**17
CHAT = 8 * 10**17
NOON = 1_800_014_400


def record(race_id, *user_ids, guild_id=GUILD, outcome=Outcome.COMPLETE, started_at=NOON, first_ms=5000):
    """A race that these people finished in this order, a second apart."""
    racers = tuple(
        RacerRecord(
            seat, user, f"user {user}", seat, first_ms + 1000 * (seat - 1), 16, True, False, (Input(9, "up"),)
        )
        for seat, user in enumerate(user_ids, 1)
    )
    return RaceRecord(RaceHeader(race_id, guild_id, RaceSettings(), 2**62, started_at), "..", outcome, racers)


def record_of(race, settings, seed, race_id=1):
    return RaceRecord.of(RaceHeader(race_id, GUILD, settings, seed, NOON), race)


def cup_header(cup_id):
    return CupHeader(cup_id, Location(GUILD), 7, RaceSettings(), seed=1)


def with_header(saved, **changes):
    return replace(saved, header=replace(saved.header, **changes))


def rival_record(race_id, level, winners=(), losers=(), mode="maze", **details):
    """A race in which these people finished before and after the rival."""
    saved = record(race_id, *winners, *losers, **details)
    racers = tuple(replace(racer, beat_agent=racer.user_id in winners) for racer in saved.racers)
    settings = RaceSettings(mode, level_key(level), kind=Kind.RIVAL)
    return with_header(replace(saved, racers=racers), settings=settings)


async def write_in_first_format(transaction, saved):
    """Stores a race with the columns that every format has."""
    header, settings = saved.header, saved.header.settings
    race = header.id, header.guild_id, settings.mode, settings.difficulty, header.started_at
    await transaction.execute(
        """INSERT INTO races (id, guild_id, mode, difficulty, started_at, controls, seed, layout, outcome)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)""",
        *race,
        settings.controls.value,
        header.seed,
        saved.layout,
        saved.outcome.value,
    )
    for racer in saved.racers:
        await transaction.execute(
            """INSERT INTO results (race_id, guild_id, mode, difficulty, started_at, seat, user_id, name,
                place, time_ms, steps, inputs, taps, beat_agent, left_early)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 1, 1, 0)""",
            *race,
            racer.seat,
            racer.user_id,
            racer.name,
            racer.place,
            racer.time_ms,
            racer.steps,
            json.dumps(racer.inputs),
        )
        await transaction.execute(
            "INSERT INTO members (guild_id, user_id, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            header.guild_id,
            racer.user_id,
            racer.name,
        )


async def fill_every_table(database):
    """Each personal table gets a row of user 11, and each table about locations one of GUILD or CHAT."""
    await save_race(database, record(1, 11, 12))
    await save_race(database, record(2, 12, 13, 11))
    await save_race(database, with_header(record(5, 11, 12, guild_id=CHAT), in_chat=True, event_id=5))
    await save_race(database, rival_record(60, 5, winners=[11]))
    header, host = cup_header(70), Entrant(11, "user 11")
    lobby = Cup(rounds=1, deadline=NOON)
    await open_cup(database, header, lobby, host)
    await store_progress(database, header.id, lobby, lobby.started(NOON))
    await claim_run(database, header, 1, host, race_id=71)
    await save_run(database, with_header(record(71, 11), settings=RaceSettings(kind=Kind.CUP_RUN)))
    final = with_header(record(72, 11), settings=RaceSettings(kind=Kind.CUP_FINAL), event_id=header.id)
    await save_final(database, header.id, final, champion_id=11)
    await place_cups(database, GUILD)
    await save_schedule(database, CupSchedule(GUILD, 7, 4, 1200, 3, None, NOON, NOON))
    await set_banned(database, CHAT, 11, banned=True)
    await add_challenge(
        database, Challenge(80, header.location, 11, "user 11", RaceSettings(), 1, "..", from_file=True), NOON
    )
    await add_challenge(
        database, Challenge(81, header.location, 12, "user 12", RaceSettings(), 1, "..", from_race=1), NOON
    )
    await save_message(database, StoredMessage(82, GUILD, 7, "challenge", 81, ""))
    await save_defaults(database, GUILD, Defaults("hard", "cave"))
    await schedule_post(database, GUILD, 7, Schedule(), NOON)
    await save_champion_role(database, GUILD, 8)
    await note_grant(database, RoleGrant(GUILD, 8, 11))
    await set_text_board(database, 11, True, asked_by=1)
    await store_course(database, 1, DailyCourse("ice", 1, "S.T"))
    await write(database, "INSERT INTO daily_streak_days (guild_id, day) VALUES ($1, 1)", GUILD)
    await write(database, "INSERT INTO kept_streak_days (user_id, day) VALUES (11, $1)", day_of(NOON) - 1)
    await claim_attempt(database, GUILD, 11, 3, NOON)
    await claim_share(database, 11, day_of(NOON), channel_id=7)
    await claim_attempt(database, GUILD, 99, 4, NOON)
    await delete_person(database, 99, day_of(NOON), as_of=0)
    await write(
        database,
        """INSERT INTO deliveries (id, guild_id, topic, subject_id, change, turn, queued_ms, due_ms)
        VALUES ('race_1', $1, 'race', 1, 'settled', 0, 0, 0)""",
        GUILD,
    )
    await write(database, "INSERT INTO kept_results VALUES ('race_1', $1, 11, 0, '{}')", GUILD)
    await note_presence(database, [], [GUILD], NOON)


async def contents(database):
    tables = tables_at(await known_version(database))
    return {table: sorted(await database.fetch(f"SELECT * FROM {table}"), key=repr) for table in tables}
