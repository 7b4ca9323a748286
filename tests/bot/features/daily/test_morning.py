import asyncio
from datetime import date, timedelta
from itertools import pairwise

import pytest
from discord import Permissions

from benchmarks.mornings import post_everywhere
from bot.demo.offline.conditions import Conditions, Fault
from bot.models.setup import Schedule
from bot.storage.setups import morning_post
from tests.support import screen
from tests.support.jobs import new_jobs
from tests.support.setups import EVERYTHING, HOUR, MOD, posts, set_up, setup_text, utc
from tests.support.wire import ANN, until


async def next_day(wire, calendar, moment):
    """Skips the idle night."""
    calendar.jump_to(moment)
    await asyncio.sleep(700)


async def restart_jobs(wire):
    await wire.bot.context.close()
    wire.bot.context = new_jobs(wire.bot)


@pytest.mark.both_databases
async def test_the_post_has_yesterdays_podium_and_comes_once_through_restarts(sim):
    mod, cat, dan = sim.member("Mod", manage_guild=True), sim.member("Cat"), sim.member("Dan")
    for after, who in enumerate([cat, dan, sim.bob, sim.ann], 1):
        await sim.play_daily(who, after=after)
    await sim.slash(mod, "race-admin hide", member=cat)
    await sim.slash(mod, "race-admin void", daily_of=dan)
    news = sim.guild.create_text_channel("news")
    await mod.slash(sim.channel, "race-admin setup", hour=0, channel=news)
    await sim.wait(24 * HOUR - sim.env.now().timestamp() % (24 * HOUR) - 5)
    await sim.restart()
    assert not news.history()
    await sim.wait(10)
    await sim.restart()
    await sim.wait(HOUR)
    [post] = news.history()
    assert "Server streak: 1 day" in post.embeds[0].description
    assert (
        post.embeds[0].fields[0].value.replace("\u00a0", " ")
        == "🥇 Bob · **7 taps · 3.00 s**\n🥈 Ann · **7 taps · 4.00 s**"
    )

    await sim.wait(24 * HOUR)
    assert len(news.history()) == 2
    invitation = (await sim.ann.click(post, label="Play")).response
    assert invitation.ephemeral
    assert invitation.embeds[0].title == news.history()[1].embeds[0].title != post.embeds[0].title
    assert await sim.database.fetch("SELECT COUNT(*) FROM daily_attempts") == [(4,)]


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "America/Nuuk"])
@pytest.mark.parametrize("hour", [0, 2, 23])
def test_each_date_of_a_year_gets_one_post_whatever_the_clocks_do(zone, hour):
    schedule, moments, days = Schedule(hour, zone), [utc("2027-01-01 12:30")], [date.min]
    for _ in range(366):
        moments.append(schedule.next_moment(moments[-1], days[-1]))
        days.append(schedule.latest_day(moments[-1]))
    assert {later - earlier for earlier, later in pairwise(days[1:])} == {timedelta(days=1)}
    gaps = {later - earlier for earlier, later in pairwise(moments[1:])}
    assert 23 * HOUR <= min(gaps) < 24 * HOUR < max(gaps) <= 25 * HOUR


async def test_an_hour_that_comes_twice_posts_once(wire, calendar):
    calendar.jump_to("2027-10-30 23:50")
    await set_up(wire, channel=wire.channels[1], hour=2, time_zone="berlin")
    await calendar.wait_until("2027-10-30 23:59:55")
    assert not posts(wire)
    await calendar.wait_until("2027-10-31 00:00:05")
    assert len(posts(wire)) == 1
    await calendar.wait_until("2027-10-31 02:10")
    assert [post.origin.channel for post in posts(wire)] == [wire.channels[1]]
    assert f"<t:{utc('2027-11-01 01:00'):.0f}:R>" in await setup_text(wire)


@pytest.mark.parametrize(("back_at", "titles"), [("14:00", ["15 Mar"]), ("08:55", ["15 Mar"]), ("07:00", [])])
async def test_after_downtime_only_the_latest_is_sent(wire, calendar, back_at, titles):
    await set_up(wire, channel=wire.channels[0])
    calendar.jump_to(f"2027-03-15 {back_at}")
    await restart_jobs(wire)
    await asyncio.sleep(HOUR)
    assert [post.body["embeds"][0]["title"][-11:-5] for post in posts(wire)] == titles


async def test_two_processes_make_one_request(wire, calendar):
    await set_up(wire, channel=wire.channels[0])
    other = new_jobs(wire.bot)
    await asyncio.sleep(HOUR)
    await other.close()
    assert wire.counts["post"] == len(posts(wire)) == 1


