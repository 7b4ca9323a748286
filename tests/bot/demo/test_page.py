import asyncio
import re
import signal
import socket
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.demo.main import CHANNEL
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Interaction, Message, Person
from bot.demo.page import ROLES, Page
from bot.demo.people import People
from bot.views.frame import Attachment, Frame
from tests.support import screen
from tests.support.languages import as_german, made_up
from tests.support.programs import chromium, output_at_exit, python_process
from tests.support.wire import quickly

ARROW_KEYS = {"left": "ArrowLeft", "up": "ArrowUp", "down": "ArrowDown", "right": "ArrowRight"}
WASD = {"left": "a", "up": "w", "down": "s", "right": "d"}
SOMEONE = Person(99, "<b>someone</b>")
ONE, TWO = (People().admit(number, [], []) for number in "12")
SEEDED_DEMO = (
    "import random, secrets, bot.cli; secrets.randbits = random.Random(7).getrandbits; bot.cli.main()"
)

expect.set_options(timeout=20_000)
pytestmark = pytest.mark.asyncio(loop_scope="module")  # so that the tests can share one Chromium


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launched():
    flags = ["--disable-background-networking", "--disable-component-update"]
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium(), args=flags)


@pytest_asyncio.fixture(loop_scope="module")
async def browser(launched):
    async with await launched.new_context(viewport={"width": 375, "height": 667}) as context:
        yield context


@asynccontextmanager
async def page_without_a_bot(port=0):
    """Tests post what they like, and no tap is answered."""
    discord = OfflineDiscord([CHANNEL], Conditions())
    discord.world.commands["race"] = {"id": "1", "name": "race", "description": "Race"}
    async with (
        discord.listening(port, Page(discord, restart_bot=None, fill_season=None).routes()),
        aiohttp.ClientSession() as session,
    ):
        discord.address = f"http://127.0.0.1:{discord.port}"
        discord.bot = await session.ws_connect(f"{discord.address}/gateway")
        await discord.bot.send_json({"op": 2, "d": {}})
        yield discord


@pytest_asyncio.fixture(loop_scope="module")
async def offline():
    async with page_without_a_bot() as discord:
        yield discord


def post(discord, body, files=None, by=SOMEONE, private=False):
    message = Message(discord.world.new_id(), Interaction(0, by, CHANNEL, "/test", None, 0), private)
    discord.world.change(message, body, files or {}, 0)
    return message


def race(number, *actions, lines=12):
    buttons = [
        {"type": 2, "style": 1, "custom_id": f"race:{number}:{action}", "label": action} for action in actions
    ]
    return {"content": "tiles\n" * lines, "components": [{"components": buttons}]}


def shown(tab, message):
    return tab.locator(f"#message-{message.id}")


async def next_interaction(discord):
    while (packet := await asyncio.wait_for(discord.bot.receive_json(), 20)).get("t") != "INTERACTION_CREATE":
        pass
    return packet["d"]


async def next_tap(discord):
    """Its custom_id and its chosen values. It is answered, so that the tab may tap again."""
    event = await next_interaction(discord)
    discord.world.interactions[event["token"]].answered.set()
    return event["data"]["custom_id"], *event["data"].get("values", ())


async def open_tab(browser, address):
    tab = await browser.new_page()
    await tab.goto(address)
    await expect(tab.locator("#you")).to_contain_text("You are")
    return tab


async def run_the_maze(tab, keys):
    await expect(tab.get_by_role("button", name="➡️")).to_be_enabled()
    rows = await tab.locator(".tiles").all_inner_texts()
    for arrow in screen.solution({"embeds": [{"fields": [{"value": "\n".join(rows)}]}]}):
        await asyncio.sleep(quickly())
        await tab.keyboard.press(keys[arrow])
        await tab.wait_for_selector(".pending", state="detached")


