import asyncio

import pytest

from bot.features.daily.result_screens import tap_strip
from bot.storage.daily import LONGEST_ATTEMPT_S, claim_attempt
from bot.transport.reply import Reply
from bot.views.frame import Button
from game.course import Input
from game.daily_course import DailyCourse
from tests.support import screen
from tests.support.cups import shows
from tests.support.simulated import simulated_discord
from tests.support.wire import ANN, bot_on_the_wire

TWO_OF_THREE_SHARDS = {"shard_count": 3, "shard_ids": [0, 1]}
ID_ON_SHARD_2 = 2 << 22
DAY = 86_400


async def test_everyone_gets_the_same_private_rink_and_the_channel_stays_free(rare_jobs, sim):
    guild, channel = sim.second_server()
    anns = await sim.start_daily(sim.ann)
    assert not (await sim.slash(sim.bob, "race")).private
    layout = screen.maze(anns.now)
    await sim.restart()
    cats = await sim.start_daily(sim.member("Cat", guild), channel)
    assert anns.private
    assert "🤖" not in anns.text
    assert layout.height == 9
    assert screen.maze(cats.now) == layout
    await sim.wait(DAY)
    assert screen.maze((await sim.start_daily(sim.ann)).now) != layout


async def test_another_bot_has_another_rink(tmp_path):
    layouts = []
    for name in "one", "two":
        async with simulated_discord(f"sqlite:///{tmp_path}/{name}.db") as sim:
            layouts.append(screen.maze((await sim.start_daily(sim.ann)).now))
    assert layouts[0] != layouts[1]


@pytest.mark.parametrize(
    ("wasted", "medal"),
    [(0, "Gold"), (1, "Silver"), (2, "Silver"), (3, "Bronze"), (6, "Bronze"), (7, "Finished")],
)
async def test_medals_come_from_the_best_possible_taps(sim, wasted, medal):
    assert medal in (await sim.play_daily(sim.ann, wasted_taps=wasted)).text


@pytest.mark.both_databases
async def test_the_result_compares_with_everyone_and_shares_without_spoilers(sim):
    guild, channel = sim.second_server()
    await sim.play_daily(sim.member("Cat", guild), channel, after=1)
    await sim.play_daily(sim.bob, after=9)
    await sim.play_daily(sim.ann, after=9)
    hostile = sim.member("@everyone **")
    result = await sim.play_daily(hostile, after=5)
    assert "Better than 66% (4 played)" in result.text
    await sim.restart()
    shared = await sim.press(hostile, result, "Share")
    assert not shared.private
    assert "⭐⭐⭐ Gold\n**7 taps (perfect)** · 5.00 s" in shared.text
    assert not any(spoiler in shared.text for spoiler in (screen.ROCK, "@everyone"))
    assert "🟩" in shared.text
    assert "⬜" not in shared.text
    board = (await sim.slash(sim.ann, "leaderboard", board="daily")).text
    assert "🥈 Ann · **7 taps · 9.00 s**\n🥈 Bob · **7 taps · 9.00 s**" in board
    assert "Cat" not in board


@pytest.mark.both_databases
async def test_later_attempts_are_practice_against_the_ghost_of_the_servers_best(sim):
    await sim.play_daily(sim.bob, after=4)
    await sim.play_daily(sim.ann, after=9)
    practice = await sim.start_daily(sim.ann)
    assert "You are 🦊\n👻 Bob · 7 taps · 4.00 s" in practice.text
    assert "slides" not in practice.text
    await sim.wait(4.5)
    await sim.solve(sim.ann, practice)
    assert "The ghost got there first" in practice.text
    assert "You beat the ghost" in (await sim.play_daily(sim.ann, after=1)).text
    assert "· 9.00 s" in (await sim.slash(sim.ann, "daily")).text


@pytest.mark.both_databases
async def test_another_server_gives_no_second_attempt_and_no_ghost(sim):
    guild, channel = sim.second_server()
    ann_elsewhere = sim.visitor(sim.ann, guild)
    await sim.play_daily(sim.ann)
    practice = await sim.start_daily(ann_elsewhere, channel)
    assert "Practice" in practice.text
    assert "👻" not in practice.text