@pytest.mark.parametrize(
    "fault",
    [
        Fault("post", drop="after"),
        Fault("post", drop="before"),
        Fault("post", times=6, status=502),
        Fault("post", status=429, retry_after=300),
        Fault("post", status=429, retry_after=300, scope="edge"),
    ],
)
async def test_a_failed_request_ends_in_one_post(wire, calendar, fault):
    wire.conditions.faults.append(fault)
    await set_up(wire, channel=wire.channels[0])
    await asyncio.sleep(HOUR)
    assert wire.counts["post"] > len(posts(wire)) == 1


@pytest.mark.parametrize(("down_for", "requests"), [(10, 2), (600, 1)])
async def test_a_crash_in_mid_post_never_doubles_it(wire, calendar, down_for, requests):
    await set_up(wire, channel=wire.channels[0])
    await calendar.wait_until("2027-03-10 08:59:59")
    await until(lambda: posts(wire), poll=0.01)
    await wire.bot.context.close()
    await asyncio.sleep(down_for)
    await restart_jobs(wire)
    await asyncio.sleep(HOUR)
    assert (len(posts(wire)), wire.counts["post"]) == (1, requests)


async def test_posting_early_or_moving_the_hour_gives_no_second_post(wire, calendar):
    setup = await set_up(wire, channel=wire.channels[0])
    await asyncio.gather(*(wire.press(MOD, setup, "Post today's now") for _ in range(2)))
    await asyncio.sleep(HOUR / 2)
    assert not screen.button(setup.body, "Post today's now")
    await set_up(wire, hour=10)
    await asyncio.sleep(HOUR)
    assert wire.counts["post"] == len(posts(wire)) == 1
    await wire.press(MOD, setup, "Post off")
    await next_day(wire, calendar, "2027-03-11 09:55")
    assert len(posts(wire)) == 1


@pytest.mark.parametrize("wrong", ["03-10 08:05", "03-02 12:00", "03-10 11:00", "09-01 12:00"])
async def test_the_post_is_on_time_after_the_clock_is_corrected(wire, calendar, wrong):
    calendar.jump_to(f"2027-{wrong}")
    await set_up(wire, channel=wire.channels[0], hour=9)
    await asyncio.sleep(5)
    calendar.jump_to("2027-03-10 08:58")
    await calendar.wait_until("2027-03-10 08:59:59")
    assert not posts(wire)
    await calendar.wait_until("2027-03-10 09:00:02")
    assert len(posts(wire)) == 1


async def test_a_post_that_left_by_a_clock_far_ahead_holds_up_no_other(wire, calendar):
    await set_up(wire, channel=wire.channels[0])
    await next_day(wire, calendar, "2037-01-01 12:00")
    await next_day(wire, calendar, "2027-03-11 08:55")
    assert [post.body["embeds"][0]["title"][-4:] for post in posts(wire)] == ["2037", "2027"]


@pytest.mark.parametrize("wrong", ["03-10 08:55", "03-01 12:00"])
async def test_a_clock_that_falls_behind_for_a_while_repeats_no_post(wire, calendar, wrong):
    await set_up(wire, channel=wire.channels[0])
    for moment in "03-10 08:55", wrong, "03-10 12:00":
        await next_day(wire, calendar, f"2027-{moment}")
    assert wire.counts["post"] == 1


@pytest.mark.both_databases
async def test_off_and_on_again_gives_no_second_post(wire, calendar):
    setup = await set_up(wire, channel=wire.channels[0], hour=11, time_zone="Berlin")
    await wire.press(MOD, setup, "Post today's now")
    await wire.press(MOD, setup, "Post off")
    assert "Off. Pick a `channel`" in screen.text(setup.body)
    assert "Pick a `channel` too" in await setup_text(wire, hour=7)
    setup = await set_up(wire, channel=wire.channels[1])
    assert f"`Europe/Berlin`\n✅ Next post <t:{utc('2027-03-11 10:00'):.0f}:R>" in screen.text(setup.body)
    assert not screen.button(setup.body, "Post today's now")
    await next_day(wire, calendar, "2027-03-10 09:55")
    assert len(posts(wire)) == 1
    await next_day(wire, calendar, "2027-03-11 09:55")
    assert [post.origin.channel for post in posts(wire)] == wire.channels[:2]