async def test_two_tabs_race_by_keyboard_and_find_the_winner_on_the_leaderboard(browser):
    Path(".env").write_text("DISCORD_TOKEN=real.token\nDATABASE_URL=sqlite:///real.db\n")
    async with python_process("-c", SEEDED_DEMO, "demo", "--port", 0, "--no-browser") as demo:
        while not (address := re.search(r"http://\S+", line := (await demo.stdout.readline()).decode())):
            assert line, "the demo ended without printing its address"
        one, two = await open_tab(browser, address[0]), await open_tab(browser, address[0])

        await one.get_by_label("Command").fill("/ra")
        await one.get_by_text("Race your friends").click()
        await one.get_by_text("difficulty:easy").click()
        await one.keyboard.press("Enter")
        await two.get_by_role("button", name="Join").click()
        await expect(one.locator("article")).to_contain_text("🐸 Player 2")
        await one.get_by_role("button", name="Start", exact=True).click()
        await run_the_maze(two, WASD)
        await run_the_maze(one, ARROW_KEYS)
        await expect(two.locator("article")).to_contain_text("🐸 Player 2 wins!")

        await one.keyboard.type("/leaderboard easy\n")
        await expect(two.locator("article").last).to_contain_text("🥇 Player 2 · 1 win")

        await one.keyboard.type("/race-admin setup channel:races champion_role:Champion\n")
        await expect(one.locator("article").last).to_contain_text("✅ @Champion passes")
        await one.get_by_role("button", name="Post today's now").click()
        await expect(two.locator("article").last).to_contain_text(re.compile(r"every day at \d+:\d\d"))

        await one.get_by_role("button", name="Fill a season").click()
        await expect(two.locator("article").last).to_contain_text("After cup 7 of 8")
        await one.keyboard.type("/race-admin schedule channel:races day:daily time:8pm\n")
        await one.get_by_role("button", name="Hold it now").click(delay=1000)
        await expect(two.locator("article").last).to_contain_text("Those who have joined are called")

        await one.get_by_label("Restart the bot").click()
        await expect(two.get_by_role("status")).to_contain_text("restarting")
        await expect(two.get_by_role("status")).to_be_hidden()
        await two.get_by_role("button", name="Details").click()
        await expect(two.locator("article").last).to_contain_text("Shortest route")
        await two.get_by_role("button", name="Dismiss message").click()

        await one.get_by_label("Where you are").select_option("chat")
        await expect(one.locator("#you")).to_have_text("You are Player 1")
        await one.keyboard.type("/race easy\n")
        await expect(one.locator("article")).to_contain_text("Player 1 · host")
        await expect(two.locator("article").last).to_contain_text("Entered")
        await two.get_by_label("Where you are").select_option("chat")
        await two.get_by_role("button", name="Join").click()
        await expect(one.locator("article")).to_contain_text("Player 2")
        await two.get_by_label("Command").fill("/leaderboard easy")
        await two.keyboard.press("Enter")
        await expect(one.locator("article")).to_have_count(2)
        await expect(one.locator("article").last).not_to_contain_text("1 win")

        demo.send_signal(signal.SIGINT)
        assert "Traceback" not in await output_at_exit(demo)
        assert demo.returncode == 0
        await expect(one.get_by_role("status")).to_contain_text("stopped")
    assert [path.name for path in Path().glob("*.db")] == ["treasure-race-demo.db"]


async def test_messages_are_text_private_ones_stay_private_and_one_tap_is_pending(browser, offline):
    one, two = await open_tab(browser, offline.address), await open_tab(browser, offline.address)
    markup = "<img src=x onerror=alert(1)> [a](javascript:alert(1))"
    options = [{"label": markup, "value": "first"}, {"label": "Second", "value": "second"}]
    menu = {"type": 3, "custom_id": "menu", "options": options}
    post(offline, {"content": "for one"}, {"data.json": b"{}"}, by=ONE, private=True)
    post(offline, {"content": markup, "components": [{"components": [menu]}]})
    post(offline, race(1, "right", lines=1), by=TWO)

    await expect(two.locator("article")).to_have_count(2)
    await expect(two.locator("article .text").first).to_have_text(markup)
    assert await two.locator("article :is(img, b, a)").count() == 0
    await one.reload()
    link = await one.locator("article.private a").get_attribute("href")
    assert await (await one.request.get(offline.address + link)).body() == b"{}"

    for _ in range(3):
        await two.keyboard.press("ArrowRight")
    await two.locator("article select").select_option("second")
    assert [await next_tap(offline), await next_tap(offline)] == [("race:1:right",), ("menu", "second")]
    await expect(two.locator("article select")).not_to_have_value("second")

    private = next(iter(offline.world.messages.values()))
    await one.get_by_role("button", name="Dismiss message").click()
    await expect(one.locator("article")).to_have_count(2)
    offline.world.change(private, {"content": "edited"}, {}, 0)
    last = post(offline, {"content": "last"})
    await expect(shown(one, last)).to_be_visible()
    assert await shown(one, private).count() == 0
    await one.reload()
    await expect(shown(one, last)).to_be_visible()
    assert await shown(one, private).count() == 0


