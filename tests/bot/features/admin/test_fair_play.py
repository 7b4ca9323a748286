"""Runs that are too quick to count, and bans."""

import asyncio
import re

import pytest

from tests.support import screen
from tests.support.cups import play_final, play_run, shows, start_cup, start_final
from tests.support.league import stored_cups
from tests.support.people import MANAGER, MODERATOR, admin, answer, delete_data, tables_holding, told
from tests.support.setups import CHAMPION, furnish, set_up
from tests.support.wire import ANN, BOB, CAT, races_open, until_quiet

pytestmark = [pytest.mark.human_pace, pytest.mark.both_databases]
SCRIPT = ANN
TOO_QUICK = "too quick to count"


@pytest.fixture(autouse=True)
def close_by(wire):
    wire.conditions.delay = (0.01, 0.02)


def told_to(wire, who):
    messages = wire.discord.world.messages.values()
    return "\n".join(screen.text(one.body) for one in messages if one.is_visible_to(who))


async def test_a_script_takes_no_place_and_only_it_is_told_until_a_moderator_restores_it(wire):
    board = await wire.start_race(SCRIPT, BOB, CAT)
    paces = {SCRIPT: 0.1, BOB: 0.25, CAT: 0.4}
    await asyncio.gather(*(wire.solve(who, board, lambda gap=gap: gap) for who, gap in paces.items()))
    await until_quiet()
    result = screen.text(board.body)
    assert re.search(r"Bob wins!.*➖ 🦊 Ann · not counted\n.*New record: 🐸 Bob", result, re.DOTALL)
    assert [TOO_QUICK in told_to(wire, who) for who in (SCRIPT, BOB)] == [True, False]
    assert re.search(
        r"Bob.*\n.*\n└ gaps 0\.2\d–0\.2\d s, median 0\.25", await answer(wire, BOB, board, "Details")
    )
    assert re.search(r"Bob.*▲.*\n.*Cat.*▲", result)
    await admin(wire, "void")
    await admin(wire, "restore")
    assert "has no results" in await told(wire, SCRIPT, "stats")
    assert "Ann" not in await told(wire, BOB, "leaderboard") + await told(
        wire, BOB, "leaderboard", board="rating"
    )

    listed = await wire.discord.autocomplete(MANAGER, wire.channels[0], "race-admin restore", "race", "")
    [held] = listed.choices
    assert held["name"].startswith("⚡ Ann")
    assert re.search(
        r"🥇 🦊 Ann.*\n🥈 🐸 Bob.*\n🥉 🐙 Cat",
        screen.text((await admin(wire, "restore", race=held["value"])).body),
    )
    assert "🥇 Ann · **1 win**\nBob: not ranked" in await told(wire, BOB, "leaderboard")
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", board="rating")


async def test_a_restored_finish_makes_a_stopped_race_count_for_those_who_were_still_racing(wire):
    board = await wire.start_race(BOB, SCRIPT, difficulty="easy")
    await wire.solve(SCRIPT, board, lambda: 0.1)
    await wire.confirm(MODERATOR, board, "Stop")
    await until_quiet()
    assert "has no results" in await told(wire, BOB, "stats")

    listed = await wire.discord.autocomplete(MANAGER, wire.channels[0], "race-admin restore", "race", "")
    await admin(wire, "restore", race=listed.choices[0]["value"])

    assert "1 race · 0 wins" in await told(wire, BOB, "stats")


async def test_a_script_gets_no_medal_until_it_is_restored(wire):
    board = (await wire.press(SCRIPT, await wire.slash(SCRIPT, "daily"), "play")).message
    await shows(board, "Ends")
    await wire.solve(SCRIPT, board, lambda: 0.1)
    await shows(board, TOO_QUICK, within=3)
    assert "Nobody is on this board" in await told(wire, BOB, "leaderboard", board="daily")
    assert "gaps 0." in screen.text((await admin(wire, "restore", daily_of=SCRIPT)).body)
    assert "Gold" in await told(wire, SCRIPT, "daily")


async def test_a_script_scores_nothing_in_a_round(wire):
    board = await start_cup(wire, SCRIPT, BOB)
    assert TOO_QUICK in screen.text((await play_run(wire, SCRIPT, board, gap=0.1)).body)
    await play_run(wire, BOB, board)
    await shows(board, "🥇 Bob · **2 points**\n➖ Ann · **0 points**", within=5)
    await admin(wire, "restore", cup_run_of=SCRIPT)
    await shows(board, "🥇 Ann", within=5)


