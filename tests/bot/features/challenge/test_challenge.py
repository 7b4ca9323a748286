"""A course that can be raced at any time."""

import asyncio
from dataclasses import replace

import pytest

from bot.cli import main
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.world import Channel, ChannelKind, Person
from bot.models.challenges import LAPSES_AFTER_DAYS, Challenge
from bot.models.locations import Location
from bot.storage.challenges import add_challenge, begin_try
from bot.storage.chats import chats_idle_since
from bot.storage.privacy import delete_person, servers_with_data
from game.challenge import MAX_FILE_BYTES
from game.modes import RaceSettings
from tests.support import screen
from tests.support.challenges import GONE, HOOK, begin, from_file, run, times
from tests.support.cups import SHORT_CAVE, private_answer, shows
from tests.support.people import MANAGER, admin, answer, delete_data, reset, tables_holding, told
from tests.support.text_reader import switch_on
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire


@pytest.mark.both_databases
async def test_a_race_becomes_a_challenge_that_a_friend_beats_after_a_restart(wire, crash):
    board = await wire.start_race(ANN, CAT, controls="step")
    course = screen.maze(board.body)
    route = screen.solution(board.body, step=True)
    for arrow in route:
        await asyncio.gather(*(wire.press(who, board, arrow) for who in (ANN, CAT)), asyncio.sleep(0.6))
    await wire.until_saved(board)
    card = (await wire.press(ANN, await private_answer(wire, ANN, board, "Details"), "Challenge")).message
    assert (card.private, "🟫" in screen.text(card.body)) == (False, False)
    assert sorted(times(card)) == [("Ann", " ☝️"), ("Cat", " ☝️")]
    again = (await wire.press(CAT, await private_answer(wire, CAT, board, "Details"), "Challenge")).message
    assert again.body == card.body
    before = [await told(wire, BOB, "leaderboard", **one) for one in ({}, {"board": "rating"})]
    await asyncio.sleep(1000)
    await crash()

    for who, gap in (BOB, 0.4), (CAT, 0.3):
        own = await begin(wire, who, card)
        assert (screen.maze(own.body), "👻" in screen.text(own.body)) == (course, True)
        for arrow in route:
            await asyncio.gather(wire.press(who, own, arrow), asyncio.sleep(gap))
        await shows(own, "You beat the ghost", within=2)
        await shows(card, f"🥇 {who.name}", within=2)
    assert times(card) == times(own) == [("Cat", ""), ("Bob", " ☝️"), ("Ann", " ☝️")]  # Cat had raced it
    assert [await told(wire, BOB, "leaderboard", **one) for one in ({}, {"board": "rating"})] == before
    assert (
        await wire.database.fetch("SELECT 1 FROM results WHERE kind = 'challenge' AND user_id IS NULL") == []
    )
    assert not wire.counts["bot-token requests"]


async def test_only_a_first_sight_of_the_course_is_a_first_try_and_five_times_show(wire, crash):
    card = await wire.slash(ANN, "challenge", mode="ice")
    lost = await begin(wire, BOB, card)
    await crash()
    await wire.press(BOB, lost, "down")
    await run(wire, BOB, lost, 0.3, "Play again")
    *_, last = [await run(wire, Person(10 + n, f"P{n}"), card, 0.5 + 0.1 * n) for n in range(5)]
    assert times(card) == [("Bob", ""), *((f"P{n}", " ☝️") for n in range(4))]
    assert "ghost got there first" in screen.text(last.body)
    assert times(last)[5:] == [("P4", " ☝️")]


async def test_a_ghost_that_drops_off_the_card_keeps_its_name_until_it_is_hidden(wire):
    card = await wire.slash(ANN, "challenge")
    await run(wire, ANN, card, 0.9)
    chasing = await begin(wire, BOB, card)
    await asyncio.gather(*(run(wire, Person(10 + n, f"P{n}"), card, 0.3) for n in range(5)))
    assert "Ann" not in dict(times(card))
    for hidden, is_named in (CAT, True), (ANN, False):
        await admin(wire, "hide", member=hidden)
        await asyncio.sleep(2)
        assert ("Ann" in screen.text(chasing.body)) == is_named


