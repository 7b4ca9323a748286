import re
from dataclasses import replace

import pytest

from bot.modes.registry import ALL_LOOKS, LOOKS
from tests.support import screen


async def test_from_race_to_leaderboard_across_a_restart(sim):
    board = await sim.slash(sim.ann, "race")
    assert "Maze · Medium" in board.text
    assert "Steady, with the odd wrong turn." in board.text
    await sim.press(sim.bob, board, "Join")
    await sim.press(sim.ann, board, "Start")
    await sim.wait(2.9)
    assert screen.WALL not in board.text
    assert not screen.is_racing(board.now)

    await sim.wait(2.1)
    best = len(screen.solution(board.now))
    await sim.press(sim.ann, board, "up")
    await sim.solve(sim.bob, board)
    assert "🐸 Bob · 🥇 2.00 s" in board.text
    await sim.wait(1)
    await sim.solve(sim.ann, board)
    assert "🐸 Bob wins!\n🥇 🐸 Bob · **2.00 s** · ▲138\n🥈 🦊 Ann · **3.00 s** · ▼73\n➖ 🤖" in board.text
    assert "New record: 🐸 Bob" in board.text
    details = (await sim.press(sim.ann, board, "Details")).text
    assert f"🥇 🐸 Bob · **2.00 s**\n└ {best} taps (perfect)" in details
    assert f"🥈 🦊 Ann · **3.00 s**\n└ {best + 1} taps (best {best})" in details

    await sim.restart()
    ranking = (await sim.slash(sim.ann, "leaderboard")).text
    assert "🥇 Bob · **1 win**\nAnn: not ranked yet" in ranking
    assert "🥇 Bob · **2.00 s**\n🥈 Ann · **3.00 s**" in ranking


async def test_everything_about_a_race_is_stored(sim):
    board = await sim.start_race(sim.ann, difficulty="hard")
    layout, arrows = screen.maze(board.now), screen.solution(board.now)
    await sim.wait(1)
    await sim.solve(sim.ann, board)
    assert await sim.database.fetch("SELECT guild_id, difficulty, layout, outcome FROM races") == [
        (sim.guild.id, "hard", str(layout), "complete")
    ]
    agent, ann = await sim.database.fetch(
        "SELECT name, place, time_ms, steps, taps, beat_agent, inputs FROM results ORDER BY seat"
    )
    assert agent[:6] == ("Agent", None, None, 2, 2, 0)
    assert re.fullmatch(r'\[\[350,"\w+"\],\[820,"\w+"\]\]', agent[6])
    assert ann[:6] == ("Ann", 1, 1001, len(layout.route_from((0, 0))) - 1, len(arrows), 1)
    assert re.findall(r'\[1001,"(\w+)"\]', ann[6]) == arrows


async def test_the_lobby_starts_by_itself_and_the_agent_keeps_its_time(sim):
    board = await sim.slash(sim.ann, "race", difficulty="hard")
    await sim.wait(23.3)
    route = screen.maze(board.now).route_from((0, 0))
    assert screen.find(board.now, "🦊") == (0, 0)
    for cell in route[1:4]:
        await sim.wait(0.47)
        assert screen.find(board.now, "🤖") == cell
    assert screen.find(board.now, "🔹") == route[1]
    assert "🤖 leads" in board.text
    assert re.search(r"^🤖 3 steps · \w+", board.text, re.MULTILINE)

    await sim.wait(0.47 * (len(route) - 4) + 19)
    assert screen.is_racing(board.now)
    await sim.wait(1)
    assert "Time's up" in board.text
    assert "🤖 Agent wins" in board.text


@pytest.mark.parametrize(("options", "size"), [({"controls": "step"}, 8), ({"mode": "big maze"}, 11)])
async def test_other_ways_to_race(sim, options, size):
    board = await sim.start_race(sim.ann, **options)
    assert [len(row) for row in screen.tiles(board.now)] == [size] * size
    await sim.solve(sim.ann, board, step="controls" in options)
    assert "(perfect)" in (await sim.press(sim.ann, board, "Details")).text


async def test_the_arrows_never_move(sim):
    def shape(message):
        ids = [part["custom_id"].replace(":join", ":board") for part in screen.components(message)]
        return screen.text(message).count("\n"), ids

    board = await sim.slash(sim.ann, "race")
    await sim.press(sim.bob, board, "Join")
    await sim.press(sim.ann, board, "Start")
    countdown = shape(board.now)
    await sim.wait(3.1)
    for arrow in screen.solution(board.now):
        await sim.wait(0.4)
        await sim.press(sim.ann, board, arrow)
        assert shape(board.now) == countdown


async def test_a_shared_cell_shows_a_person_before_the_agent_and_then_whoever_moved_last(sim):
    cat = sim.member("Cat")
    board = await sim.start_race(sim.ann, sim.bob, cat)
    for who in cat, sim.bob:
        await sim.press(who, board, screen.solution(board.now)[0])
    assert screen.find(board.now, "🦊") == (0, 0)
    assert screen.find(board.now, "🐸") not in (None, (0, 0))
    assert screen.find(board.now, "🐙") is screen.find(board.now, "🤖") is None


async def test_one_race_per_channel(sim):
    board = await sim.slash(sim.ann, "race")
    second = await sim.slash(sim.bob, "race")
    assert second.private
    assert f"/{sim.guild.id}/{sim.channel.id}/{board.result.response.id}" in second.text
    elsewhere = await sim.slash(sim.bob, "race", sim.guild.create_text_channel("other"))
    assert not elsewhere.private


async def test_a_race_in_a_thread(sim):
    parent = await sim.env.bot.get_channel(sim.channel.id).send("races here")
    await parent.create_thread(name="sprint")
    await sim.env.settle()
    board = await sim.play(sim.ann, channel=sim.channel.threads[0])
    assert "🦊 Ann wins" in board.text


