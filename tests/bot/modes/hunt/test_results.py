"""What becomes of a hunt once it is over, and where it is not offered."""

import asyncio
import io
import re

import pytest
from PIL import Image

from bot.storage.privacy import delete_person
from bot.tasks import unix_now
from game.daily import day_of
from game.hunt.agent import Decision, Reason
from game.race import Outcome
from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.hunts import FOX, FROG, hunt_to_the_end, pick, play_hunt, start_hunt, stored_hunts, turn_of
from tests.support.people import MODERATOR, admin, delete_data, exported_rows, told
from tests.support.setups import furnish, set_up
from tests.support.wire import ANN, BOB, CAT, until, until_quiet


async def ann_beats_bob(wire, board=None):
    """Bob never picks."""
    board = board or await start_hunt(wire, ANN, BOB)
    await hunt_to_the_end(wire, ANN, board, FOX)
    await wire.until_saved(board)
    return board


async def film(wire, who, message, button):
    answer = await private_answer(wire, who, message, button)
    await until(lambda: answer.files)
    [gif] = answer.files.values()
    return answer, gif


def golds(text):
    return {name: int(gold) for name, gold in re.findall(r"(\w+) · \*\*(\d+) gold", text)}


@pytest.mark.both_databases
async def test_every_screen_agrees_on_a_hunts_result(wire):
    board = await ann_beats_bob(wire)
    result = screen.text(board.body)
    [hunt] = await stored_hunts(wire)
    assert result.startswith(f"🏆 {FOX} Ann wins!")
    assert golds(result) == {one.name: one.score for one in hunt.racers}
    assert [(one.name, one.place) for one in hunt.racers] == [("Ann", 1), ("Agent", 2), ("Bob", 3)]
    assert "Record" not in result
    assert re.search(r"Ann .* ▲", result)

    details = await private_answer(wire, ANN, board, "Details")
    await shows(details, "20 turns idle")
    assert golds(screen.text(details.body)) == golds(result)
    assert screen.button(details.body, "Challenge") is None

    wins = await told(wire, BOB, "leaderboard")
    assert "Hunt · Easy" in wins
    assert "🥇 Ann · **1 win**" in wins
    assert "Fastest" not in wins
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", board="rating")
    assert "Hunts\n1 played, 1 won" in await told(wire, ANN, "stats")
    assert "Easy · 0 wins, 1 loss" in await told(wire, BOB, "stats")

    [row] = (await exported_rows(wire.database, ANN.id))["results"]
    assert (row["score"], row["place"], row["taps"]) == (golds(result)["Ann"], 1, 20)


@pytest.mark.both_databases
async def test_a_void_takes_a_hunt_off_the_boards(wire):
    await ann_beats_bob(wire)
    assert "Ann" in golds(screen.text((await admin(wire, "void")).body))
    assert "Nobody is on this board" in await told(wire, ANN, "leaderboard", mode="hunt", difficulty="easy")
    assert "Nobody is on this board" in await told(wire, ANN, "leaderboard", board="rating")


@pytest.mark.both_databases
async def test_sharing_first_place_with_the_agent_is_no_loss(wire):
    await play_hunt(wire, ANN)
    async with wire.database.transaction() as transaction:
        await transaction.execute("UPDATE results SET place = 1, beat_agent = 0")
    stats = await told(wire, ANN, "stats")
    assert "1 played, 1 won" in stats
    assert "loss" not in stats


async def test_a_rematch_is_a_hunt_and_keeps_the_tally(wire):
    board = (await wire.press(ANN, await ann_beats_bob(wire), "rematch")).message
    await wire.press(BOB, board, "Join")
    await until(lambda: turn_of(board.body))
    await ann_beats_bob(wire, board)
    assert f"Wins so far: {FOX} 2" in screen.text(board.body)


async def test_a_series_of_hunts_lets_a_latecomer_in_between_rounds(wire):
    board = await start_hunt(wire, ANN, rounds=2)
    await hunt_to_the_end(wire, ANN, board, FOX)
    await shows(board, "won round 1 with")
    await wire.press(BOB, board, "Join")
    await until(lambda: turn_of(board.body))
    await hunt_to_the_end(wire, ANN, board, FOX)
    podium = await wire.until_saved(board)
    assert f"{FOX} Ann wins the series" in podium
    assert "Ann · **5 points** · 2 wins" in podium
    assert "Bob · **1 point**" in podium


async def test_the_replay_is_the_same_after_a_deletion_and_names_nobody_who_went(wire):
    board = await play_hunt(wire, ANN, BOB)
    before, gif = await film(wire, ANN, board, "Replay")
    assert golds(screen.text(before.body)) == golds(screen.text(board.body))
    await delete_data(wire, BOB)
    after, same_gif = await film(wire, ANN, board, "Replay")
    assert same_gif == gif
    assert "Bob" not in str(after.body)
    assert f"{FROG} Deleted user" in screen.text(after.body)
    assert not any((await exported_rows(wire.database, BOB.id)).values())