async def test_a_double_tap_sets_and_starts_one_and_a_run_can_be_left(wire):
    card = await wire.slash(ANN, "challenge")
    await asyncio.gather(*(wire.press(BOB, card, "Play") for _ in range(2)))
    await asyncio.sleep(5)
    [own] = [one for one in wire.discord.world.messages.values() if one.private]
    assert "Ice" in screen.text((await begin(wire, BOB, await wire.slash(ANN, "challenge", mode="ice"))).body)
    await wire.confirm(BOB, own, "Leave")
    await shows(own, "You did not finish.\nBest times\nNobody yet", within=2)


@pytest.mark.virtual_time
async def test_a_cave_is_raced_in_words_in_a_group_chat(database_url):
    async with bot_on_the_wire(database_url, Conditions(user_installs=True)) as wire:
        wire.channels = [Channel(900, kind=ChannelKind.GROUP_DM)]
        card = await from_file(wire, SHORT_CAVE.encode() + b"\nmoves: " + b"right " * 11)
        assert await chats_idle_since(wire.database, 2**40) == []
        await switch_on(wire, BOB)
        own = await begin(wire, BOB, card)
        assert "You are at A1" in screen.text(own.body)
        assert "🤖 💎 0/10" in screen.text(own.body)
        for _ in range(11):
            await wire.press(BOB, own, "right")
        await shows(card, "🥇 Bob", within=3)


async def test_an_agents_export_is_a_ghost_that_is_never_ranked(wire, tmp_path):
    (tmp_path / "level.txt").write_bytes(HOOK)
    await asyncio.to_thread(main, ["agent", "level.txt", "--games", "1", "--export", "mine.txt"])
    card = await from_file(wire, (tmp_path / "mine.txt").read_bytes())
    assert "A course made by **Ann**" in screen.text(card.body)
    assert "Nobody yet. Be the first!\n🤖 Its agent · 4.58 s · not ranked" in screen.text(card.body)
    slow = await run(wire, ANN, card, gap=1.5)
    assert any("🤖 Agent · 4.58 s" in screen.text(one.body) for one in wire.frames[slow])
    assert "🥇 Ann" in screen.text(card.body)
    assert times(card) == [("Ann", "")]  # she made it


async def test_a_bad_file_is_refused_in_private_with_its_place_and_a_large_one_is_not_fetched(wire):
    refused = await from_file(wire, b"." * (MAX_FILE_BYTES + 1))
    assert ("too large" in screen.text(refused.body), wire.counts["downloads"]) == (True, 0)
    refused = await from_file(wire, b"\xef\xbb\xbf...\r\n.@.\r\n...")
    assert (refused.private, "Line 2, column 2" in screen.text(refused.body)) == (True, True)
    assert "cannot be reached" in screen.text((await from_file(wire, b".#\n#.")).body)
    lost = wire.discord.upload("level.txt", HOOK)
    wire.discord.world.uploads.clear()
    assert "did not hand the file over" in await told(wire, ANN, "challenge", file=lost)
    wire.discord.world.held_back.add(ANN.id)
    await shows(await from_file(wire, HOOK), "Friends cannot see this", within=3)
    await asyncio.sleep(1)
    assert not await tables_holding(wire.database, ANN)


