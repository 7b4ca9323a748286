"""A week of dailies that begins on the day of the upgrade from format 18, a Friday with a maze."""

import asyncio

import pytest

from bot.demo.offline.world import Person
from tests.support import screen
from tests.support.cups import shows
from tests.support.releases import FORMAT_18, answer_to, made_by, says, shown_after, shown_by
from tests.support.setups import MOD
from tests.support.wire import ANN, BOB, CAT, until, until_quiet

pytestmark = [pytest.mark.both_databases, pytest.mark.virtual_time, made_by(FORMAT_18)]

DAY = 86_400
FRIDAY = 20805
ANNS_RUN = 1583539342704377856
STORED = f"""SELECT user_id, time_ms, extra_taps, medal, counted FROM daily_attempts
    WHERE day = {FRIDAY} AND user_id IN (1, 2) ORDER BY user_id"""


async def start(wire, who):
    invitation = await wire.slash(who, "daily")
    await shows(invitation, "first attempt")
    board = (await wire.press(who, invitation, "Start")).message
    await shows(board, "Your attempt ·")
    return board


async def finish(wire, who, board, arrows, gap_s):
    for arrow in arrows:
        await asyncio.gather(wire.press(who, board, arrow), asyncio.sleep(gap_s))
    await shows(board, "Next puzzle")
    return screen.text(board.body)


async def morning_post(wire):
    return await shown_after(wire, MOD, FORMAT_18.button("setup", "preview"))


async def skip_to_next_day(wire):
    await until_quiet()
    wire.discord.world.clock_shift += DAY
    await wire.crash()


async def test_a_week_across_the_upgrade(upgraded, release):
    wire = upgraded
    stored = [tuple(row) for row in await wire.database.fetch(STORED)]
    assert stored == [(1, 5785, 0, 3, 1), (2, 7384, 0, 3, 1)]

    # Friday keeps its maze, on which a tap into a wall counts and time alone ranks.
    assert "One big maze" in await shown_by(wire, CAT, "daily")
    board = await start(wire, CAT)
    assert str(screen.maze(board.body)).startswith("....#.##...\n.#.#....##.")
    result = await finish(wire, CAT, board, ["up", *screen.solution(board.body)], gap_s=0.25)
    assert says(result, r"Silver · [45]\.\d\d s · 1 extra tap\nBetter than 100% \(3 played")
    fridays_podium = r"🥇 Cat · [45]\.\d\d s\n🥈 Ann · 5\.79 s\n🥉 Bob · 7\.38 s"
    assert says(await shown_by(wire, ANN, "leaderboard", board="daily"), fridays_podium)

    # On Saturday's rink, the slower run with fewer taps wins.
    await skip_to_next_day(wire)
    assert says(await morning_post(wire), f"One ice rink.*6/7.*Server streak: 1 day.*{fridays_podium}")
    board = await start(wire, CAT)
    await finish(wire, CAT, board, screen.detour(board.body, 4), gap_s=0.3)
    board = await start(wire, ANN)
    assert "2-day streak" in await finish(wire, ANN, board, screen.solution(board.body), gap_s=5)

    await skip_to_next_day(wire)
    assert says(await morning_post(wire), "7/7.*Server streak: 2 days.*🥇 Ann · 8 taps.*🥈 Cat · 12 taps")
    for days, fewest_taps in enumerate([9, 5, 6, 6, 7], start=3):
        who = Person(7 + days, f"New {days}") if days == 4 else ANN
        board = await start(wire, who)
        result = await finish(wire, who, board, screen.solution(board.body), gap_s=0.5)
        assert says(result, rf"Gold\n{fewest_taps} taps \(perfect\)")
        await shows((await wire.press(who, board, "Share")).message, f"Server streak: {days} days")
        await skip_to_next_day(wire)

    # What the release stored and posted is whole.
    assert [tuple(row) for row in await wire.database.fetch(STORED)] == stored
    assert says(await shown_by(wire, ANN, "stats"), "solved: 6\nDaily streak here: 3 days")
    stars = await shown_by(wire, ANN, "leaderboard", board="daily")
    assert says(stars, "Ann · 18 ⭐.*Bob · 3 ⭐.*Cat · 3 ⭐")
    replay = await answer_to(wire, ANN, f"replay:{ANNS_RUN}")
    await until(lambda: replay.files)
    assert says(screen.text(replay.body), r"Gold · 🦊 Ann · 5\.79 s")
    shared = await shown_after(wire, BOB, release.button("daily", str(FRIDAY)))
    assert says(shared, r"18 Dec 2026: Bob\n⭐⭐⭐ Gold · 7\.38 s · perfect\n🟩{10}\n🟩{7}\nBetter than 0%")
    assert "first attempt" in await shown_after(wire, BOB, release.button("daily", "play"))
