"""What `/race` and Rematch open: one race, or a series of rounds on the same messages."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.models.description import Entrant, RaceDescription
from bot.models.results import RaceRecord
from bot.models.series import Series
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.stage import Stage
from bot.storage.database import Database, StorageError
from bot.storage.ladder import rival_level
from bot.storage.races import load_event, load_race
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.modes import LOOKS
from bot.views.screens import RaceScreens
from bot.views.unseen import UnseenScreens
from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import level_key
from game.modes import MODES, RaceSettings

BETWEEN_ROUNDS_S = 5
SAVE_WAIT_S = 0.5
LOOK_UP_WITHIN_S = 1.0
TALLY_LAPSES_AFTER_S = 3600
SPARE_TOKEN_LIFE_S = 120
"""For the pause and the countdown before a round, and the last frame after it."""


async def describe(arena: Arena, opener: Reply, settings: RaceSettings, rounds: int = 1) -> RaceDescription:
    return RaceDescription(
        opener.id,
        opener.place,
        await _at_hosts_level(arena.database, opener.place.id, opener.user_id, settings),
        secrets.randbits(63),
        (await arena.venue.entrant(opener),),
        private_boards=LOOKS[settings.mode].private_boards,
        series=Series(opener.id, rounds),
    )


async def as_rematch(database: Database, description: RaceDescription, last_race_id: int) -> RaceDescription:
    """Expects the last race's people, and carries the tally on, as far as the database answers."""
    place_id = description.place.id
    with suppress(StorageError, TimeoutError):
        async with asyncio.timeout(LOOK_UP_WITHIN_S):
            if last := await load_race(database, place_id, last_race_id):
                people = (Entrant(one.user_id, one.name, (one.seat,)) for one in last.racers if one.user_id)
                description = replace(description, expected=tuple(people))
                if _carries_tally(description, last):
                    chain_id = last.header.event_id or last.header.id
                    earlier = tuple(await load_event(database, place_id, chain_id))
                    description = replace(description, series=Series(chain_id, earlier=earlier))
    return description


def open_series(arena: Arena, opener: Reply, description: RaceDescription) -> Stage:
    """Takes over the answer to `opener`, or raises Refusal."""
    if not opener.forced_private:
        return arena.open(opener, partial(_play_rounds, arena, description))
    if any(one.user_id != opener.user_id for one in description.expected):
        description = replace(description, expected=())  # they cannot come
    return arena.open_unseen(opener, partial(_play_rounds, arena, description))


async def _play_rounds(arena: Arena, description: RaceDescription, stage: Stage) -> None:
    screens = UnseenScreens if stage.solo else RaceScreens
    state = await arena.play(description, stage, screens=screens)
    while series := _carried_on(state):
        # Discord gave this tap an id that is unique, in order, and has opened no race.
        race_id = stage.latest_tap_id
        with suppress(TimeoutError):
            await asyncio.wait_for(arena.sessions[state.description.id].recorder.wait(), SAVE_WAIT_S)
        await stage.keep_writable(
            MODES[description.settings.mode].limits.total_ms / 1000 + SPARE_TOKEN_LIFE_S
        )
        next_round = await _next_round(arena.database, state, series, race_id)
        state = await arena.play(next_round, stage, screens=screens)


def _carried_on(state: RaceState) -> Series | None:
    """The series with this round added to it, if there is to be another."""
    series, record = state.description.series, state.record
    if not (state.staying and series and record):
        return None
    return replace(series, earlier=(*series.earlier, record), receipts=(*series.receipts, state.receipt))


async def _next_round(database: Database, state: RaceState, series: Series, race_id: int) -> RaceDescription:
    last, lobby = state.description, state.lobby
    settings = last.settings
    with suppress(StorageError):  # the level then stays as it was
        settings = await _at_hosts_level(database, last.place.id, state.staying[0], settings)
    return replace(
        last,
        id=race_id,
        settings=settings,
        seed=secrets.randbits(63),
        entrants=tuple(Entrant(one, lobby.names[one], (lobby.seats[one],)) for one in state.staying),
        series=series,
        lobby_s=BETWEEN_ROUNDS_S,
        expected=(),
    )


async def _at_hosts_level(
    database: Database, place_id: int, host_id: int, settings: RaceSettings
) -> RaceSettings:
    if settings.difficulty in DIFFICULTY_SETTINGS:
        return settings
    try:
        async with asyncio.timeout(LOOK_UP_WITHIN_S):
            level = await rival_level(database, place_id, host_id, settings.mode)
    except TimeoutError:
        raise StorageError("no answer in time") from None
    return replace(settings, difficulty=level_key(level))


def _carries_tally(description: RaceDescription, last: RaceRecord) -> bool:
    is_single = description.series is not None and description.series.rounds == 1
    return is_single and unix_now() - last.header.started_at < TALLY_LAPSES_AFTER_S