@pytest.mark.both_databases
async def test_moderation_and_deletion_reach_the_card(wire):
    async def after(command, **options):
        await admin(wire, command, **options)
        await asyncio.sleep(2)
        return [name for name, _ in times(card)]

    card = await from_file(wire, HOOK)
    for who, gap in (ANN, 0.3), (BOB, 0.4), (BOB, 0.9), (CAT, 0.6):
        await run(wire, who, card, gap)
    assert await after("void", challenge_of=BOB) == ["Ann", "Cat", "Bob"]
    assert await after("restore", challenge_of=BOB) == ["Ann", "Bob", "Cat"]
    assert await after("ban", member=CAT) == ["Ann", "Bob"]
    assert "banned" in await answer(wire, CAT, card, "Play")
    chasing = await begin(wire, BOB, card)
    assert await after("hide", member=ANN) == ["Bob"]
    assert "Ann" not in screen.text(card.body) + screen.text(chasing.body)
    await delete_data(wire, ANN)
    assert GONE in screen.text(card.body)
    await wire.confirm(BOB, chasing, "Leave")
    await shows(chasing, GONE, within=2)
    assert await wire.database.fetch("SELECT layout FROM races") == []

    card = await wire.slash(BOB, "challenge")
    await reset(wire)
    await shows(card, GONE, within=3)


@pytest.mark.parametrize("remover", [ANN, MANAGER], ids=["author", "moderator"])
async def test_its_author_or_a_moderator_removes_it(wire, remover):
    card = await wire.slash(ANN, "challenge")
    assert "Only whoever set" in await answer(wire, BOB, card, "Remove")
    question = await private_answer(wire, remover, card, "Remove")
    await asyncio.sleep(3)
    assert "Only whoever set" in await answer(wire, BOB, question, "Remove it")
    await wire.press(remover, question, "Remove it")
    await shows(card, GONE, within=2)


async def test_challenges_are_capped_and_idle_ones_lapse(wire, crash, monkeypatch):
    monkeypatch.setattr("bot.storage.challenges.MOST_PER_PERSON", 1)
    monkeypatch.setattr("bot.storage.challenges.MOST_PER_LOCATION", 2)
    idle, played = [await wire.slash(who, "challenge") for who in (ANN, BOB)]
    await wire.press(ANN, await wire.slash(ANN, "challenge"), "Remove the one idle longest")
    await shows(idle, GONE, within=2)
    idle = await wire.slash(ANN, "challenge")
    assert "There are 2 challenges" in await told(wire, CAT, "challenge")
    wire.discord.world.clock_shift += (LAPSES_AFTER_DAYS - 1) * 86_400
    await run(wire, CAT, played)
    wire.discord.world.clock_shift += 2 * 86_400
    assert GONE in await answer(wire, CAT, idle, "Play")
    assert "Set by" in await told(wire, ANN, "challenge")
    await crash()
    await asyncio.sleep(1)
    assert len(await wire.database.fetch("SELECT id FROM challenges")) == 2


async def test_a_private_runs_course_cannot_be_made_a_challenge(wire):
    own = await run(wire, ANN, await wire.slash(ANN, "challenge"))
    race_id = screen.button(own.body, "Replay")["custom_id"].partition(":")[2]
    assert (await wire.discord.click(ANN, own, f"challenge:{race_id}:set")).message.private


async def test_files_wait_in_a_short_queue_and_count_as_openings(wire):
    wire.conditions.delay = (0.05, 0.05)
    cards = await asyncio.gather(*(from_file(wire, HOOK, Person(10 + n, "P")) for n in range(5)))
    assert sum("being checked" in screen.text(one.body) for one in cards) == 2
    *_, last = [await from_file(wire, b"") for _ in range(13)]
    assert "within a minute" in screen.text(last.body)


@pytest.mark.both_databases
async def test_nothing_from_before_a_deletion_stores_the_person_again(database):
    challenge = Challenge(10, Location(5, is_server=False), BOB.id, "Bob", RaceSettings(), 1, "..")
    await add_challenge(database, challenge, now=1)
    await delete_person(database, ANN.id, today=1, as_of=50)
    await add_challenge(database, replace(challenge, id=11, author_id=ANN.id), now=1)
    await begin_try(database, challenge.id, ANN.id, race_id=12, now=1)
    assert not await tables_holding(database, ANN)
    assert await servers_with_data(database) == set()  # or the chat would be taken for a departed server