async def test_your_board_scrolls_away_as_on_discord_and_keys_work_only_while_it_is_in_sight(
    browser, offline
):
    tab = await open_tab(browser, offline.address)
    post(offline, race(1, "left", "up", "right"))
    mine = post(offline, race(3, "left", "up", "right", lines=2), by=ONE)
    await expect(shown(tab, mine)).to_be_in_viewport(ratio=0.99)
    await tab.keyboard.type("w")  # a stray letter in the input line
    await tab.keyboard.press("ArrowRight")
    assert await next_tap(offline) == ("race:3:right",)
    await tab.wait_for_selector(".pending", state="detached")

    for _ in range(3):
        last = post(offline, race(4, "left", "up", "right"))
    await expect(shown(tab, last)).to_be_in_viewport(ratio=0.99)
    await tab.keyboard.press("a")
    await expect(tab.get_by_role("alert")).to_contain_text("out of sight")
    await expect(shown(tab, mine)).not_to_be_in_viewport()

    await shown(tab, mine).scroll_into_view_if_needed()
    await expect(tab.get_by_role("button", name="Newest")).to_be_visible()
    await tab.keyboard.press("w")
    assert await next_tap(offline) == ("race:3:up",)


async def test_an_attached_file_goes_with_the_command(browser, offline):
    option = {"name": "file", "type": 11, "description": "A level"}
    offline.world.commands["challenge"] = {
        "id": "2",
        "name": "challenge",
        "description": "Set",
        "options": [option],
    }
    tab = await open_tab(browser, offline.address)
    await tab.locator("#file").set_input_files({"name": "my level.txt", "mimeType": "", "buffer": b"\xff.."})
    await expect(tab.get_by_label("Command")).to_have_value("/challenge file:my_level.txt ")
    await tab.keyboard.press("Enter")
    event = await next_interaction(offline)
    offline.world.interactions[event["token"]].answered.set()
    [file] = event["data"]["resolved"]["attachments"].values()
    assert await (await tab.request.get(file["url"])).body() == b"\xff.."


async def test_the_page_says_who_holds_the_role(browser, offline):
    offline.world.servers[CHANNEL.guild_id].holders.add((ROLES[0].id, TWO.id))
    tab = await open_tab(browser, offline.address)
    await expect(tab.get_by_label("Who holds a role")).to_have_text("@Champion: Player 2")


async def test_after_a_restart_tabs_reconnect_by_themselves_as_the_same_people(browser):
    async with page_without_a_bot() as before:
        one, two = await open_tab(browser, before.address), await open_tab(browser, before.address)
        post(before, {"content": "from before"})
        await expect(two.locator("article")).to_have_count(1)
        await one.evaluate(
            "() => { window.wait = setTimeout; setTimeout = (...call) => window.retry = call }"
        )
    await expect(two.get_by_role("status")).to_contain_text("stopped")
    await two.get_by_label("Command").press_sequentially("/race\n")
    await expect(two.get_by_role("status")).to_be_visible()

    async with page_without_a_bot(before.port):
        three = await open_tab(browser, before.address)
        await expect(three.locator("#you")).to_have_text("You are Player 3")
        await expect(two.locator("#you")).to_have_text("You are Player 2")
        await one.evaluate("() => { wait.call(window, ...retry) }")  # the first tab is the last to return
        await expect(one.locator("#you")).to_have_text("You are Player 1, a moderator")
        await expect(two.get_by_role("status")).to_be_hidden()
        await expect(two.locator("article")).to_have_count(0)
        await expect(two.get_by_label("Command")).to_have_value("/race")


@pytest.mark.parametrize("path", ["/tab", "/gateway", "/static/text.js", "/api/v10/users/@me"])
@pytest.mark.parametrize(
    "headers", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Sec-Fetch-Site": "cross-site"}]
)
async def test_other_hosts_and_origins_are_refused(offline, path, headers):
    async with aiohttp.ClientSession(offline.address) as session:
        assert (await session.get(path, headers=headers)).status == 403
        assert (await session.get(path)).status != 403


