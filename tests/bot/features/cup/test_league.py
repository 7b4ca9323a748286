"""Divisions and seasons."""

import asyncio
import csv
import io

import pytest

from bot.demo.offline.conditions import Limit
from bot.demo.offline.world import Person
from bot.features.cup.screens.podium import podium_frame
from bot.features.leaderboard.controls import MOST_OPTIONS
from bot.models.cups import CupHeader, CupRecord, CupState
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.storage.cup_finals import begin_final
from bot.storage.cup_runs import claim_run
from bot.storage.cups import load_cup
from game.cup import Cup, CupPhase, CupRun
from game.modes import RaceSettings
from tests.support import screen
from tests.support.card_player import CardPlayer
from tests.support.cups import (
    check_in,
    play_final,
    play_round,
    play_run,
    private_answer,
    public_messages,
    shows,
    start_cup,
    start_final,
)
from tests.support.league import stored_cups
from tests.support.people import MANAGER, admin, answer, delete_data, reset, told
from tests.support.wire import ANN, BOB, CAT, until

pytestmark = pytest.mark.both_databases
DAN = Person(4, "Dan")


def members(count):
    return [Person(10 + number, f"Racer {number}") for number in range(count)]


async def season(wire, who=ANN):
    return await told(wire, who, "leaderboard", board="season")


async def final_with_a_division(wire):
    """Cat and Dan do not check in."""
    board = await start_cup(wire, ANN, BOB, CAT, DAN, rounds=1)
    *_, cats, dans = await play_round(wire, board, ANN, BOB, CAT, DAN)
    await check_in(wire, board, ANN, BOB)
    return board, cats, dans


async def test_eighteen_play_their_divisions_with_no_edit(wire):
    players = [CardPlayer(wire, who, 0.3 + 0.05 * n) for n, who in enumerate([ANN, *members(17)])]
    board = await wire.slash(ANN, "cup", rounds=1)
    wire.conditions.hidden_limit = Limit(0, 3600)
    await asyncio.gather(*(wire.press(one.who, board, "Join") for one in players[1:]))
    await wire.press(ANN, players[0].card, "Start")
    async with asyncio.timeout(400):
        endings = await asyncio.gather(*(player.play() for player in players))
    winners = [one.who for one, text in zip(players, endings, strict=True) if "You win Division" in text]
    lines = [f"🏅 Division 2 · {winners[0].name}", f"🏅 Division 3 · {winners[1].name}"]
    assert "\n".join(["Division winners", *lines]) in endings[0]
    assert all(
        any(f"**#{place} of 18**\nSeason 1: +{19 - place} " in one for one in endings)
        for place in range(1, 19)
    )
    layouts = await wire.database.fetch("SELECT COUNT(*) FROM races GROUP BY layout ORDER BY 1")
    assert layouts == [(1,), (10,), (18,)]  # the final, the divisions and the round
    assert "Divisions won: 1" in await told(wire, winners[0], "stats")


async def test_an_absent_person_holds_nobody_up_and_a_void_run_wins_nothing(wire):
    board, _, _ = await final_with_a_division(wire)
    await play_run(wire, DAN, board)
    await play_final(wire, board, ANN, BOB)
    assert "🏅 Division 2 · ⏳" in screen.text(board.body)
    assert "cannot be cancelled" in screen.text(
        (await wire.discord.click(ANN, board, f"cup:{board.origin.id}:confirm-cancel")).message.body
    )
    for who in ANN, DAN:  # neither has a run left
        assert not screen.is_racing((await private_answer(wire, who, board, "play")).body)
    await shows(board, "🏅 Division 2 · Dan", within=50)
    assert "🥉 Dan · **2 points**\n`#4` Cat" in await season(wire)
    await admin(wire, "void", cup_run_of=DAN)
    await shows(board, "🏅 Division 2 · ➖", within=20)
    assert "🥉 Cat" in await season(wire)


async def test_an_agent_that_finishes_the_final_is_nobody_to_beat_in_the_season(wire):
    board = await start_final(wire, ANN, BOB, difficulty="hard")
    await asyncio.sleep(15)
    await play_final(wire, board, ANN, BOB)
    assert await wire.database.fetch("SELECT place FROM results WHERE kind = 'cup final' AND seat = 0") == [
        (1,)
    ]
    assert "🥇 Ann · **2 points**\n🥈 Bob · **1 point**" in await season(wire)


@pytest.mark.parametrize("moment", ["in the final", "after it", "long after it"])
async def test_divisions_outlast_a_kill(wire, crash, moment):
    board, cats, dans = await final_with_a_division(wire)
    await play_run(wire, DAN, dans)
    await private_answer(wire, CAT, board, "play")
    if moment != "in the final":
        await play_final(wire, board, ANN, BOB)
    await crash()
    if moment == "long after it":
        await asyncio.sleep(700)  # nobody taps
    else:
        await play_run(wire, CAT, cats, gap=0.8)
    if moment == "in the final":
        board = public_messages(wire)[-1]
        await check_in(wire, board, ANN, BOB)
        await play_final(wire, board, ANN, BOB)
    await asyncio.sleep(5)
    assert "🥇 Ann · **4 points**\n🥈 Bob · **3 points**\n🥉 Dan" in await season(wire)
    assert await wire.database.fetch("SELECT phase, season_turn FROM cups") == [("won", 1)]


