"""What Discord and the network can do to a race, on the wire and in virtual time."""

import asyncio
import math

import pytest

from bot.demo.offline.conditions import Fault
from bot.demo.offline.payloads import channel
from tests.support import screen
from tests.support.wire import ANN, BOB, count_backward, races_open, stage, steps_by_token, until, until_quiet


async def stored_finishers(wire):
    return [
        name
        for (name,) in await wire.database.fetch("SELECT name FROM results WHERE place > 0 ORDER BY place")
    ]


@pytest.mark.parametrize(
    "fault",
    [
        Fault("edit", times=3, status=502),
        Fault("edit", times=2, drop="before"),
        Fault("edit", times=2, drop="after"),
        Fault("edit", stall=1.5, outlives_sender=True),
        Fault("edit", stall=6),
        Fault("answer", times=2, status=500),
        Fault("answer", drop="before"),
        Fault("answer", drop="after"),
    ],
    ids=repr,
)
async def test_a_failed_or_stalled_request_blocks_no_tap_and_shows_no_old_frame(wire, fault):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(fault)
    await asyncio.sleep(0.4)
    taps = await wire.solve(ANN, board)
    assert "🦊 Ann wins" in await wire.until_saved(board)
    await until_quiet()
    assert fault.times == 0
    assert all(tap.handled_in < (0.01 if fault.kind == "edit" else 0.7) for tap in taps[:-1])
    assert count_backward(wire.frames[board]) == 0


@pytest.mark.parametrize("stall", [9, 20, 55])
async def test_a_frame_that_discord_applies_after_the_hang_up_is_repaired(wire, stall):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", stall=stall, outlives_sender=True))
    await asyncio.sleep(0.5)
    await wire.solve(ANN, board, lambda: 0.3)
    await until_quiet()
    assert count_backward(wire.frames[board]) == 1
    assert stage(board.body) == 4


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10008), (404, 10003), (403, 50001), (403, 50013), (400, 50083), (403, 160005)]
)
async def test_a_lost_board_ends_the_race_keeps_its_finishes_and_frees_the_channel(wire, status, code):
    board = await wire.start_race(ANN, BOB)
    await wire.solve(ANN, board, lambda: 0.2)
    wire.conditions.faults.append(Fault("edit", times=math.inf, status=status, code=code))
    await until_quiet(within=5)
    assert wire.counts[f"status {status}"] == 1
    assert await stored_finishers(wire) == ["Ann"]
    assert not (await wire.slash(BOB)).private


async def test_a_deleted_lobby_is_noticed_at_the_next_race_command(wire):
    (await wire.slash(ANN)).deleted = True
    await wire.slash(BOB)
    await asyncio.sleep(1)
    assert not (await wire.slash(BOB)).private


@pytest.mark.parametrize("event", ["CHANNEL_DELETE", "THREAD_DELETE", "GUILD_DELETE"])
async def test_a_deleted_channel_or_server_ends_its_race_without_a_request(wire, event):
    await wire.slash(ANN)
    await wire.slash(BOB, channel=2)
    place = wire.channels[0]
    data = {"id": str(place.guild_id)} if event == "GUILD_DELETE" else channel(place) | {"parent_id": "1"}
    await wire.discord.gateway.dispatch(place.guild_id, event, data)
    await asyncio.sleep(5)
    assert races_open() == 1
    assert wire.counts["edit"] == 0
    assert (await wire.slash(ANN, channel=2)).private


@pytest.mark.parametrize(("status", "code", "tries"), [(401, 50027, 1), (404, 10015, 2)])
async def test_a_dead_token_is_not_used_again_and_the_next_tap_revives_the_board(
    wire, caplog, status, code, tries
):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", times=tries, status=status, code=code))
    await until(lambda: wire.counts[f"status {status}"] == tries)
    edits = wire.counts["edit"]
    await asyncio.sleep(3)
    assert wire.counts["edit"] == edits
    assert "stands still until the next tap" in caplog.text
    await wire.press(ANN, board, "up")
    shown = steps_by_token(board.body)["🤖"]
    await asyncio.sleep(1.2)
    assert steps_by_token(board.body)["🤖"] > shown > 5


async def test_a_course_that_can_never_be_shown_frees_the_channel(wire):
    wire.conditions.faults.append(Fault("edit", times=math.inf, status=500))
    await wire.slash(ANN)
    await until_quiet(within=240)
    assert wire.counts["edit"] < 40
    assert not (await wire.slash(BOB)).private


async def test_automod_gets_the_board_without_names(wire):
    wire.conditions.blocked_word = "Bob"
    board = await wire.start_race(ANN, BOB)
    await asyncio.gather(wire.solve(BOB, board, lambda: 0.3), wire.solve(ANN, board))
    assert "🥇 🐸 Racer" in await wire.until_saved(board)
    assert wire.counts["status 400"] == 1
    assert "🥇 Racer" in screen.text((await wire.slash(ANN, "leaderboard")).body)
    assert await stored_finishers(wire) == ["Bob", "Ann"]


