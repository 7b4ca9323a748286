"""What the receiver is told."""

import asyncio
from dataclasses import replace

import pytest

from bot.demo.offline.world import Person
from bot.storage.bans import set_banned
from bot.storage.moderation import hide_member, set_counted
from bot.storage.privacy import delete_person
from bot.storage.races import save_race
from bot.tasks import do_nothing
from game.daily import day_of
from game.modes import Kind, RaceSettings
from tests.support.cups import check_in, play_final, play_round, private_answer, shows, start_cup, start_final
from tests.support.dailies import play_daily
from tests.support.hunts import play_hunt
from tests.support.people import admin, delete_data, reset
from tests.support.records import CHAT, GUILD, NOON, record, rival_record, with_header
from tests.support.wire import ANN, BOB, CAT


def summary(messages):
    return [(one.type, one.data.get("winners")) for one in messages]


@pytest.mark.both_databases
async def test_a_race_is_posted_once_when_it_ends_and_again_at_each_ruling(wire, receiver):
    await receiver.start()
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await wire.solve(ANN, board)
    wire.bot.context.jobs.wake()
    await asyncio.sleep(1)
    assert not receiver.tries
    await wire.solve(BOB, board)
    [settled] = await receiver.took(1)
    stored = await wire.database.fetch(
        "SELECT race_id, time_ms FROM results WHERE user_id > 0 ORDER BY place"
    )
    plain = {"score": None, "hidden": False, "banned": False, "left": False, "held": False}
    assert settled.data == {
        "id": str(stored[0][0]),
        "guild_id": str(1 << 22),
        "void": False,
        "winners": ["1"],
        "kind": "race",
        "mode": "maze",
        "difficulty": "easy",
        "event_id": str(stored[0][0]),
        "started_at": settled.data["started_at"],
        "outcome": "complete",
        "agent": settled.data["agent"],
        "players": [
            {"user_id": "1", "place": 1, "time_ms": stored[0][1], **plain},
            {"user_id": "2", "place": settled.data["players"][1]["place"], "time_ms": stored[1][1], **plain},
        ],
    }

    for command in "void", "restore", "void":
        await admin(wire, command)
        await asyncio.sleep(1)
    await reset(wire)
    messages = await receiver.took(5)
    assert summary(messages) == [
        ("race.settled", ["1"]),
        ("race.voided", None),
        ("race.restored", ["1"]),
        ("race.voided", None),
        ("server.reset", None),
    ]
    assert len({one.id for one in messages}) == 5
    assert {one.data["id"] for one in messages[:4]} == {settled.data["id"]}
    assert not await wire.database.fetch("SELECT * FROM deliveries")


async def test_nobody_wins_a_race_that_the_agent_won(wire, receiver):
    await receiver.start()
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board, lambda: 1.5)
    [settled] = await receiver.took(1)
    assert (settled.data["winners"], settled.data["agent"]["place"]) == ([], 1)


async def test_every_kind_of_race_is_posted_and_a_tie_has_two_winners(wire, receiver):
    await receiver.start()
    tie = record(4, 11, 12)
    for race in (
        with_header(record(1, 11, 12), settings=RaceSettings(kind=Kind.HANDICAP)),
        rival_record(2, 5, winners=[11]),
        with_header(record(3, 12, 11, guild_id=CHAT), event_id=1, in_chat=True),
        replace(tie, racers=tuple(replace(racer, place=1) for racer in tie.racers)),
    ):
        await save_race(wire.database, race)
        await asyncio.sleep(1)
    fields = "kind", "event_id", "guild_id", "winners"
    assert [[one.data[name] for name in fields] for one in await receiver.took(4)] == [
        ["handicap", "1", str(GUILD), ["11"]],
        ["rival", "2", str(GUILD), ["11"]],
        ["race", "1", None, ["12"]],
        ["race", "4", str(GUILD), ["11", "12"]],
    ]


async def test_a_hunt_has_scores_and_no_times(wire, receiver):
    await receiver.start()
    await play_hunt(wire, ANN, BOB)
    [settled] = await receiver.took(1)
    stored = await wire.database.fetch("SELECT user_id, place, score FROM results WHERE user_id > 0")
    assert any(score for _, _, score in stored)
    assert {
        (one["user_id"], one["place"], one["score"], one["time_ms"]) for one in settled.data["players"]
    } == {(str(user_id), place, score, None) for user_id, place, score in stored}
    assert settled.data["winners"] == [str(user_id) for user_id, place, _ in stored if place == 1]


@pytest.mark.human_pace
async def test_a_run_that_is_too_quick_wins_only_once_it_is_restored(wire, receiver):
    await receiver.start()
    await wire.solve(ANN, await wire.start_race(ANN, difficulty="easy"), lambda: 0)
    [settled] = await receiver.took(1)
    await admin(wire, "restore")
    _, restored = await receiver.took(2)
    assert summary([settled, restored]) == [("race.settled", []), ("race.restored", ["1"])]
    assert [one.data["players"][0]["held"] for one in (settled, restored)] == [True, False]


async def test_a_void_during_the_race_is_part_of_its_one_message(wire, receiver):
    await receiver.start()
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await wire.solve(ANN, board)
    [(guild_id, race_id)] = await wire.database.fetch("SELECT guild_id, id FROM races")
    await set_counted(wire.database, guild_id, race_id, counted=False)
    await wire.solve(BOB, board)
    [settled] = await receiver.took(1)
    assert (settled.type, settled.data["void"], settled.data["winners"]) == ("race.settled", True, [])