async def test_the_eighth_podium_names_the_champion_and_the_next_season_begins(wire):
    assert "Nobody is on this board yet" in await season(wire)
    cups = stored_cups(wire, [ANN, BOB, CAT])
    for _ in range(7):
        await cups.play(rounds=1)
    assert "After cup 7 of 8. Your best 6 count.\nMost points\n🥇 Ann · **18 points**" in await season(wire)
    board = await start_final(wire, BOB, ANN)
    await play_final(wire, board, BOB, ANN)
    await shows(board, "👑 Champion of season 1: **Ann**", within=10)
    assert "Best place: #1 · Divisions won: 0\nSeason 1: **#2** · 12 points" in await told(wire, BOB, "stats")

    await stored_cups(wire, [BOB, CAT]).play(rounds=1)
    page = await wire.slash(ANN, "leaderboard", board="season")
    assert "Season 2\nAfter cup 1 of 8" in screen.text(page.body)
    assert "Ann: not ranked yet" in screen.text(page.body)
    assert len(screen.button(page.body, "board")["options"]) < MOST_OPTIONS / 2
    past = await wire.discord.click(ANN, page, screen.button(page.body, "period")["custom_id"], "1")
    assert "Champion of season 1: **Ann**" in screen.text(past.message.body)

    await delete_data(wire, BOB)
    assert "Best place: #2 · Divisions won: 0\nSeason 2: **#2** · 1 point" in await told(wire, CAT, "stats")
    await admin(wire, "hide", member=ANN)
    past = await wire.discord.click(CAT, page, screen.button(page.body, "period")["custom_id"], "1")
    table = "🥇 Deleted user · **12 points**\n🥈 Cat · **6 points**"
    assert f"Champion of season 1: **Deleted user**\nMost points\n{table}" in screen.text(past.message.body)
    await reset(wire)
    assert "Season 1\nNobody" in await season(wire)


@pytest.mark.parametrize(
    ("locale", "separator"),
    [("en-US", ","), ("de", ";"), ("pt-BR", ";"), ("es-ES", ";"), ("es-419", ","), ("nl", ";")],
)
async def test_a_moderator_downloads_the_table_and_names_stay_text(wire, locale, separator):
    names = ["=1+1", 'Żółw, "the" turtle', "007", "a;=b", "c, -1"]
    await stored_cups(wire, [Person(n, name) for n, name in enumerate(names, 21)]).play(rounds=1)
    assert not screen.button((await wire.slash(DAN, "leaderboard", board="season")).body, "CSV")
    page = await wire.slash(MANAGER, "leaderboard", board="season")
    assert "Manage Server" in await answer(wire, DAN, page, "CSV")
    wire.discord.world.locales[MANAGER.id] = locale
    sent = (await wire.press(MANAGER, page, "CSV")).message
    await until(lambda: sent.files)
    rows = list(csv.reader(io.StringIO(sent.files["season-1.csv"].decode("utf-8-sig")), delimiter=separator))
    assert rows[1] == ["1", "'=1+1", "<@21>", "5", "1", "1"]
    assert [row[1] for row in rows[2:]] == [names[1], "'007", "'a;'=b", "'c,' -1"]


async def test_storage_keeps_a_division_as_it_was_dealt_and_to_its_own_people(wire):
    board, *_ = await final_with_a_division(wire)
    cup_id, place = board.origin.id, Location(board.origin.channel.guild_id)
    await begin_final(wire.database, cup_id, 1, {ANN.id: 2, CAT.id: 1, DAN.id: 3})
    record = await load_cup(wire.database, place, cup_id)
    assert record.cup.divisions == {ANN.id: 1, BOB.id: 1, CAT.id: 1, DAN.id: 2}
    claims = [
        await claim_run(wire.database, record.header, 2, Entrant(who.id, ""), who.id) for who in (ANN, DAN)
    ]
    assert claims == [None, 0]


def test_a_full_cups_division_winners_fit_discords_fields():
    people = range(1, 25)
    cup = Cup(
        1,
        0,
        CupPhase.WON,
        runs=tuple(CupRun(one, round, True, 9000) for one in people for round in (1, 2)),
        round=1,
        divisions={one: one + 1 for one in people},
    )
    header = CupHeader(1, Location(1), 1, RaceSettings(), 1)
    record = CupRecord(header, cup, dict.fromkeys(people, "_\u0301\u0301" * 12), None)
    fields = podium_frame(CupState(record), "").fields
    assert sum(field.value.count("🏅 Division") for field in fields) == 24
    assert all("⏳" not in field.value and len(field.value) <= 1024 for field in fields)