async def test_automod_refusing_even_that_ends_the_race(wire):
    await wire.start_race(ANN)
    wire.conditions.blocked_word = "Maze"
    await until_quiet(within=5)
    assert wire.counts["status 400"] == 2


async def test_a_failed_first_reply_frees_the_channel(wire):
    wire.conditions.faults.append(Fault("answer", times=3, status=503))
    assert await wire.slash(ANN) is None
    assert not (await wire.slash(ANN)).private


async def test_a_first_reply_whose_receipt_is_lost_still_makes_a_race(wire):
    wire.conditions.faults.append(Fault("answer", drop="after"))
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    assert "🦊 Ann wins" in await wire.until_saved(board)
    assert list(wire.frames) == [board]


async def test_a_race_goes_on_through_a_gateway_reconnect(wire):
    board = await wire.start_race(ANN)
    await wire.discord.gateway.ask_to_reconnect()
    await wire.discord.until_connected()
    await wire.solve(ANN, board)
    assert "🦊 Ann · **" in await wire.until_saved(board)
    assert wire.counts["unanswered"] == 0


async def test_a_tap_on_a_stale_frame_does_not_overwrite_the_result(wire):
    board = await wire.start_race(ANN)
    racing = board.body
    await wire.solve(ANN, board)
    for _ in "while the race lingers", "after it is forgotten":
        assert (await wire.press(BOB, board, "down", seen=racing)).answered.is_set()
        await until_quiet()
        assert "🦊 Ann wins" in screen.text(board.body)
    assert (
        "no longer works"
        in (await wire.discord.click(BOB, board, "race:from:elsewhere")).message.body["content"]
    )


async def test_when_every_edit_stalls_taps_carry_the_frames(wire):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", times=math.inf, stall=60))
    taps = await wire.solve(ANN, board, lambda: 1)
    assert all(tap.answer_type == 7 for tap in taps[-3:])
    assert stage(board.body) == 4


async def test_a_slow_receipt_for_the_first_reply_still_makes_a_race(wire):
    wire.conditions.delay = (1.6, 1.6)
    assert screen.is_racing((await wire.start_race(ANN)).body)


async def test_a_young_token_that_is_unknown_once_keeps_the_board_moving(wire):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", status=404, code=10015))
    await asyncio.sleep(5)
    assert wire.counts["status 404"] == 1
    assert steps_by_token(board.body)["🤖"] >= 8


async def test_edits_go_through_the_newest_taps_token(wire):
    board = await wire.start_race(ANN)
    newest = await wire.press(ANN, board, "up")
    await asyncio.sleep(0.5)
    wire.discord.world.interactions = {newest.token: newest}
    shown = steps_by_token(board.body)["🤖"]
    await asyncio.sleep(3)
    assert steps_by_token(board.body)["🤖"] >= shown + 5
    assert wire.counts["status 401"] == 0


async def test_frames_that_discord_keeps_rejecting_end_the_race_and_log_its_reason(wire, caplog):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", times=3, status=400, code=50035))
    await until_quiet(within=15)
    assert "Something went wrong" in screen.text(board.body)
    assert "In embeds.0: Not a valid embed" in caplog.text


async def test_a_400_is_not_retried_for_ever(wire):
    await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", times=math.inf, status=400, code=50035))
    await until_quiet(within=15)
    assert wire.counts["status 400"] == 4


async def test_one_rejected_frame_does_not_end_the_race(wire):
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", status=400, code=50035))
    await until(lambda: wire.counts["status 400"])
    await wire.solve(ANN, board)
    assert "🦊 Ann · **" in await wire.until_saved(board)


@pytest.mark.parametrize("refusal", [{"status": 500}, {"status": 400, "code": 200000}], ids=str)
async def test_a_refused_answer_that_used_the_command_up_still_gets_its_race_a_board(wire, refusal):
    wire.conditions.faults.append(Fault("answer", uses_up=True, **refusal))
    command = await wire.discord.slash(ANN, wire.channels[0], "race")
    await until(lambda: command.follow_ups, within=3)
    [board] = command.follow_ups
    await until(lambda: screen.is_racing(board.body))
    assert not board.private


async def test_no_race_runs_without_a_message(wire):
    wire.conditions.faults.append(Fault("answer", status=500, uses_up=True))
    wire.conditions.faults.append(Fault("follow-up", times=math.inf, status=404, code=10015))
    await wire.slash(ANN)
    await until_quiet(within=10)
    assert not wire.frames
    assert not (await wire.slash(BOB)).private