@pytest.mark.parametrize(
    ("pressed_at", "zone", "morning"),
    [
        ("03-11 02:00", "Los Angeles", "03-11 17"),
        ("03-10 18:00", "Tokyo", "03-11 00"),
        ("03-10 07:00", "Berlin", "03-11 08"),
    ],
)
async def test_a_new_time_zone_after_an_early_post_skips_no_morning(
    wire, calendar, pressed_at, zone, morning
):
    calendar.jump_to(f"2027-{pressed_at}")
    await wire.press(MOD, await set_up(wire, channel=wire.channels[0]), "Post today's now")
    due_at = utc(f"2027-{morning}:00")
    assert f"✅ Next post <t:{due_at:.0f}:R>" in await setup_text(wire, time_zone=zone)
    await asyncio.sleep(300)
    await next_day(wire, calendar, f"2027-{morning}:00")
    assert len(posts(wire)) == 2


async def test_an_early_post_that_discord_does_not_confirm_is_not_shown_as_sent(wire, calendar):
    wire.conditions.faults.append(Fault("post", status=503))
    setup = await set_up(wire, channel=wire.channels[0])
    await wire.press(MOD, setup, "Post today's now")
    assert "has not confirmed" in screen.text(setup.body)
    assert "✅" not in screen.text(setup.body)
    await asyncio.sleep(60)
    assert "✅ Next post" in await setup_text(wire)
    await asyncio.sleep(HOUR)
    assert len(posts(wire)) == 1


async def test_an_early_post_that_never_left_says_so_and_comes_at_its_hour(wire, calendar):
    calendar.jump_to("2027-03-10 04:00")
    wire.conditions.faults.append(Fault("post", status=429, retry_after=5, scope="edge"))
    answer = await wire.press(MOD, await set_up(wire, channel=wire.channels[0]), "Post today's now")
    assert "did not take the post" in screen.text(answer.message.body)
    await asyncio.sleep(700)
    assert not posts(wire)
    await next_day(wire, calendar, "2027-03-10 08:55")
    assert len(posts(wire)) == 1


async def test_a_lost_permission_pauses_without_a_request_until_it_is_back(wire, calendar):
    channel, servers = wire.channels[0], wire.discord.servers
    await set_up(wire, channel=channel)
    await servers.deny_bot(channel, Permissions(embed_links=True))
    await asyncio.sleep(HOUR)
    assert "Paused. That channel denies me **Embed Links**" in await setup_text(wire)
    assert wire.counts["post"] == 0
    await servers.deny_bot(channel, Permissions.none())
    await next_day(wire, calendar, "2027-03-11 08:55")
    assert len(posts(wire)) == 1


async def test_a_name_that_automod_blocks_is_left_out(wire, calendar):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await until(lambda: "Your attempt ·" in screen.text(board.body))
    await wire.solve(ANN, board)
    await set_up(wire, channel=wire.channels[0])
    wire.conditions.blocked_word = "Ann"
    await next_day(wire, calendar, "2027-03-11 08:55")
    assert "🥇 Racer" in screen.text(posts(wire)[-1].body)


async def test_a_deleted_channel_pauses_it(wire, calendar):
    await set_up(wire, channel=wire.channels[1])
    await wire.discord.servers.delete_channel(wire.channels[1])
    await asyncio.sleep(HOUR)
    assert "That channel is gone" in await setup_text(wire)
    assert wire.counts["post"] == 0


async def test_a_refused_request_is_not_repeated_until_a_moderator_asks(wire, calendar):
    wire.conditions.faults.append(Fault("post", status=403, code=50013))
    await set_up(wire, channel=wire.channels[0])
    await asyncio.sleep(HOUR)
    await restart_jobs(wire)
    await wire.discord.servers.grant_bot(wire.channels[0].guild_id, EVERYTHING)
    await next_day(wire, calendar, "2027-03-11 08:55")
    setup = await set_up(wire)
    assert "Discord said that I lack a permission" in screen.text(setup.body)
    assert wire.counts["post"] == 1
    await wire.press(MOD, setup, "Check again")
    assert (await morning_post(wire.database, wire.channels[0].guild_id)).refusal is None
    await wire.press(MOD, setup, "Post today's now")
    await until(lambda: posts(wire), within=5)


@pytest.mark.virtual_time
async def test_a_retry_does_not_wait_behind_a_long_queue(database_url, monkeypatch):
    monkeypatch.setattr("bot.core.bot_requests.REQUESTS_PER_SECOND", 1)
    conditions = Conditions(faults=[Fault("post", drop="before")])
    outcome = await post_everywhere(database_url, servers=150, races=0, conditions=conditions)
    assert outcome.posts == outcome.channels == 150


@pytest.mark.virtual_time
async def test_many_servers_due_at_once_are_paced_while_a_race_runs(database_url):
    outcome = await post_everywhere(database_url, servers=70)
    assert outcome.posts == outcome.channels == 70
    assert outcome.most_in_a_second <= 21
    assert outcome.refused == outcome.unanswered == 0
