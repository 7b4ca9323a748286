from unittest.mock import AsyncMock

import pytest

from game import CaveAgent
from game.cave.course import CaveCourse
from game.course import Controls, RivalMove
from game.modes import MODES
from game.race import Race, Rival
from tests.support import screen


@pytest.fixture
def use_level(monkeypatch):
    """Has the next race played in this cave, against an agent that is late to start."""

    def use(level):
        race = Race(
            CaveCourse(level, 0), Controls.RUN, MODES["cave"].limits, Rival([RivalMove(200_000, "wait")])
        )
        monkeypatch.setattr("bot.racing.race_setup.RaceSetup.prepare", AsyncMock(return_value=race))

    return use


async def escape(sim, who, own, cave):
    agent = CaveAgent("hard")
    while not cave.over:
        action = agent.act(cave)
        cave.step(action)
        for button in screen.taps_for(action):
            await sim.press(who, own, button)


@pytest.mark.real_workers
async def test_a_two_person_cave_race_through_to_the_leaderboard(sim, monkeypatch):
    seed = 5  # a player could work the cave out by exploring; a test may as well know it
    monkeypatch.setattr("secrets.randbits", lambda _bits: seed)
    board = await sim.slash(sim.ann, "race", mode="cave")
    assert "Collect 10 💎 and reach the 🏁" in board.text
    rules = await sim.press(sim.bob, board, "More")
    assert rules.private
    assert all(word in rules.text for word in ("10 💎", "it falls", "every 8 turns", "starts again"))
    assert "3→ 2↑ means 3 cells right and 2 up" in rules.text
    bobs = await sim.press(sim.bob, board, "Join")
    assert bobs.private
    await sim.press(sim.bob, bobs, "left")
    assert "You are 🐸\nStarts <t:" in bobs.text
    await sim.press(sim.ann, board, "Start")
    await sim.wait(1)
    assert set("".join(screen.tiles(bobs.now))) == {"◾"}
    await sim.wait(2.001)

    anns = await sim.press(sim.ann, board, "Open my board")
    start = screen.tiles(bobs.now)
    assert [row.replace("🦊", "🐸") for row in screen.tiles(anns.now)] == start
    assert [len(row) for row in start] == [11] * 11
    assert [len(row["components"]) for row in bobs.now["components"]] == [4, 4]
    await sim.wait(10)
    assert screen.tiles(bobs.now) == start
    assert "in 8 turns" in bobs.text
    assert "🤖" in "".join(screen.tiles(board.now))

    cave = MODES["cave"].generate(seed)
    await escape(sim, sim.bob, bobs, cave.new_cave())
    assert "You made it" in bobs.text
    assert "🐸 Bob · 🥇 10.00 s" in board.text
    assert "🦊 Ann · 💎 0/10" in board.text
    await sim.wait(2)
    await escape(sim, sim.ann, anns, cave.new_cave())
    assert "🥈 🦊 Ann · **12.00 s**" in board.text

    await sim.restart()
    assert "🥇 Bob · **1 win**" in (await sim.slash(sim.ann, "leaderboard", mode="cave")).text


@pytest.mark.parametrize(
    ("level", "actions", "story"),
    [
        ("Axxxxce\n.......", ["right"] * 5, "A crab caught you"),
        ("o..\nx..\nA.e", ["up", *["wait"] * 5], "A boulder fell on you"),
    ],
)
async def test_a_death_is_explained_and_the_racer_starts_again_on_the_same_clock(
    sim, use_level, level, actions, story
):
    use_level(level)
    board = await sim.start_race(sim.ann, mode="cave")
    own = await sim.press(sim.ann, board, "Open my board")
    fresh = own.text
    await sim.wait(5)
    for action in actions:
        await sim.press(sim.ann, own, action)
    assert story in own.text
    assert "💀" in board.text
    assert "🦊 leads" not in board.text
    assert not screen.button(own.now, "left")
    await sim.press(sim.ann, own, "restart")
    assert own.text == fresh


async def test_a_board_reopens_where_it_was_and_a_newcomer_joins_late(sim):
    board = await sim.start_race(sim.ann, mode="cave")
    first = await sim.press(sim.ann, board, "Open my board")
    await sim.press(sim.ann, first, "wait")
    assert "Your board is open" in (await sim.press(sim.ann, board, "Open my board")).text
    await sim.wait(6)
    second = await sim.press(sim.ann, board, "Open my board")
    assert "in 7 turns" in second.text
    assert "has moved" in first.text
    assert "Press Join first" in (await sim.press(sim.bob, board, "Open my board")).text
    assert "Bob" not in board.text
    late = await sim.press(sim.bob, board, "Join")
    assert "🐸 Bob" in board.text
    await sim.confirm(sim.ann, board, "Stop")
    assert "Stopped by the host" in board.text
    assert late.now == second.now == board.now


async def test_a_buried_exit_is_pointed_out_and_giving_up_gems_takes_two_taps(sim, use_level):
    use_level(".o.\nAxx\n.e.")
    board = await sim.start_race(sim.ann, mode="cave")
    own = await sim.press(sim.ann, board, "Open my board")
    await sim.press(sim.ann, own, "right")
    assert "🦊 Ann · 💎 1/10 ⛔" in board.text
    assert "leads" not in board.text
    assert "Way out blocked" in own.text
    for _ in range(2):
        await sim.press(sim.ann, own, "wait")
    assert "A 🪨 is stuck on the 🏁" in own.text
    for _ in range(2):
        await sim.press(sim.ann, own, "restart")
    assert "You start over" in own.text
    assert "You start over" not in board.text
    await sim.wait(7)
    assert "You start over" not in own.text
    await sim.press(sim.ann, own, "restart")
    assert "1/10" in own.text
    await sim.wait(1)
    await sim.press(sim.ann, own, "restart")
    assert "0/10" in own.text


async def test_the_pick_makes_one_arrow_dig_and_a_cave_run_can_be_given_up(sim, use_level):
    use_level("A....\n....e")
    board = await sim.start_race(sim.ann, mode="cave")
    own = await sim.press(sim.ann, board, "Open my board")
    for button in "shift", "right":
        await sim.press(sim.ann, own, button)
    assert screen.tiles(own.now)[0].startswith("🦊◾🔸")
    await sim.press(sim.ann, own, "right")
    assert screen.tiles(own.now)[0].startswith("◾🦊🔸")
    await sim.confirm(sim.ann, own, "Leave")
    assert "Ann · left" in board.text


async def test_leaving_the_lobby_closes_ones_board(sim):
    board = await sim.slash(sim.ann, "race", mode="cave")
    own = await sim.press(sim.bob, board, "Join")
    await sim.confirm(sim.bob, board, "Leave")
    assert own.text == "You are not in this race."
