async def test_an_empty_board_says_how_to_get_on_it(sim):
    assert (
        "/race difficulty:hard mode:maze" in (await sim.slash(sim.ann, "leaderboard", difficulty="hard")).text
    )


async def test_boards_are_per_server_difficulty_and_mode(sim):
    await sim.play(sim.ann, difficulty="easy")
    await sim.press(sim.ann, await sim.start_race(sim.ann, difficulty="hard"), "Stop")
    guild, channel = sim.second_server()
    assert "Ann" in (await sim.slash(sim.bob, "leaderboard")).text
    assert "Nobody" in (await sim.slash(sim.bob, "leaderboard", difficulty="hard")).text
    assert "Nobody" in (await sim.slash(sim.bob, "leaderboard", mode="big maze")).text
    assert (
        "Nobody"
        in (await sim.slash(sim.member("Cat", guild), "leaderboard", channel, difficulty="easy")).text
    )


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
    assert "Racer 6" not in ranking
    assert "You: #9 of 9 · 7.00 s" in ranking
