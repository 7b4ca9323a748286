"""The channel in the browser: it relays the bot's messages one way and interactions the other."""

import asyncio
import logging
import mimetypes
from dataclasses import dataclass, field
from pathlib import Path

import discord
from aiohttp import WSMsgType, web

from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Interaction, Message, Person
from bot.demo.typing_commands import Mistyped, SlashCommand, list_commands, parse
from bot.tasks import Tasks
from bot.views.frame import Json

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
HISTORY = 50
MAX_PACKET_BYTES = 16 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(eq=False)
class Tab:
    person: Person
    outbox: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)
    pending_taps: set[int] = field(default_factory=set)
    """Ids of the messages on which this person awaits an answer."""


class Page:
    def __init__(self, offline: OfflineDiscord) -> None:
        self._discord = offline
        self._people: dict[str, Person] = {}
        self._tabs: list[Tab] = []
        offline.world.watchers.append(lambda message, _sent_at: self._show(message, self._tabs))

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/", self._index),
            web.get("/tab", self._connect),
            web.get(r"/files/{message:\d+}/{name}", self._file),
            web.static("/static", STATIC),
        ]

    async def _index(self, _request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html", headers=_HEADERS)

    async def _file(self, request: web.Request) -> web.Response:
        message, name = (
            self._discord.world.messages.get(int(request.match_info["message"])),
            request.match_info["name"],
        )
        if message is None or name not in message.files:
            raise web.HTTPNotFound
        return web.Response(
            body=message.files[name], content_type=mimetypes.guess_type(name)[0], headers=_HEADERS
        )

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=MAX_PACKET_BYTES)
        await socket.prepare(request)
        await self._discord.until_connected()
        tab = Tab(self._person_for(request.query.get("person", "")))
        tasks = Tasks(on_error=lambda error: log.warning("A demo tab failed: %r", error))
        self._tabs.append(tab)
        try:
            self._welcome(tab)
            tasks.spawn(_forward(tab.outbox, socket))
            async for packet in socket:
                if packet.type is WSMsgType.TEXT:
                    tasks.spawn(self._obey(tab, packet.json()))
        finally:
            self._tabs.remove(tab)
            await tasks.close()
        return socket

    def _person_for(self, last_id: str) -> Person:
        """A reloaded tab stays who it was; a new or duplicated one is somebody else."""
        person = self._people.get(last_id)
        if person is None or any(tab.person is person for tab in self._tabs):
            number = len(self._people) + 1
            moderator = discord.Permissions(manage_guild=True, manage_messages=True).value
            person = self._people[str(number)] = Person(
                number, f"Player {number}", moderator if number == 1 else 0
            )
        return person

    def _commands(self) -> list[SlashCommand]:
        return list(list_commands(self._discord.world.commands.values(), list(self._people.values())))

    def _welcome(self, tab: Tab) -> None:
        person = tab.person
        tab.outbox.put_nowait(
            {"kind": "you", "id": person.id, "name": person.name, "moderator": person.permissions > 0}
        )
        for message in list(self._discord.world.messages.values())[-HISTORY:]:
            self._show(message, [tab])
        commands = [
            {
                "name": command.name,
                "description": command.description,
                "options": [
                    {"name": option.name, "description": option.description, "choices": list(option.choices)}
                    for option in command.options
                ],
            }
            for command in self._commands()
        ]
        for other in self._tabs:  # the newcomer is now a choice wherever a member is asked for
            other.outbox.put_nowait({"kind": "commands", "commands": commands})

    def _show(self, message: Message, tabs: list[Tab]) -> None:
        origin = message.origin
        deed = "pressed a button" if origin.source else f"used {origin.label}"
        packet = {
            "kind": "message",
            "id": str(message.id),
            "cause": f"{origin.person.name} {deed}",
            "private": message.private,
            "body": message.body,
            "files": list(message.files),
        }
        for tab in tabs:
            if message.is_visible_to(tab.person):
                tab.outbox.put_nowait(packet)

    async def _obey(self, tab: Tab, packet: Json) -> None:
        if packet["kind"] == "command":
            await self._run_command(tab, packet["line"])
        else:
            await self._tap(tab, self._discord.world.messages[int(packet["message"])], packet)

    async def _run_command(self, tab: Tab, line: str) -> None:
        try:
            name, values = parse(line, self._commands())
        except Mistyped as mistake:
            tab.outbox.put_nowait({"kind": "problem", "text": str(mistake), "line": line})
        else:
            _check(
                tab, await self._discord.slash(tab.person, self._discord.world.channels[0], name, **values)
            )

    async def _tap(self, tab: Tab, message: Message, packet: Json) -> None:
        if message.id in tab.pending_taps or not message.is_visible_to(tab.person):
            return
        tab.pending_taps.add(message.id)
        _check(tab, await self._discord.click(tab.person, message, packet["customId"], packet.get("choice")))
        tab.pending_taps.remove(message.id)
        tab.outbox.put_nowait({"kind": "answered", "id": str(message.id)})


def _check(tab: Tab, interaction: Interaction) -> None:
    if not interaction.answered.is_set():
        tab.outbox.put_nowait({"kind": "problem", "text": "This interaction failed."})


async def _forward(outbox: asyncio.Queue[Json], socket: web.WebSocketResponse) -> None:
    while True:
        await socket.send_json(await outbox.get())