@pytest.mark.both_databases
async def test_a_waiting_result_follows_a_hiding_a_ban_and_a_deletion(wire, receiver):
    for race in record(1, 11, 14), record(2, 12, 14), record(3, 13, 14), record(4, 13):
        await save_race(wire.database, race)
        await asyncio.sleep(1)
    await hide_member(wire.database, GUILD, 11, "user 11")
    await set_banned(wire.database, GUILD, 12, banned=True)
    await delete_person(wire.database, 13, day_of(NOON), as_of=5)
    await receiver.start()
    hidden, banned, deleted = (one.data for one in await receiver.took(3))
    assert hidden["winners"] == banned["winners"] == deleted["winners"] == []
    assert [(one["hidden"], one["banned"]) for one in (hidden["players"][0], banned["players"][0])] == [
        (True, False),
        (False, True),
    ]
    assert [(one["user_id"], one["place"]) for one in deleted["players"]] == [("14", 2)]
    assert not await wire.database.fetch("SELECT * FROM deliveries")


@pytest.mark.both_databases
async def test_a_daily_is_posted_with_its_taps_unless_its_player_deletes_first(wire, receiver):
    taps = await play_daily(wire, ANN)
    await play_daily(wire, BOB)
    await delete_data(wire, BOB)
    await receiver.start()
    [settled] = await receiver.took(1, within=60)
    [(race_id, time_ms)] = await wire.database.fetch("SELECT race_id, time_ms FROM daily_attempts")
    assert settled.type == "daily.settled"
    assert settled.data["player"] == {
        "user_id": "1",
        "hidden": False,
        "banned": False,
        "medal": "gold",
        "taps": len(taps),
        "extra_taps": 0,
        "time_ms": time_ms,
        "held": False,
    }
    await set_counted(wire.database, 1 << 22, race_id, counted=False)
    await set_counted(wire.database, 1 << 22, race_id, counted=True)
    _, voided, restored = await receiver.took(3)
    assert (voided.type, restored.type, restored.data) == ("daily.voided", "daily.restored", settled.data)


@pytest.mark.both_databases
async def test_a_cup_is_one_result_whose_title_follows_rulings(wire, receiver):
    await receiver.start()
    await play_final(wire, await start_final(wire, ANN, BOB), ANN, BOB)
    [settled] = await receiver.took(1)
    assert (settled.data["is_over"], settled.data["season"]) == (True, 1)
    assert [(one["user_id"], one["place"]) for one in settled.data["players"]] == [("1", 1), ("2", 2)]

    guild_id = 1 << 22
    [(run_id,), *_, (final_id,)] = await wire.database.fetch("SELECT id FROM races ORDER BY id")
    for ruling in (
        set_banned(wire.database, guild_id, BOB.id, banned=True),  # which moves no title
        set_banned(wire.database, guild_id, BOB.id, banned=False),
        set_banned(wire.database, guild_id, ANN.id, banned=True),
        set_counted(wire.database, guild_id, final_id, counted=False),
        set_counted(wire.database, guild_id, final_id, counted=True),
        delete_person(wire.database, BOB.id, day_of(NOON), as_of=final_id),
        set_counted(wire.database, guild_id, run_id, counted=False),
    ):
        await ruling
        await asyncio.sleep(1)
    messages = await receiver.took(5)
    assert summary(messages) == [
        ("cup.settled", ["1"]),
        ("cup.updated", ["2"]),
        ("cup.voided", None),
        ("cup.restored", ["2"]),
        ("cup.updated", []),
    ]
    assert {one.data["id"] for one in messages} == {settled.data["id"]}
    assert [(one["user_id"], one["banned"], one["place"]) for one in messages[-1].data["players"]] == [
        ("1", True, None)
    ]


async def test_a_cups_places_follow_when_its_divisions_end(wire, receiver):
    await receiver.start()
    people = [ANN, BOB, CAT, *(Person(number, f"Player {number}") for number in range(20, 29))]
    board = await start_cup(wire, *people, rounds=1)
    await play_round(wire, board, *people)
    await check_in(wire, board, *people[:8])
    await play_final(wire, board, *people[:8])
    [settled] = await receiver.took(1, within=30)
    assert (settled.data["winners"], settled.data["is_over"], settled.data["players"]) == (["1"], False, [])
    _, updated = await receiver.took(2, within=120)
    assert (updated.type, updated.data["winners"], updated.data["is_over"]) == ("cup.updated", ["1"], True)
    assert [one["place"] for one in updated.data["players"]] == list(range(1, 13))
    assert updated.data["players"][-1]["division"] == 2


async def test_a_champion_is_posted_after_a_kill_in_mid_final(wire, receiver):
    await receiver.start()
    board = await start_final(wire, ANN, BOB)
    await wire.solve(ANN, board, lambda: 0.3)
    await wire.crash(**receiver.settings)
    assert summary(await receiver.took(1)) == [("cup.settled", ["1"])]


async def test_nothing_is_posted_of_a_challenge_or_of_a_cup_without_a_champion(wire):
    wire.database.on_delivery_queued = do_nothing  # so that the sender takes nothing off the queue
    board = await private_answer(wire, ANN, await wire.slash(ANN, "challenge"), "play")
    await shows(board, "Ends")
    await wire.solve(ANN, board)
    await play_round(wire, await start_cup(wire, ANN, BOB), ANN, BOB)
    races = await wire.database.fetch("SELECT guild_id, id FROM races")
    assert len(races) == 3
    for guild_id, race_id in races:
        assert await set_counted(wire.database, guild_id, race_id, counted=False)
    assert not await wire.database.fetch("SELECT * FROM deliveries")