async def test_a_script_does_not_win_a_final_until_it_is_restored(wire):
    board = await start_final(wire, SCRIPT, BOB)
    await asyncio.gather(wire.solve(SCRIPT, board, lambda: 0.1), wire.solve(BOB, board))
    await shows(board, "Bob wins the cup")
    assert "🥇 Bob · **2 points**\npage" in await told(wire, BOB, "leaderboard", board="season")
    await admin(wire, "restore", race=screen.button(board.body, "Details")["custom_id"].partition(":")[2])
    await shows(board, "Ann wins the cup", within=20)
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", board="season")


async def test_a_ban_takes_one_step_and_an_unban_undoes_all_of_it(wire):
    async def boards():
        options = {"board": "season"}, {"board": "cups"}, {"board": "rating"}, {"difficulty": "hard"}
        await asyncio.sleep(10)
        return [await told(wire, CAT, "leaderboard", **one) for one in options], set(server.holders)

    server = wire.discord.world.servers[wire.channels[0].guild_id]
    await furnish(wire)
    await set_up(wire, champion_role=CHAMPION)
    race = await wire.start_race(ANN, BOB)
    await asyncio.gather(wire.solve(ANN, race, lambda: 0.3), wire.solve(BOB, race))
    await stored_cups(wire, [ANN, BOB, CAT]).play(rounds=1)
    podium = await start_final(wire, ANN, BOB)
    await play_final(wire, podium, ANN, BOB)
    before = await boards()
    assert before[1] == {(CHAMPION.id, ANN.id)}

    assert "Manage Server" in await told(wire, BOB, "race-admin ban", member=ANN)
    assert "is banned" in screen.text((await admin(wire, "ban", member=ANN)).body)
    texts, holders = await boards()
    assert "Ann" not in "".join(texts) + screen.text(podium.body)
    assert ("🥇 Bob · **3 points**" in texts[0], "🥇 Bob · **2 cups**" in texts[1]) == (True, True)
    assert "Bob wins the cup!\n🥇" in screen.text(podium.body)
    assert holders == {(CHAMPION.id, BOB.id)}
    assert "Best place: #1" in await told(wire, BOB, "stats")
    assert "is banned" in screen.text((await admin(wire, "unhide", member=ANN)).body)

    await admin(wire, "unban", member=ANN)
    assert await boards() == before
    assert not (await wire.slash(ANN)).private


async def test_what_a_ban_passed_on_stays_when_the_banned_champion_deletes_their_data(wire):
    async def shown():
        await asyncio.sleep(10)
        boards = [await told(wire, CAT, "leaderboard", board=one) for one in ("season", "cups")]
        return *boards, screen.text(podium.body).partition("wins the cup!")[2].split()[:3]

    podium = await start_final(wire, ANN, BOB, CAT)
    await play_final(wire, podium, ANN, BOB, CAT)
    await admin(wire, "ban", member=ANN)
    before = await shown()
    assert (before[2][0], before[2][2]) == ("🥇", "Bob")

    await delete_data(wire, ANN)
    assert await shown() == before
    await admin(wire, "ban", member=CAT)
    await admin(wire, "unban", member=CAT)
    assert await shown() == before


async def test_whoever_came_closest_in_a_final_leads_its_podium_and_its_details(wire):
    board = await start_final(wire, SCRIPT, BOB)
    await wire.press(BOB, board, screen.solution(board.body)[0])
    await wire.solve(SCRIPT, board, lambda: 0.1)
    await shows(board, "Bob wins the cup", within=300)
    for text in screen.text(board.body), await answer(wire, CAT, board, "Details"):
        assert re.search(r"Bob ·.*Ann ·", text, re.DOTALL), text


async def test_a_ban_ends_their_race_and_outlasts_a_deletion_and_a_restart(wire, crash):
    board = await wire.start_race(ANN, BOB)
    await admin(wire, "ban", member=ANN)
    assert "banned you" in await answer(wire, ANN, board, "down")
    await wire.solve(BOB, board)
    await wire.until_saved(board, within=2)
    await delete_data(wire, ANN)
    assert await tables_holding(wire.database, ANN) == {"bans"}
    await crash()
    for command in "race", "daily", "cup":
        assert "banned you" in await told(wire, ANN, command)
    await asyncio.sleep(1)
    assert not races_open()
    assert not (await wire.slash(ANN, channel=2)).private  # another server


async def test_a_champion_who_is_banned_during_the_final_is_succeeded_and_keeps_their_name(wire):
    board = await start_final(wire, ANN, BOB)
    await wire.solve(ANN, board, lambda: 0.3)
    await admin(wire, "ban", member=ANN)
    await play_final(wire, board, BOB)
    assert "Bob wins the cup" in screen.text(board.body)
    await admin(wire, "unban", member=ANN)
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", board="season")
