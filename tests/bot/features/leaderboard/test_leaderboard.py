import pytest

from tests.support import screen

pytestmark = pytest.mark.both_databases


async def test_an_empty_board_says_how_to_get_on_it(sim):
    assert (
        "/race difficulty:hard mode:maze" in (await sim.slash(sim.ann, "leaderboard", difficulty="hard")).text
    )


async def test_boards_are_per_server_difficulty_and_mode(sim):
    await sim.play(sim.ann, difficulty="easy")
    await sim.confirm(sim.ann, await sim.start_race(sim.ann, difficulty="hard"), "Stop")
    guild, channel = sim.second_server()
    assert "Ann" in (await sim.slash(sim.bob, "leaderboard")).text
    assert "Nobody" in (await sim.slash(sim.bob, "leaderboard", difficulty="hard")).text
    assert "Nobody" in (await sim.slash(sim.bob, "leaderboard", mode="big maze")).text
    assert (
        "Nobody"
        in (await sim.slash(sim.member("Cat", guild), "leaderboard", channel, difficulty="easy")).text
    )


async def test_with_no_option_it_opens_the_last_board_that_has_anyone_on_it(sim):
    async def title(**options):
        return (await sim.slash(sim.ann, "leaderboard", **options)).now["embeds"][0]["title"]

    boss, cat = sim.member("Boss", manage_guild=True), sim.member("Cat")
    await sim.play(sim.ann, difficulty="easy")
    await sim.play(sim.bob, difficulty="rival", mode="big maze")
    assert await title() == "🏆 Big maze · Rival"
    await sim.confirm(sim.ann, await sim.start_daily(sim.ann), "Give up")
    assert await title() == "🏆 Big maze · Rival"
    await sim.play_daily(cat)
    assert "Daily" in await title()
    assert await title(difficulty="hard") == "🏆 Big maze · Hard"
    assert await title(mode="ice") == "🏆 Ice · Rival"
    await sim.slash(boss, "race-admin void", daily_of=cat)
    await sim.slash(boss, "race-admin hide", member=sim.bob)
    assert await title() == "🏆 Maze · Easy"


async def test_finishing_behind_the_agent_is_no_win(sim):
    await sim.play(sim.ann, difficulty="hard", after=12)
    ranking = (await sim.slash(sim.ann, "leaderboard")).text
    assert "Most wins\nNobody yet" in ranking
    assert "Ann · **12.00 s**" in ranking


async def test_ties_share_a_rank_and_the_caller_sees_their_own(sim):
    people = [sim.member(f"Racer {number}") for number in range(7)]
    await sim.play(sim.ann, sim.bob, after=0)
    await sim.play(*people)
    ranking = (await sim.slash(people[-1], "leaderboard")).text
    assert "🥇 Ann · **0.00 s**\n🥇 Bob · **0.00 s**\n🥉 Racer 0" in ranking
    assert "Racer 6 ·" not in ranking
    assert "Racer 6: #9 of 9 · 7.00 s" in ranking


async def test_paging_is_private_and_works_after_a_restart(sim):
    await sim.play(*(sim.member(f"Racer {number}") for number in range(7)))
    public = await sim.slash(sim.ann, "leaderboard")
    first_page = public.text
    await sim.restart()
    bobs = await sim.press(sim.bob, public, "Next")
    assert bobs.private
    assert "`#6` Racer 5" in bobs.text
    assert "page 2 of 2" in bobs.text
    assert not screen.button(bobs.now, "Next")
    await sim.choose(sim.bob, bobs, "Board", "rating")
    assert "Highest rated\n🥇 Racer 0" in bobs.text
    assert public.text == first_page


async def test_this_month_and_members_who_have_left(rare_jobs, sim, monkeypatch):
    monkeypatch.setattr(
        "bot.core.housekeeping.SWEEP_EVERY_S", 10 * 86_400
    )  # a month of hourly sweeps is slow
    await sim.wait(31 * 86_400 - 60)
    await sim.play(sim.bob, sim.member("Cat"))
    await sim.wait(60)
    await sim.play(sim.ann, after=2)
    sim.guild.remove_member(sim.bob)
    board = await sim.slash(sim.ann, "leaderboard")
    assert "🥇 Bob · **1.00 s**" in board.text
    month = await sim.choose(sim.ann, board, "Period", "month")
    assert "🥇 Ann · **2.00 s**" in month.text
    assert "Bob" not in month.text
    await sim.choose(sim.ann, month, "Board", "rating")
    assert "Nobody is on this board" in month.text
