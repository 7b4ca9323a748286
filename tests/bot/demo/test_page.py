import asyncio
import re
import signal
import socket
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.main import CHANNEL
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Interaction, Message, Person
from bot.demo.page import Page
from tests.support import screen
from tests.support.programs import chromium, output_at_exit, python_process

ARROW_KEYS = {"left": "ArrowLeft", "up": "ArrowUp", "down": "ArrowDown", "right": "ArrowRight"}
WASD = {"left": "a", "up": "w", "down": "s", "right": "d"}
SEEDED_DEMO = (
    "import random, secrets, bot.cli; secrets.randbits = random.Random(7).getrandbits; bot.cli.main()"
)

expect.set_options(timeout=20_000)


@pytest.fixture
async def browser():
    flags = ["--disable-background-networking", "--disable-component-update"]
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium(), args=flags)
        yield await launched.new_context(viewport={"width": 375, "height": 740})
        await launched.close()


@pytest.fixture
async def offline():
    """The page with no bot behind it, so that tests can post what they like and no tap is answered."""
    discord = OfflineDiscord([CHANNEL], Conditions())
    async with discord.listening(0, Page(discord).routes()), aiohttp.ClientSession() as session:
        discord.address = f"http://127.0.0.1:{discord.port}"
        discord.bot = await session.ws_connect(f"{discord.address}/gateway")
        await discord.bot.send_json({"op": 2, "d": {}})
        yield discord


def post(discord, body, files=None, private_to=None):
    origin = Interaction(0, Person(private_to or 99, "<b>someone</b>"), CHANNEL, "/test", None, 0)
    discord.world.change(Message(discord.world.new_id(), origin, bool(private_to)), body, files or {}, 0)


async def open_tab(browser, address):
    tab = await browser.new_page()
    await tab.goto(address)
    await expect(tab.locator("#you")).to_contain_text("You are")
    return tab


async def run_the_maze(tab, keys):
    await expect(tab.get_by_role("button", name="➡️")).to_be_enabled()
    rows = await tab.locator(".tiles").all_inner_texts()
    for arrow in screen.solution({"embeds": [{"description": "\n".join(rows)}]}):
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
        await one.get_by_role("button", name="Start").click()
        await run_the_maze(two, WASD)
        await run_the_maze(one, ARROW_KEYS)
        await expect(two.locator("article")).to_contain_text("🐸 wins! Maze · Easy")

        await one.keyboard.type("/leaderboard easy\n")
        await expect(two.locator("article").last).to_contain_text("🥇 Player 2 · 1 win")

        demo.send_signal(signal.SIGINT)
        assert "Traceback" not in await output_at_exit(demo)
        assert demo.returncode == 0
        await expect(one.get_by_role("alert")).to_contain_text("stopped")
    assert [path.name for path in Path().glob("*.db")] == ["treasure-race-demo.db"]


async def test_messages_are_text_private_ones_stay_private_and_one_tap_is_pending(browser, offline):
    one, two = await open_tab(browser, offline.address), await open_tab(browser, offline.address)
    markup = "<img src=x onerror=alert(1)> [a](javascript:alert(1))"
    options = [{"label": markup, "value": "first"}, {"label": "Second", "value": "second"}]
    menu = {"type": 3, "custom_id": "menu", "options": options}
    arrow = {"type": 2, "style": 1, "custom_id": "right", "emoji": {"name": "➡️"}}
    post(offline, {"content": "for one"}, {"data.json": b"{}"}, private_to=1)
    post(offline, {"content": markup, "components": [{"components": [menu]}]})
    post(offline, {"content": "board", "components": [{"components": [arrow]}]})

    await expect(two.locator("article")).to_have_count(2)
    await expect(two.locator("article .text").first).to_have_text(markup)
    assert await two.locator("article :is(img, b, a)").count() == 0
    await one.reload()
    link = await one.locator("article.private a").get_attribute("href")
    assert await (await one.request.get(offline.address + link)).body() == b"{}"

    for _ in range(3):
        await two.keyboard.press("ArrowRight")
    await two.locator("select").select_option("second")
    taps = []
    while "menu" not in str(taps):
        packet = await asyncio.wait_for(offline.bot.receive_json(), 20)
        if packet.get("t") == "INTERACTION_CREATE":
            taps.append((packet["d"]["data"]["custom_id"], packet["d"]["data"].get("values")))
    assert taps == [("right", None), ("menu", ["second"])]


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


async def test_the_production_path_never_imports_the_demo():
    script = "import sys, bot.cli, bot.service; print('bot.demo' in sys.modules)"
    async with python_process("-c", script) as process:
        assert await output_at_exit(process) == "False\n"
