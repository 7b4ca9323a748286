import json

import pytest

from bot.storage.privacy import delete_person
from tests.support import screen
from tests.support.records import contents
from tests.support.simulated import simulated_discord

pytestmark = pytest.mark.both_databases


async def everything_stored(database):
    return str(await contents(database))


async def delete_data(sim, who):
    menu = await sim.slash(who, "privacy")
    await sim.press(who, menu, "Delete…")
    return await sim.press(who, menu, "Delete")


async def test_an_export_is_a_private_file_of_ones_own_data(sim):
    await sim.play(sim.ann, sim.bob)
    await sim.play_daily(sim.ann)
    export = await sim.press(sim.ann, await sim.slash(sim.ann, "privacy"), "Export")
    content = await export.attachment()
    data = json.loads(content)
    assert export.private
    assert data.pop("user_id") == str(sim.ann.id)
    assert [result["time_ms"] for result in data["results"]] == [1001, 1001]
    assert b"Bob" not in content
    stored = await contents(sim.database)
    holding_ann = {table for table, rows in stored.items() if any(sim.ann.id in row for row in rows)}
    assert {table for table, rows in data.items() if rows} == holding_ann


async def test_an_export_has_no_number_that_a_json_reader_would_round(sim):
    await sim.slash(sim.ann, "cup")
    export = await sim.press(sim.ann, await sim.slash(sim.ann, "privacy"), "Export")
    content = await export.attachment()
    [entrant] = json.loads(content)["cup_entrants"]
    assert entrant["entered_by"] == entrant["cup_id"]
    assert entrant["is_host"] == 1
    assert json.loads(content, parse_int=float) == json.loads(content)


async def test_deleting_removes_a_person_everywhere_and_leaves_the_others_whole(sim):
    guild, channel = sim.second_server()
    await sim.play(sim.visitor(sim.ann, guild), channel=channel)
    board = await sim.play(sim.ann, sim.bob)
    await sim.play_daily(sim.ann)
    bobs_stats = (await sim.slash(sim.bob, "stats")).text
    menu = await sim.slash(sim.ann, "privacy")
    await sim.press(sim.ann, menu, "Delete…")
    await sim.press(sim.ann, menu, "cancel")
    assert "Ann" in await everything_stored(sim.database)

    assert "is deleted" in (await delete_data(sim, sim.ann)).text
    stored = await everything_stored(sim.database)
    assert "Ann" not in stored
    assert str(sim.ann.id) not in stored
    assert (await sim.slash(sim.bob, "stats")).text == bobs_stats.replace("(#2)", "(#1)")
    replay = await sim.press(sim.bob, board, "Replay")
    assert "🥇 🦊 Deleted user · **1.00 s**\n🥈 🐸 Bob" in replay.text


async def test_deleting_gives_no_second_daily_attempt_and_its_mark_goes_with_the_day(rare_jobs, sim):
    await sim.play_daily(sim.ann)
    await delete_data(sim, sim.ann)
    assert not screen.button((await sim.slash(sim.ann, "daily")).now, "Start")
    assert "Practice, not counted" in (await sim.play_daily(sim.ann)).text
    await sim.wait(86_400 + 3600)
    assert not await sim.database.fetch("SELECT * FROM spent_attempts")
    assert "1-day streak" in (await sim.play_daily(sim.ann)).text


async def test_a_deletion_through_another_process_is_not_undone_by_a_daily_run(sim):
    board = await sim.start_daily(sim.ann)
    await delete_person(sim.database, sim.ann.id, today=0, as_of=0)
    await sim.solve(sim.ann, board)
    assert "not counted" in board.text
    assert "Ann" not in await everything_stored(sim.database)


async def test_a_deleted_name_is_in_none_of_sqlites_files(tmp_path):
    async with simulated_discord(f"sqlite:///{tmp_path}/races.db") as sim:
        await sim.play(zebediah := sim.member("Zebediah"), sim.ann)
        assert any(b"Zebediah" in file.read_bytes() for file in tmp_path.iterdir())
        await delete_data(sim, zebediah)
        assert not any(b"Zebediah" in file.read_bytes() for file in tmp_path.iterdir())


async def test_deleting_waits_for_a_running_race(sim):
    await sim.start_race(sim.ann)
    assert "You are in a race" in (await delete_data(sim, sim.ann)).text


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(rare_jobs, sim, monkeypatch):
    guild, channel = sim.second_server()
    cat = sim.member("Cat", guild)
    await sim.play(cat, sim.member("Dan", guild), channel=channel)
    await sim.play_daily(cat, channel)
    await sim.play(sim.ann)
    await sim.env.bot.get_guild(guild.id).leave()
    with monkeypatch.context() as patched:  # a month of hourly sweeps is slow
        patched.setattr("bot.core.housekeeping.SWEEP_EVERY_S", 10 * 86_400)
        await sim.wait(30 * 86_400 - 60)
    await sim.restart()
    assert "Cat" in await everything_stored(sim.database)
    await sim.wait(3601)
    stored = await everything_stored(sim.database)
    assert str(guild.id) not in stored
    assert "Ann" in stored


async def test_a_removal_that_the_database_refused_is_noted_by_the_next_sweep(sim):
    await sim.play(sim.ann)
    async with sim.database.transaction() as transaction:
        await transaction.execute("ALTER TABLE departures RENAME TO out_of_reach")
    await sim.env.bot.get_guild(sim.guild.id).leave()
    await sim.wait(1)
    async with sim.database.transaction() as transaction:
        await transaction.execute("ALTER TABLE out_of_reach RENAME TO departures")
    assert await sim.database.fetch("SELECT guild_id FROM departures") == []
    await sim.wait(3601)
    assert await sim.database.fetch("SELECT guild_id FROM departures") == [(sim.guild.id,)]


async def test_a_server_that_left_or_came_back_while_the_bot_was_down(sim):
    await sim.play(sim.ann)
    async with sim.database.transaction() as transaction:
        await transaction.execute("INSERT INTO departures VALUES ($1, 0)", sim.guild.id)
        await transaction.execute("INSERT INTO members (guild_id, user_id, name) VALUES (5, 5, 'Gone')")
    await sim.restart()
    assert await sim.database.fetch("SELECT guild_id FROM departures") == [(5,)]
    assert "Ann" in await everything_stored(sim.database)


async def test_help_fits_a_screen_and_has_the_hosts_links_where_set(database_url):
    async with simulated_discord(database_url) as sim:
        plain = await sim.slash(sim.ann, "help")
        assert plain.private
        assert "http" not in plain.text
        assert len(plain.text) < 750
        options = sim.env.bot.tree.get_command("race").parameters
        assert all(f"`{option.name}`" in plain.text for option in options)
    links = {"privacy_url": "https://example.org/privacy_(bot)", "report_url": "https://example.org/bugs"}
    async with simulated_discord(database_url, **links) as sim:
        text = screen.text((await sim.slash(sim.ann, "help")).now)
        assert "[Privacy policy](https://example.org/privacy_(bot%29)" in text
        assert "[Report a problem](https://example.org/bugs)" in text
