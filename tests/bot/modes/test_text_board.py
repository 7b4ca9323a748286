"""The text board, played by a simulated person who reads nothing else."""

import asyncio
import re

import pytest

from bot.language import languages
from bot.storage.daily import LONGEST_ATTEMPT_S, Claim, claim_attempt
from bot.storage.preferences import has_text_board, set_text_board
from bot.storage.privacy import delete_person
from game.modes import ALL_MODES
from tests.support import screen
from tests.support.cups import check_in, play_run, private_answer, shows, start_cup
from tests.support.limits import screen_faults
from tests.support.people import delete_data, tables_holding, told
from tests.support.text_reader import described, is_playable, play_by_words, position, switch_on
from tests.support.tour import control
from tests.support.wire import ANN, BOB, until, until_quiet

TILES = re.compile("[🟫◾🟦🔸🟨]{2}")


def private_boards(wire):
    """The newest comes last."""
    return [
        message
        for message, frames in wire.frames.items()
        if message.private and any(screen.is_racing(one.body) for one in frames)
    ]


def assert_all_in_words(wire, *boards):
    for body in (shown.body for board in boards for shown in wire.frames[board]):
        assert not TILES.search(screen.text(body)), screen.text(body)
        assert all(label and not emoji for label, emoji in screen.faces(body))
        assert not list(screen_faults(body))


async def own_race(wire, **options):
    public = await wire.slash(ANN, **{"difficulty": "easy", **options})
    await wire.press(ANN, public, "Start")
    await until(lambda: private_boards(wire))
    return public, private_boards(wire)[-1]


async def start_daily(wire, who):
    board = (await wire.press(who, await wire.slash(who, "daily"), "play")).message
    await shows(board, "Ends")
    return board


@pytest.mark.parametrize(
    "options",
    [{"controls": "step"}, {"mode": "big maze", "rounds": 2}, {"mode": "ice"}, {"mode": "cave"}],
    ids=str,
)
async def test_a_reader_finishes_every_mode(wire, options):
    await switch_on(wire, ANN)
    _, board = await own_race(wire, **options)
    for _ in range(rounds := options.get("rounds", 1)):
        await play_by_words(wire, ANN, board)
    await until_quiet()
    finishes = await wire.database.fetch("SELECT 1 FROM results WHERE user_id = $1 AND place > 0", ANN.id)
    assert len(finishes) == rounds
    assert_all_in_words(wire, board)


async def test_a_reader_wins_gold_with_no_hurry_and_is_ranked_by_their_true_time(wire):
    await switch_on(wire, ANN)
    await wire.solve(BOB, await start_daily(wire, BOB))
    board = await start_daily(wire, ANN)
    await asyncio.sleep(LONGEST_ATTEMPT_S + 600)  # the board's token has expired too
    elsewhere = await claim_attempt(wire.database, 77, ANN.id, 1, int(wire.discord.world.time()))
    assert elsewhere is Claim.RUNNING_ELSEWHERE
    await wire.press(ANN, board, "Look again")
    await play_by_words(wire, ANN, board)
    await shows(board, "Gold")
    assert re.search(r"\(perfect\)\*\* · 13[89]\d\.\d\d s\nBetter than 0%", screen.text(board.body))
    ranking = await told(wire, ANN, "leaderboard", board="daily")
    assert ranking.index("Bob") < ranking.index("Ann")

    practice = (await wire.press(ANN, board, "Practise")).message
    await asyncio.sleep(700)  # long after the ghost is home
    await play_by_words(wire, ANN, practice)
    await shows(practice, "Gold")
    assert_all_in_words(wire, board, practice)


async def test_a_reader_wins_a_cup_among_people_who_see(wire):
    await switch_on(wire, ANN)
    public = await start_cup(wire, BOB, ANN, rounds=1, difficulty="easy")
    run = await private_answer(wire, ANN, public, "play")
    await asyncio.gather(play_by_words(wire, ANN, run), play_run(wire, BOB, public))
    await check_in(wire, public, ANN, BOB)
    final = await private_answer(wire, ANN, public, "board")
    await play_by_words(wire, ANN, final)
    await shows(public, "Ann wins the cup", within=200)
    assert_all_in_words(wire, run, final)


async def test_only_their_own_taps_change_a_running_board(wire):
    await switch_on(wire, ANN)
    public = await wire.slash(BOB, difficulty="easy")
    board = await private_answer(wire, ANN, public, "Join")
    await wire.press(BOB, public, "Start")
    await until(lambda: is_playable(board.body))
    shown = len(wire.frames[board])
    await wire.solve(BOB, public)
    await asyncio.sleep(2)
    assert len(wire.frames[board]) == shown
    assert TILES.search(screen.text(public.body))

    await wire.press(ANN, board, "Look again")
    assert "is home" in screen.text(board.body)
    assert position(board.body) == (0, 0)
    await wire.press(ANN, board, "Leave")
    assert "Tap **Leave** again" in screen.blocks(board.body)[1].partition("You are at")[0]
    await shows(board, "Bob wins")