async def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        async with python_process(
            "-m", "bot", "demo", "--port", busy.getsockname()[1], "--no-browser"
        ) as demo:
            assert re.fullmatch(
                r"Cannot listen on port \d+ \(.*in use\).*--port\.\n", await output_at_exit(demo)
            )
    assert demo.returncode == 1


async def test_the_production_path_imports_no_demo_pillow_or_web_server():
    unwanted = ["bot.demo", "PIL", "aiohttp.web"]
    script = f"import sys, bot.cli, bot.service; print(any(name in sys.modules for name in {unwanted}))"
    async with python_process("-c", script) as process:
        assert await output_at_exit(process) == "False\n"


async def test_a_message_that_the_bot_deletes_leaves_the_page(browser, offline):
    tab = await browser.new_page()
    await tab.goto(offline.address)
    thinking = post(offline, {"content": "Answered separately."})
    await expect(shown(tab, thinking)).to_be_visible()
    offline.world.delete(thinking, 0)
    await expect(tab.locator("article")).to_have_count(0)


async def test_buttons_fit_a_finger_pictures_have_alt_text_and_the_theme_is_kept(browser, offline):
    tab = await open_tab(browser, offline.address)
    frame = Frame("", "Replay", attachment=Attachment("replay.gif", b"", "The fox wins."))
    post(offline, frame.payload() | race(1, "up", lines=1), {"replay.gif": b""}, by=ONE, private=True)
    await expect(tab.locator("article img")).to_have_attribute("alt", "The fox wins.")
    for button in await tab.locator("button:visible").all():
        box = await button.bounding_box()
        assert min(box["width"], box["height"]) >= 44

    await expect(tab.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    await tab.get_by_role("button", name="Dark theme").click()
    await tab.reload()
    await expect(tab.locator("body")).to_have_css("background-color", "rgb(49, 51, 56)")


async def test_a_choice_that_the_bot_offers_shows_its_name_and_sends_its_value(browser, offline):
    zone = {"name": "zone", "type": 3, "description": "Where", "autocomplete": True}
    offline.world.commands["race"]["options"] = [zone]
    tab = await open_tab(browser, offline.address)
    await tab.get_by_label("Command").fill("/ra")
    await tab.locator("#suggestions li").click()
    await tab.get_by_label("Command").fill("/race zone:new y")
    event = await next_interaction(offline)
    assert event["data"]["options"] == [{"name": "zone", "type": 3, "value": "new y", "focused": True}]
    asked = offline.world.interactions[event["token"]]
    asked.choices = [{"name": "<b>New York</b> now: 9", "value": "America/New_York"}]
    asked.answered.set()

    await tab.get_by_text("<b>New York</b>").click()
    await expect(tab.get_by_label("Command")).to_have_value("/race zone:<b>New York</b> now: 9 ")
    await tab.keyboard.press("Enter")
    event = await next_interaction(offline)
    assert (event["type"], event["data"]["options"][0]["value"]) == (2, "America/New_York")
    offline.world.interactions[event["token"]].answered.set()


async def test_the_picker_sets_a_tabs_language_and_the_moderators_sets_the_servers(
    browser, offline, tmp_path
):
    offline.world.commands["race"]["description_localizations"] = {"de": "Wettlauf"}
    with as_german(made_up(), tmp_path):
        tab = await open_tab(browser, offline.address)
        await tab.get_by_label("Language").select_option(label="Deutsch")
        await tab.reload()
        await expect(tab.get_by_label("Language")).to_have_value("de")
        await tab.get_by_label("Command").fill("/ra")
        await expect(tab.get_by_text("Wettlauf")).to_be_visible()
    assert offline.world.locales[ONE.id] == offline.world.servers[CHANNEL.guild_id].locale == "de"


async def test_a_phone_shows_who_you_are_and_keeps_links_and_times_its_own(browser, offline):
    tab = await open_tab(browser, offline.address)
    assert await tab.locator("#you").inner_text() == "Player 1"
    assert await tab.locator("#you").evaluate("you => you.scrollWidth <= you.clientWidth")

    await tab.get_by_label("Language").select_option("fr")
    post(offline, {"content": "[The final](https://discord.com/channels/1/2/345) <t:0:R>"})
    await expect(tab.get_by_role("link", name="The final")).to_have_attribute("href", "#message-345")
    await expect(tab.locator("time")).to_contain_text("il y a")
