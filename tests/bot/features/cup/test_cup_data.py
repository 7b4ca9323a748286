"""What moderators and `/privacy` do to a cup that is under way."""

import asyncio
import json

from bot.demo.offline.conditions import Fault
from tests.support import screen
from tests.support.cups import play_final, play_round, play_run, private_answer, shows, start_cup, start_final
from tests.support.people import MANAGER, admin, delete_data
from tests.support.wire import ANN, BOB, CAT, until


async def test_a_run_is_voided_by_its_member_and_stays_out_of_the_list_of_races(wire):
    race = await wire.start_race(CAT, channel=1)
    await wire.solve(CAT, race)
    await wire.until_saved(race)
    board = await start_cup(wire, ANN, BOB, CAT)
    await play_round(wire, board, ANN, BOB)
    await private_answer(wire, CAT, board, "Play")
    asked = await wire.discord.autocomplete(MANAGER, wire.channels[0], "race-admin void", "race", "")
    assert [choice["name"][:3] for choice in asked.choices] == ["Cat"]
    assert "Cat" in screen.text((await admin(wire, "void")).body)

    assert "Race voided" in screen.text((await admin(wire, "void", cup_run_of=ANN)).body)
    await shows(board, "🥇 Bob · **2 points**", within=4)
    assert "waiting for the others" in screen.text((await private_answer(wire, ANN, board, "Play")).body)
    await admin(wire, "restore", cup_run_of=ANN)
    await shows(board, "🥇 Ann · **2 points**", within=4)


async def test_a_hidden_member_can_win_and_a_void_final_leaves_no_champion(wire):
    await admin(wire, "hide", member=BOB)
    board = await start_final(wire, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
    await asyncio.sleep(2)
    assert "Cup final" in screen.text((await admin(wire, "void")).body)
    await asyncio.sleep(1)
    assert "no champion" in screen.text((await private_answer(wire, ANN, board, "My rank")).body)
    await admin(wire, "restore")
    await asyncio.sleep(1)
    assert "Bob wins" in screen.text((await private_answer(wire, ANN, board, "My rank")).body)


async def test_a_tap_counts_while_an_edit_that_will_move_its_button_is_on_the_way(wire):
    board = await start_final(wire, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
    await asyncio.sleep(2)
    wire.conditions.faults.append(Fault("edit", times=3, stall=3))
    await admin(wire, "void")
    await asyncio.sleep(1)
    assert "Bob wins" in screen.text(board.body)
    assert "no champion" in screen.text((await private_answer(wire, ANN, board, "My rank")).body)


async def test_a_reset_ends_a_cup_and_its_runs(wire):
    board = await start_cup(wire, ANN, BOB)
    await play_run(wire, ANN, board)
    own = await private_answer(wire, BOB, board, "Play")
    await wire.press(MANAGER, await admin(wire, "reset"), "Reset everything")
    for message in board, own:
        await shows(message, "cancelled", within=3)
    assert await wire.database.fetch("SELECT id FROM races UNION SELECT id FROM cups") == []
    assert "Entered · 1 of" in screen.text((await wire.slash(BOB, "cup")).body)


async def test_deleting_ones_data_takes_the_name_off_the_cup_and_buys_no_second_try(wire):
    board = await start_cup(wire, ANN, BOB)
    await play_run(wire, ANN, board)
    await shows(board, "🥇 Ann")
    export = await private_answer(wire, ANN, await wire.slash(ANN, "privacy"), "Export")
    await until(lambda: export.files)
    [file] = export.files.values()
    assert [run["round"] for run in json.loads(file)["cup_runs"]] == [1]
    await delete_data(wire, ANN)
    assert "Ann" not in screen.text(board.body)
    assert "had your attempt" in screen.text((await private_answer(wire, ANN, board, "Play")).body)
    await play_run(wire, BOB, board)
    await shows(board, "Round 2 of 3")
    await play_run(wire, ANN, board)
    await shows(board, "Ann · **1 point**", within=4)
