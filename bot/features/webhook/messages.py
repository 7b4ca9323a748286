"""The JSON of each message, as `docs/rewards.md` describes it.

It is read from the stored result at every try. It therefore holds nothing of someone who has deleted their
data, and never names a winner who has since lost the win. Only after a reset is it read from a copy.
"""

import json
import logging
from collections.abc import Iterable
from datetime import UTC, datetime

from bot.features.webhook.copies import Fields, join_parts, split_by_person
from bot.models.anonymous import is_alias
from bot.models.deliveries import Change, QueuedMessage, Topic
from bot.models.results import RaceRecord, RacerRecord
from bot.storage.database import Database, StorageError
from bot.storage.deliveries import waiting_results
from bot.storage.kept_results import keep_result, kept_parts
from bot.storage.posted_results import Barred, barred_in, daily_attempt, is_void
from bot.storage.races import load_race
from bot.storage.seasons import load_cup_in_season
from game.cup import CupPhase
from game.daily import SECONDS_PER_DAY, Medal
from game.race import Outcome

log = logging.getLogger(__name__)


async def message_body(database: Database, delivery: QueuedMessage) -> str | None:
    """Write a message. None if its result, or everyone in it, has been deleted."""
    fields = await _fields(database, delivery)
    if fields is None:
        fields = join_parts(await kept_parts(database, delivery.id))
    if fields is None:
        return None
    location = delivery.location
    subject = {"id": str(delivery.subject_id), "guild_id": str(location.id) if location.is_server else None}
    message = {
        "type": f"{delivery.topic}.{delivery.change}",
        "timestamp": _iso_time(delivery.queued_ms / 1000),
        "data": subject | fields,
    }
    return json.dumps(message, separators=(",", ":"))


async def keep_waiting_results(database: Database, guild_id: int) -> None:
    """Copy the results that a server has yet to send, before a reset deletes them."""
    for delivery in await waiting_results(database, guild_id):
        try:
            fields = await _fields(database, delivery)
        except StorageError:
            raise
        except Exception:  # a damaged result must not prevent the reset that removes it
            log.exception("Could not copy message %s", delivery.id)
            continue
        if fields is not None:
            await keep_result(database, delivery, split_by_person(fields))


async def _fields(database: Database, delivery: QueuedMessage) -> Fields | None:
    if delivery.change is Change.RESET:
        return {}
    if delivery.change is Change.VOIDED:  # it needs no stored result, so a reset cannot lose it
        return {"void": True}
    barred = await barred_in(database, delivery.location.id)
    if delivery.topic is Topic.CUP:
        return await _cup_fields(database, delivery, barred)
    race = await load_race(database, delivery.location.id, delivery.subject_id)
    if race is None or not _people_in(race):
        return None
    if delivery.topic is Topic.DAILY:
        return await _daily_fields(database, race, barred)
    return await _race_fields(database, race, barred)


async def _race_fields(database: Database, race: RaceRecord, barred: Barred) -> Fields:
    header = race.header
    void = await is_void(database, header.id)
    people = _people_in(race)
    first = [user_id for user_id, racer in people.items() if racer.place == 1 and not void]
    agent = next((racer for racer in race.racers if racer.user_id is None), None)
    return {
        "void": void,
        "winners": _winners(first, barred),
        "kind": header.settings.kind.value,
        "mode": header.settings.mode,
        "difficulty": header.settings.difficulty,
        "event_id": str(header.event_id or header.id),
        "started_at": _iso_time(header.started_at),
        "outcome": (race.outcome or Outcome.INTERRUPTED).value,
        "agent": _finish(agent) if agent else None,
        "players": [
            _member(user_id, barred)
            | _finish(racer)
            | {"left": racer.left, "held": racer.held_ms is not None}
            for user_id, racer in people.items()
        ],
    }


async def _daily_fields(database: Database, race: RaceRecord, barred: Barred) -> Fields | None:
    [(user_id, racer)] = _people_in(race).items()
    attempt = await daily_attempt(database, user_id, race.header.id)
    if attempt is None:
        return None
    score = {
        "medal": Medal(attempt.medal).name.lower() if attempt.medal else None,
        "taps": attempt.taps or None,  # a maze, from before the rinks, ranked none
        "extra_taps": attempt.extra_taps,
        "time_ms": racer.time_ms,
        "held": racer.held_ms is not None,
    }
    return {
        "void": await is_void(database, race.header.id),
        "date": datetime.fromtimestamp(attempt.day * SECONDS_PER_DAY, UTC).date().isoformat(),
        "player": _member(user_id, barred) | score,
    }


async def _cup_fields(database: Database, delivery: QueuedMessage, barred: Barred) -> Fields | None:
    record = await load_cup_in_season(database, delivery.location, delivery.subject_id)
    if record is None or not record.cup.phase.has_champion:
        return None
    return {
        "void": not record.final_counts,
        "winners": _winners([record.champion_id] if record.champion_id else [], barred),
        "mode": record.header.settings.mode,
        "season": record.turn.season if record.turn else None,
        "is_over": record.cup.phase is CupPhase.WON,
        "players": [
            _member(one.user_id, barred)
            | {
                "place": None if one.user_id in barred.banned else one.place,
                "division": record.cup.divisions.get(one.user_id),
                "won_division": one.won_division,
            }
            for one in record.places
            if not is_alias(one.user_id)
        ],
    }


def _people_in(race: RaceRecord) -> dict[int, RacerRecord]:
    """Return the racers by user id, without the agent and the anonymous seats."""
    return {racer.user_id: racer for racer in race.racers if racer.user_id and not racer.is_anonymous}


def _winners(user_ids: Iterable[int], barred: Barred) -> list[str]:
    """Return those of the first-placed whom the server's leaderboards credit."""
    passed_over = barred.hidden | barred.banned
    return [str(user_id) for user_id in user_ids if not is_alias(user_id) and user_id not in passed_over]


def _member(user_id: int, barred: Barred) -> Fields:
    return {"user_id": str(user_id), "hidden": user_id in barred.hidden, "banned": user_id in barred.banned}


def _finish(racer: RacerRecord) -> Fields:
    return {"place": racer.place, "time_ms": racer.time_ms, "score": racer.score}


def _iso_time(unix_s: float) -> str:
    return datetime.fromtimestamp(unix_s, UTC).isoformat(timespec="seconds")