@pytest.mark.parametrize("how", ["gives up", "walks away"])
async def test_an_abandoned_attempt_counts(sim, how):
    board = await sim.start_daily(sim.ann)
    await (sim.confirm(sim.ann, board, "Give up") if how == "gives up" else sim.wait(601))
    assert "You did not finish" in board.text
    await sim.restart()
    assert "Practice" in (await sim.start_daily(sim.ann)).text


async def test_asking_again_shows_the_same_attempt_on_the_same_clock(sim):
    await sim.start_daily(sim.ann)
    await sim.wait(10)
    again = await sim.slash(sim.ann, "daily")
    await sim.solve(sim.ann, again)
    assert "· 10.00 s" in again.text


@pytest.mark.both_databases
async def test_an_attempt_lost_to_a_restart_is_given_back(sim):
    lost = await sim.start_daily(sim.ann)
    await sim.restart()
    await sim.press(sim.ann, lost, "down")
    assert "interrupted" in lost.text
    assert "1-day streak" in (await sim.play_daily(sim.ann)).text


@pytest.mark.both_databases
async def test_an_attempt_lost_to_a_crash_is_given_back_at_once_in_another_server(sim):
    guild, channel = sim.second_server()
    ann_elsewhere = sim.visitor(sim.ann, guild)
    await sim.start_daily(sim.ann)
    await sim.restart()
    assert "1-day streak" in (await sim.play_daily(ann_elsewhere, channel)).text


@pytest.mark.virtual_time
@pytest.mark.both_databases
async def test_another_process_may_still_be_running_an_attempt(database_url):
    async with bot_on_the_wire(database_url, settings=TWO_OF_THREE_SHARDS) as wire:
        started_at = int(wire.discord.world.time()) - LONGEST_ATTEMPT_S + 20
        await claim_attempt(wire.database, ID_ON_SHARD_2, ANN.id, 1, started_at)
        refusal = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
        await shows(refusal, f"try here again <t:{started_at + LONGEST_ATTEMPT_S}:R>", within=5)
        await asyncio.sleep(20)
        await shows((await wire.press(ANN, refusal, "Play again")).message, "Your attempt", within=5)


@pytest.mark.virtual_time
@pytest.mark.both_databases
async def test_an_attempt_lost_in_a_chat_was_on_shard_0_whatever_the_chats_id(database_url):
    async with bot_on_the_wire(database_url, settings=TWO_OF_THREE_SHARDS) as wire:
        started_at = int(wire.discord.world.time())
        await claim_attempt(wire.database, ID_ON_SHARD_2, ANN.id, 1, started_at, in_chat=True)
        board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
        await shows(board, "Your attempt", within=5)


@pytest.mark.parametrize("how", ["stopped", "orphaned", "released"])
async def test_play_again_on_yesterdays_practice_spends_no_attempt(rare_jobs, sim, monkeypatch, how):
    await sim.play_daily(sim.ann)
    with monkeypatch.context() as patch:
        if how == "released":
            patch.setattr(
                "bot.features.daily.screens.play_daily", lambda *given: Button("daily:play", given[-1])
            )
        practice = await sim.press(sim.ann, await sim.slash(sim.ann, "daily"), "Practise")
        if how == "orphaned":
            await sim.wait(4)
            await sim.restart()
            await sim.press(sim.ann, practice, "down")
        else:
            await sim.confirm(sim.ann, practice, "Stop")
        await sim.wait(5)
    assert "Practice in" in (await sim.press(sim.ann, practice, "Play again")).text
    await sim.wait(DAY)
    assert "Only your first attempt counts" in (await sim.press(sim.ann, practice, "Play again")).text


async def test_midnight_and_streaks(rare_jobs, sim):
    await sim.wait(DAY - 10)
    across_midnight = await sim.play_daily(sim.ann, after=20)
    assert "1 Jan 2026" in across_midnight.text
    assert "1-day streak" in (await sim.slash(sim.ann, "daily")).text
    assert "2-day streak" in (await sim.play_daily(sim.ann)).text
    assert "Ann · **6 ⭐**" in (await sim.slash(sim.ann, "leaderboard", board="daily")).text
    await sim.wait(2 * DAY)
    assert "1-day streak" in (await sim.play_daily(sim.ann)).text