@pytest.mark.parametrize("language", languages())
async def test_every_language_fits_discord_and_a_phone(wire, language):
    await switch_on(wire, ANN)
    wire.discord.world.locales[ANN.id] = language.replace("_", "-")
    for channel, mode in enumerate(["big maze", "ice", "cave"]):
        public = await wire.slash(ANN, channel=channel, mode=mode)
        await wire.discord.click(ANN, public, control(public, "start")["custom_id"])
    await asyncio.sleep(5)
    boards = private_boards(wire)
    assert [len(board.body["embeds"][0]["fields"]) > 3 for board in boards] == [True] * 3
    assert ("You are at" in screen.text(boards[0].body)) is (language == "en")
    assert_all_in_words(wire, *boards)


async def test_a_cave_in_words_reaches_no_further_than_its_tiles(wire):
    await switch_on(wire, ANN)
    _, board = await own_race(wire, mode="cave")
    await until(lambda: is_playable(board.body))
    assert len(described(board.body)) == 11 * 11
    assert "→" not in screen.text(board.body)
    await wire.press(ANN, board, "Dig")
    assert "Your next arrow digs." in screen.text(board.body)


async def test_a_race_finds_out_for_itself_whose_board_is_in_words(wire, monkeypatch):
    """As when an event does not ask, or the database was too slow for the tap."""

    async def unasked(_venue, _place, entrant):
        return entrant

    monkeypatch.setattr("bot.racing.race_setup.RaceSetup.seated", unasked)
    await switch_on(wire, ANN)
    public = await start_cup(wire, BOB, ANN, rounds=1)
    run = await private_answer(wire, ANN, public, "play")
    assert position(wire.frames[run][0].body) == (0, 0)


async def test_the_agents_finish_does_not_hurry_a_reader_who_is_alone(wire):
    await switch_on(wire, ANN)
    public, board = await own_race(wire, difficulty="medium")
    await play_by_words(wire, ANN, board, gap=6)
    assert "🥈 🦊 Ann" in await wire.until_saved(public)
    said = "".join(screen.text(shown.body) for shown in wire.frames[board])
    assert "🤖 is home" in said
    assert not re.search("Hurry|s remain", said)


async def test_a_reader_who_comes_late_is_hurried_only_by_a_person(wire):
    await switch_on(wire, ANN)
    public = await wire.start_race(BOB)
    board = await private_answer(wire, ANN, public, "up")
    await asyncio.sleep(60)
    await wire.press(ANN, board, "Look again")
    assert "Once another player is home, only 20 s remain." in screen.text(board.body)
    await wire.solve(BOB, public)
    await shows(public, "Time's up", within=21)


@pytest.mark.parametrize("mode", ALL_MODES)
async def test_a_readers_rules_and_details_have_no_tiles(wire, mode):
    await switch_on(wire, ANN)
    public = await wire.slash(ANN, mode=mode)
    menu = await wire.menu(ANN, public)
    [board] = private_boards(wire)
    texts = [screen.text(board.body), screen.text(menu.body)]
    await wire.press(ANN, public, "Start")
    await asyncio.sleep(20)
    rules = await private_answer(wire, ANN, public if mode == "cave" else board, "Rules")
    texts.append(screen.text(rules.body))
    await wire.confirm(ANN, public, "Stop")
    await wire.until_saved(public)
    texts.append(screen.text((await private_answer(wire, ANN, public, "Details")).body))
    assert all("**Look again**" in text for text in texts[1:3])
    assert not set("".join(texts)) & set("🟫◾🟦🔸🟨🔹🪨💰🦀⛏")
    if mode in ("maze", "big maze", "ice"):
        first = next(one.body for one in wire.frames[public] if "Ends" in screen.text(one.body))
        route = screen.solution(first)
        assert f"Shortest route\n{', '.join(route)}." in texts[-1]


async def test_a_rematch_is_in_words_too(wire):
    await switch_on(wire, ANN)
    public, board = await own_race(wire)
    await play_by_words(wire, ANN, board)
    await wire.until_saved(public)
    await wire.press(ANN, public, "Rematch")
    await until(lambda: is_playable(private_boards(wire)[-1].body))


async def test_the_switch_outlasts_a_restart_and_goes_with_a_deletion(wire, crash):
    await switch_on(wire, ANN)
    await crash()
    assert screen.button((await wire.slash(BOB, "help")).body, "Text board: off")
    page = await wire.slash(ANN, "help")
    await wire.press(ANN, page, "Text board: on")
    assert not await has_text_board(wire.database, ANN.id)
    await wire.press(ANN, page, "Text board: off")
    assert await tables_holding(wire.database, ANN) == {"preferences"}
    await delete_data(wire, ANN)
    assert not await tables_holding(wire.database, ANN)


@pytest.mark.both_databases
async def test_a_switch_from_before_a_deletion_stores_nobody(database):
    await delete_person(database, ANN.id, today=1, as_of=50)
    assert not await set_text_board(database, ANN.id, True, asked_by=49)
    assert await set_text_board(database, ANN.id, True, asked_by=51)
