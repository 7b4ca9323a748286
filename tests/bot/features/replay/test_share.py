import asyncio

import pytest

from bot.storage.moderation import hide_member
from bot.workers import Worker
from tests.support import screen
from tests.support.cups import play_final, public_messages, shows, start_final
from tests.support.people import admin, delete_data
from tests.support.wire import ANN, BOB, until


async def replay_of(sim, *people):
    return await sim.press(sim.ann, await sim.play(*people), "Replay")


def while_drawing(monkeypatch, meanwhile):
    """Once, between the drawing of the next replay and its posting."""
    run = Worker.run

    async def slowly(worker, job, *arguments):
        drawn = await run(worker, job, *arguments)
        if job.__name__ == "draw_replay":
            monkeypatch.setattr(Worker, "run", run)
            await meanwhile()
        return drawn

    monkeypatch.setattr(Worker, "run", slowly)


async def test_a_replay_is_shared_once_however_many_tap(wire):
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    replays = [(await wire.press(who, board, "Replay")).message for who in (ANN, BOB)]
    await until(lambda: all(one.files for one in replays))
    await asyncio.gather(wire.press(ANN, replays[0], "Share"), wire.press(BOB, replays[1], "Share"))
    await asyncio.sleep(5)
    assert "already been shared" in screen.text((await wire.press(ANN, replays[0], "Share")).message.body)
    [shared] = [one for one in public_messages(wire) if one is not board]
    assert shared.files == replays[0].files
    assert "Ann" in screen.text(shared.body)


@pytest.mark.both_databases
async def test_a_void_race_is_not_shared_and_nor_is_someone_hidden_at_the_last_moment(sim, monkeypatch):
    replay, moderator = await replay_of(sim, sim.ann, sim.bob), sim.member("Mod", manage_guild=True)
    await sim.slash(moderator, "race-admin void")
    assert "off the boards" in (await sim.press(sim.ann, replay, "Share")).text
    await sim.slash(moderator, "race-admin restore")
    while_drawing(monkeypatch, lambda: hide_member(sim.database, sim.guild.id, sim.bob.id, "Bob"))
    shared = await sim.press(sim.ann, replay, "Share")
    assert not shared.private
    assert "Ann" in shared.text
    assert "Bob" not in shared.text


async def test_a_daily_replay_cannot_be_shared(wire):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await shows(board, "Your attempt ·")
    await wire.solve(ANN, board)
    await shows(board, "Next puzzle")
    replay = (await wire.press(ANN, board, "Replay")).message
    await until(lambda: replay.files)
    assert not screen.button(replay.body, "Share")
    await wire.discord.click(
        ANN, replay, screen.button(board.body, "Replay")["custom_id"].replace("replay", "share")
    )
    await asyncio.sleep(5)
    assert not public_messages(wire)


async def test_the_podium_comes_first_and_a_replay_that_a_void_overtook_is_dropped(wire, monkeypatch):
    board, drawn = await start_final(wire, ANN, BOB), asyncio.Event()
    while_drawing(monkeypatch, drawn.wait)
    await play_final(wire, board, BOB, ANN)
    await asyncio.sleep(5)
    await admin(wire, "void")
    await shows(board, "no champion", within=2)
    drawn.set()
    await asyncio.sleep(5)
    assert "no champion" in screen.text(board.body)
    assert not board.files


async def test_the_podium_carries_a_replay_that_follows_every_change(wire):
    board = await start_final(wire, ANN, BOB)
    final = board.body
    await play_final(wire, board, BOB, ANN)
    await until(lambda: board.files)
    both = board.files["replay.gif"]
    await asyncio.sleep(5)
    await wire.press(ANN, board, "left", seen=final)
    await asyncio.sleep(5)
    assert board.body["embeds"][0]["image"] == {"url": "attachment://replay.gif"}
    await admin(wire, "void")
    await shows(board, "no champion")
    assert not board.files
    await admin(wire, "restore")
    await until(lambda: board.files == {"replay.gif": both})
    await delete_data(wire, ANN)
    await until(lambda: board.files.get("replay.gif", both) != both)
    assert "Ann" not in screen.text(board.body)