@pytest.mark.both_databases
async def test_practise_on_yesterdays_result_and_a_change_of_mind_spend_no_attempt(rare_jobs, sim):
    yesterdays = await sim.play_daily(sim.ann)
    await sim.wait(DAY)
    invitation = await sim.press(sim.ann, yesterdays, "Practise")
    countdown = await sim.press(sim.ann, invitation, "Start")
    await sim.wait(1)
    await sim.confirm(sim.ann, countdown, "Give up")
    await sim.wait(5)
    assert "You get your attempt back" in countdown.text
    assert "2-day streak" in (await sim.play_daily(sim.ann)).text


async def test_a_run_and_its_ghost_stay_in_their_server(sim):
    guild, channel = sim.second_server()
    await sim.play_daily(sim.ann)
    await sim.start_daily(sim.ann)
    elsewhere = await sim.slash(sim.visitor(sim.ann, guild), "daily", channel)
    assert "under way in another server" in elsewhere.text


@pytest.mark.both_databases
async def test_giving_up_in_the_countdown_frees_the_attempt_everywhere(sim):
    guild, channel = sim.second_server()
    countdown = await sim.press(sim.ann, await sim.slash(sim.ann, "daily"), "Start")
    await sim.wait(1)
    await sim.confirm(sim.ann, countdown, "Give up")
    assert "Your attempt" in (await sim.start_daily(sim.visitor(sim.ann, guild), channel)).text


async def test_a_second_start_in_the_countdown_moves_the_board(sim):
    invitation = await sim.slash(sim.ann, "daily")
    first = await sim.press(sim.ann, invitation, "Start")
    await sim.wait(2.5)
    second = await sim.press(sim.ann, invitation, "Start")
    await sim.wait(1)
    assert "has moved" in first.text
    assert not screen.components(first.now)
    await sim.solve(sim.ann, second)
    assert "Gold" in second.text


@pytest.mark.both_databases
async def test_a_result_is_shared_once_in_each_channel(sim):
    result = await sim.play_daily(sim.ann)
    assert not (await sim.press(sim.ann, result, "Share")).private
    await sim.restart()
    assert "already shared" in (await sim.press(sim.ann, result, "Share")).text
    elsewhere = await sim.slash(sim.ann, "daily", sim.guild.create_text_channel("other"))
    assert not (await sim.press(sim.ann, elsewhere, "Share")).private


@pytest.mark.both_databases
async def test_a_share_that_was_not_posted_can_be_tried_again(sim, monkeypatch):
    async def undelivered(reply, *_drawing, **_options):
        await reply.acknowledge()
        return False

    result = await sim.play_daily(sim.ann)
    with monkeypatch.context() as patch:
        patch.setattr(Reply, "post", undelivered)
        await sim.press(sim.ann, result, "Share")
    assert not (await sim.press(sim.ann, result, "Share")).private


@pytest.mark.both_databases
async def test_a_share_has_a_square_for_each_tap_and_its_wasted_ones_are_the_extra_taps(sim):
    shared = await sim.press(sim.ann, await sim.play_daily(sim.ann, wasted_taps=3), "Share")
    [(taps,)] = await sim.database.fetch("SELECT taps FROM results")
    assert "10 taps (best 7)" in shared.text
    assert (shared.text.count("🟩"), shared.text.count("⬜")) == (taps - 3, 3)


def test_winning_back_lost_ground_is_wasted_too_and_a_long_run_is_counted():
    taps = [Input(0, way) for way in ("right", "left", "up", "right", "down")]
    assert tap_strip(DailyCourse("big maze", 0, "...\n##.").taps_that_gained(taps)) == ["🟩⬜⬜⬜🟩"]
    assert tap_strip([True, False, True, *[False] * 500, *[True] * 8]) == [
        "🟩⬜🟩⬜×500 🟩🟩🟩🟩🟩🟩",
        "🟩🟩",
    ]


async def test_the_replay_shows_the_medal_that_was_earned(sim):
    replay = await sim.press(sim.ann, await sim.play_daily(sim.ann, wasted_taps=4), "Replay")
    assert "Bronze · 11 taps" in replay.text
    assert "🥇" not in replay.text