@pytest.mark.both_databases
async def test_a_lone_hunters_moves_go_with_their_data(wire):
    board = await play_hunt(wire, ANN)
    await delete_data(wire, ANN)
    [hunt] = await stored_hunts(wire)
    assert hunt.log == ""
    assert [one.name for one in hunt.racers] == ["Agent"]
    await shows(await private_answer(wire, BOB, board, "Details"), "How it began")


async def test_someone_who_deletes_their_data_elsewhere_in_mid_hunt_is_not_named_in_it(wire):
    board = await start_hunt(wire, ANN, BOB)
    await delete_person(wire.database, BOB.id, day_of(unix_now()), as_of=wire.discord.world.new_id())
    assert "Bob" not in screen.text((await ann_beats_bob(wire, board)).body)
    assert not any((await exported_rows(wire.database, BOB.id)).values())


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
async def test_why_shows_each_turn_and_admits_when_the_agent_has_changed(wire, monkeypatch, difficulty):
    details = await private_answer(wire, ANN, await play_hunt(wire, ANN, difficulty=difficulty), "Details")
    await shows(details, "How it began")
    why, gif = await film(wire, ANN, details, "Why?")
    assert Image.open(io.BytesIO(gif)).n_frames == 21
    assert "its plan" in screen.text(why.body)
    monkeypatch.setattr("game.hunt.agent.HuntAgent.decide", lambda *_: Decision(None, Reason.HESITATED))
    await asyncio.sleep(5)
    why, _ = await film(wire, ANN, details, "Why?")
    assert "An earlier version of the agent" in screen.text(why.body)


async def test_a_ban_takes_a_hunter_out_and_spares_their_rating(wire):
    board = await start_hunt(wire, ANN, BOB)
    await pick(wire, ANN, board, FOX)
    await admin(wire, "ban", member=BOB)
    await until(lambda: turn_of(board.body) == 2, within=2)
    result = screen.text((await ann_beats_bob(wire, board)).body)
    assert f"{FROG} Bob · left\n" in result
    assert await wire.database.fetch("SELECT user_id FROM ratings") == [(ANN.id,)]


async def test_a_hunt_that_a_moderator_stops_has_gold_but_no_places(wire):
    board = await start_hunt(wire, ANN, BOB)
    await wire.confirm(MODERATOR, board, "Stop")
    assert f"➖ {FOX} Ann · 0 gold" in await wire.until_saved(board)
    [hunt] = await stored_hunts(wire)
    assert hunt.outcome is Outcome.STOPPED
    assert "has no results" in await told(wire, ANN, "stats")


async def test_a_kill_says_that_nothing_of_the_hunt_was_kept(wire):
    board = await start_hunt(wire, ANN, BOB)
    await pick(wire, ANN, board, FOX)
    await wire.crash()
    await wire.press(BOB, board, "left")
    await shows(board, "nothing of this one was kept")
    assert "No rating has changed" in screen.text(board.body)
    assert await stored_hunts(wire) == []
    rematch = (await wire.press(CAT, board, "rematch")).message
    assert "Hunt · Easy" in screen.text(rematch.body)


@pytest.mark.parametrize("options", [{"handicap": True}, {"difficulty": "rival"}])
async def test_a_hunt_has_no_handicap_and_no_rival(wire, options):
    assert "Speed does not matter" in await told(wire, ANN, "race", mode="hunt", **options)


async def test_the_lobby_offers_no_handicap_and_no_late_start(wire):
    menu = await wire.menu(ANN, await wire.slash(ANN, mode="hunt"))
    assert screen.button(menu.body, "Handicap") is None
    assert "You have 6 s to pick" in screen.text(menu.body)
    assert "shared if several do" in screen.text(menu.body)
    assert "Late?" not in screen.text(menu.body)


async def test_only_what_can_play_a_hunt_offers_it(wire):
    def with_hunt(command, path=()):
        path = (*path, command["name"])
        if any(choice["value"] == "hunt" for choice in command.get("choices", [])):
            yield " ".join(path[:-1])
        for option in command.get("options", []):
            yield from with_hunt(option, path)

    await until(lambda: wire.discord.world.commands)
    offering = {name for command in wire.discord.world.commands.values() for name in with_hunt(command)}
    assert offering == {"race", "leaderboard", "race-admin setup"}


async def test_a_server_whose_default_is_the_hunt_can_still_play_everything(wire):
    await furnish(wire)
    await set_up(wire, mode="hunt", difficulty="rival")
    assert "Hunt · Medium" in await told(wire, ANN, "race")
    await until_quiet(within=300)
    assert "Maze" in await told(wire, ANN, "cup")
    assert "Maze" in await told(wire, ANN, "challenge")
    assert "Maze · Level" in screen.text((await wire.slash(BOB, channel=1, difficulty="rival")).body)
    assert "Hunt · Medium" in await told(wire, ANN, "leaderboard", mode="hunt", difficulty="rival")