async def test_a_full_lobby_and_its_spectator_get_answers(sim):
    board = await sim.slash(sim.ann, "race")
    for who in [sim.ann, *(sim.member(f"Guest {number}") for number in range(7))]:
        await sim.press(who, board, "Join")
    refusal = await sim.press(sim.bob, board, "Join")
    assert refusal.private
    assert "full" in refusal.text
    assert "Only the host" in (await sim.press(sim.bob, board, "Start")).text
    assert "not in this race" in (await sim.press(sim.bob, board, "Leave")).text
    await sim.wait(24)
    await sim.press(sim.bob, board, "right")
    assert "Bob" not in board.text
    assert len(set(re.findall(r"(\S) (?:Ann 0%|Guest \d @🦊|\d+ step)", board.text))) == 9


async def test_a_newcomer_joins_late_with_an_arrow(sim):
    board = await sim.start_race(sim.ann)
    await sim.wait(2)
    await sim.solve(sim.bob, board)
    assert "🐸 Bob · 🥇 2.00 s" in board.text


async def test_the_host_role_passes_on_and_an_empty_lobby_closes(sim):
    board = await sim.slash(sim.ann, "race")
    await sim.press(sim.bob, board, "Join")
    await sim.confirm(sim.ann, board, "Leave")
    assert "Bob · host" in board.text
    await sim.confirm(sim.bob, board, "Leave")
    assert "Everyone left" in board.text
    assert not (await sim.slash(sim.ann, "race")).private


async def test_the_race_ends_when_the_last_person_leaves(sim):
    board = await sim.start_race(sim.ann, sim.bob)
    await sim.confirm(sim.bob, board, "Leave")
    assert "You left" in (await sim.press(sim.bob, board, "down")).text
    await sim.confirm(sim.ann, board, "Leave")
    assert "Bob · left" in board.text
    assert screen.button(board.now, "Rematch")


async def test_only_the_host_or_a_moderator_stops_a_race(sim):
    for stopper, reason in (sim.ann, "the host"), (sim.member("Mod", manage_messages=True), "a moderator"):
        board = await sim.start_race(sim.ann, sim.bob)
        assert (await sim.press(sim.bob, board, "Stop")).private
        await sim.solve(sim.bob, board)
        await sim.confirm(stopper, board, "Stop")
        assert f"Stopped by {reason}" in board.text
        assert "🥇 🐸 Bob" in board.text


async def test_rematch_opens_a_new_message_with_the_same_settings(sim):
    board = await sim.play(sim.ann, difficulty="easy", mode="big maze")
    result = board.text
    await sim.restart()
    rematch = await sim.press(sim.bob, board, "Rematch")
    assert "Big maze · Easy" in rematch.text
    assert "Bob · host" in rematch.text
    assert board.text == result


async def test_a_board_from_before_a_restart_keeps_its_finishes(sim):
    board = await sim.start_race(sim.ann, sim.bob)
    await sim.wait(2)
    await sim.solve(sim.ann, board)
    await sim.restart()
    await sim.press(sim.bob, board, "down")
    assert "interrupted" in board.text
    assert "🥇 🦊 Ann · **2.00 s**" in board.text
    assert screen.button(board.now, "Rematch")


async def test_records_compare_with_earlier_races(sim):
    await sim.play(sim.ann, after=2)
    slower = await sim.play(sim.ann, after=3)
    assert "Record: 2.00 s by Ann" in slower.text
    assert "ersonal best" not in slower.text
    faster = await sim.play(sim.ann, after=1.5)
    assert "New record" in faster.text
    assert "Personal best: 🦊" in faster.text


async def test_hostile_names_ping_nobody_and_break_nothing(sim):
    names = [
        "@everyone",
        "<@1234>",
        "**x** ||y||",
        "[a](http://b.c)",
        "\u202eevil",
        "🤖" * 32,
        "`" * 32,
        "a\n# b",
    ]
    people = [sim.member(name) for name in names]
    board = await sim.start_race(*people, mode="big maze")
    live = board.now
    await sim.solve(people[0], board)
    await sim.confirm(people[0], board, "Stop")
    for message in live, board.now, (await sim.slash(sim.ann, "leaderboard")).now:
        assert not re.search(r"@everyone|<@|\|\||http://|\u202e|^# |``", screen.text(message), re.MULTILINE)
        assert all(sum(ord(c) > 0x2000 for c in block) < 150 for block in screen.blocks(message))
    writes = [
        request.json for request in sim.env.http_requests if "/commands" not in request.path and request.json
    ]
    assert all(
        write.get("data", write)["allowed_mentions"] == {"parse": []} for write in writes if len(write) > 1
    )


async def test_a_host_who_leaves_the_race_hands_over_stop(sim):
    board = await sim.start_race(sim.ann, sim.bob)
    await sim.confirm(sim.ann, board, "Leave")
    assert "Only the host" in (await sim.press(sim.ann, board, "Stop")).text
    await sim.confirm(sim.bob, board, "Stop")
    assert "Stopped by the host" in board.text


async def test_a_maze_can_run_on_private_boards(sim, monkeypatch):
    private = replace(LOOKS["maze"], private_boards=True)
    monkeypatch.setitem(LOOKS, "maze", private)
    monkeypatch.setitem(ALL_LOOKS, "maze", private)
    board = await sim.start_race(sim.ann)
    assert not screen.is_racing(board.now)
    own = await sim.press(sim.ann, board, "Open my board")
    assert own.private
    await sim.solve(sim.ann, own)
    assert "🥇 🦊 Ann" in board.text
