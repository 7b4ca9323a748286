"""The channel in the browser: it relays the bot's messages one way and interactions the other."""

import asyncio
import logging
import mimetypes
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import WSMsgType, web

from bot.demo.boards import Board
from bot.demo.locales import locale_names, localised
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Interaction, Message, Person, Posting, Role, Upload
from bot.demo.people import People, person_numbered
from bot.demo.rooms import GROUP_CHAT, Room
from bot.demo.typing_commands import Mistyped, SlashCommand, list_commands, parse
from bot.language import language_for, say, speaking
from bot.tasks import Tasks
from bot.views.frame import Json

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
HISTORY = 50
MAX_PACKET_BYTES = 256 * 1024
ROLES = [Role(3, "Champion")]
Job = Callable[[], Awaitable[None]]
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(eq=False)
class Tab:
    person: Person
    room: Room
    outbox: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)
    pending_taps: set[int] = field(default_factory=set)
    """Ids of the messages on which this person awaits an answer."""
    board: Board | None = None
    files: tuple[Upload, ...] = ()
    crowd_offer: Json = field(default_factory=dict)

    def sees(self, message: Message) -> bool:
        return message.origin.channel == self.room.channel and message.is_visible_to(self.person)


class Page:
    def __init__(self, offline: OfflineDiscord, restart_bot: Job, fill_season: Job) -> None:
        self._discord, self._restart_bot, self._fill_season = offline, restart_bot, fill_season
        self._people = People()
        self._rooms = {"channel": Room(offline, offline.world.channels[0]), "chat": Room(offline, GROUP_CHAT)}
        self._tabs: list[Tab] = []
        self._restarts = Tasks(on_error=lambda error: log.warning("The restart failed: %r", error))
        offline.world.watchers.append(self._on_change)
        offline.world.role_watchers.append(self._show_roles)

    async def until_ready(self) -> None:
        """The bot connects and registers its commands in either order."""
        await self._discord.until_connected()
        while not self._discord.world.commands:  # noqa: ASYNC110 - nothing announces them
            await asyncio.sleep(0.02)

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
        await self.until_ready()
        person = self._people.admit(
            was=request.query.get("person", ""),
            connected=[other.person for other in self._tabs],
            reserved=request.query.get("reserved", "").split(","),
        )
        tab = Tab(person, self._rooms.get(request.query.get("room", ""), self._rooms["channel"]))
        tasks = Tasks(on_error=lambda error: log.warning("A demo tab failed: %r", error))
        self._tabs.append(tab)
        try:
            self._discord.world.locales.pop(person.id, None)  # a tab says again what it has picked
            self._welcome(tab)
            tasks.spawn(_forward(tab.outbox, socket))
            async for packet in socket:
                if packet.type is WSMsgType.TEXT:
                    tasks.spawn(self._obey(tab, packet.json()))
        finally:
            self._tabs.remove(tab)
            await tasks.close()
        return socket

    def _commands(self, tab: Tab) -> list[SlashCommand]:
        world = self._discord.world
        offered = world.commands_in(tab.room.channel).values()
        shown = [localised(command, world.locales[tab.person.id]) for command in offered]
        return list(list_commands(shown, self._people.everyone(), world.channels, ROLES, tab.files))

    def _is_gone(self, message: Message) -> bool:
        return message.deleted or message.dismissed

    def _history(self, tab: Tab) -> list[Message]:
        messages = self._discord.world.messages.values()
        return [message for message in messages if tab.sees(message) and not self._is_gone(message)]

    def _welcome(self, tab: Tab) -> None:
        person = tab.person
        is_moderator = tab.room.is_in_server and person.permissions > 0
        tab.outbox.put_nowait(
            {"kind": "you", "id": person.id, "name": person.name, "moderator": is_moderator}
        )
        tab.board, tab.crowd_offer = None, {}  # as the page forgets them
        for message in self._history(tab)[-HISTORY:]:
            self._show(message, tab)
        self._point_to_board(tab)
        self._offer_crowd(tab)
        self._show_roles()
        tab.outbox.put_nowait({"kind": "languages", "names": locale_names()})
        for other in self._tabs:  # the newcomer is now a choice wherever a member is asked for
            self._offer_commands(other)

    def _show_roles(self) -> None:
        for tab in self._tabs:
            server = self._discord.world.servers.get(tab.room.channel.guild_id)
            held = sorted(server.holders) if server else []
            lines = [
                f"@{role.name}: {person_numbered(who).name}"
                for role in ROLES
                for one, who in held
                if one == role.id
            ]
            tab.outbox.put_nowait({"kind": "roles", "text": " · ".join(lines)})

    async def _restart(self) -> None:
        self._tell_everyone({"kind": "bot", "restarting": True})
        await self._restart_bot()
        self._tell_everyone({"kind": "bot", "restarting": False})

    def _tell_everyone(self, packet: Json) -> None:
        for tab in self._tabs:
            tab.outbox.put_nowait(packet)

    async def _set_language(self, tab: Tab, locale: str) -> None:
        """The moderator's is also the server's, so that someone who plays alone sees it everywhere."""
        world = self._discord.world
        world.locales[tab.person.id] = locale
        self._offer_commands(tab)
        if tab.person.permissions:
            await self._discord.servers.set_locale(world.channels[0].guild_id, locale)

    def _offer_commands(self, tab: Tab) -> None:
        commands = [
            {
                "name": command.name,
                "description": command.description,
                "options": [
                    {
                        "name": option.name,
                        "description": option.description,
                        "choices": list(option.choices),
                        "autocomplete": option.autocomplete,
                    }
                    for option in command.options
                ],
            }
            for command in self._commands(tab)
        ]
        tab.outbox.put_nowait({"kind": "commands", "commands": commands})

    def _on_change(self, message: Message, _sent_at: float = 0) -> None:
        for room in self._rooms.values():
            if room.channel == message.origin.channel and not self._is_gone(message):
                room.boards.note_change(message)
        for tab in self._tabs:
            if tab.sees(message):
                self._show(message, tab)
                self._point_to_board(tab)
                self._offer_crowd(tab)

    def _show(self, message: Message, tab: Tab) -> None:
        if self._is_gone(message):
            tab.outbox.put_nowait({"kind": "gone", "id": str(message.id)})
            return
        origin = message.origin
        packet = {
            "kind": "message",
            "id": str(message.id),
            "cause": _cause(origin),
            "typed": _is_typed(origin) and origin.person.id == tab.person.id,
            "private": message.private,
            "body": message.body | {"content": _with_names(message.body.get("content", ""))},
            "files": list(message.files),
        }
        tab.outbox.put_nowait(packet)

    def _point_to_board(self, tab: Tab) -> None:
        board = tab.room.boards.of(tab.person, self._history(tab))
        if board != tab.board:
            tab.board = board
            where = {"id": str(board.message_id)} if board and board.live else {}
            tab.outbox.put_nowait({"kind": "board", **where})

    def _offer_crowd(self, tab: Tab) -> None:
        offer = tab.room.offer
        if offer != tab.crowd_offer:
            tab.crowd_offer = offer
            tab.outbox.put_nowait({"kind": "crowd", **offer})

    async def _obey(self, tab: Tab, packet: Json) -> None:
        match packet["kind"]:
            case "language":
                await self._set_language(tab, packet["locale"])
            case "crowd":
                tab.room.accept_offer()
            case "restart":
                self._restarts.spawn(self._restart())  # it outlives the tab that asked
            case "season":
                await self._fill_season()
                await self._discord.slash(tab.person, tab.room.channel, "leaderboard", board="season")
            case "attach":
                tab.files = (self._discord.upload(packet["name"], bytes(packet["bytes"])),)
                self._offer_commands(tab)
            case "room":
                tab.room = self._rooms[packet["room"]]
                self._welcome(tab)
            case "command":
                await self._run_command(tab, packet["line"])
            case "suggest":
                await self._suggest(tab, packet)
            case _:
                await self._act_on_message(tab, packet)

    async def _act_on_message(self, tab: Tab, packet: Json) -> None:
        message = self._discord.world.messages[int(packet["message"])]
        if not tab.sees(message):
            return
        if packet["kind"] == "tap":
            await self._tap(tab, message, packet)
        elif message.private:
            message.dismissed = True
            self._discord.world.change(message, {}, {}, 0)

    async def _run_command(self, tab: Tab, line: str) -> None:
        try:
            with speaking(self._language_of(tab)):
                name, values = parse(line, self._commands(tab))
        except Mistyped as mistake:
            tab.outbox.put_nowait({"kind": "problem", "text": str(mistake), "line": line})
        else:
            self._check(tab, await self._discord.slash(tab.person, tab.room.channel, name, **values))

    async def _suggest(self, tab: Tab, packet: Json) -> None:
        asked = await self._discord.autocomplete(
            tab.person, tab.room.channel, packet["command"], packet["option"], packet["typed"]
        )
        tab.outbox.put_nowait({"kind": "choices", "line": packet["line"], "choices": asked.choices})

    async def _tap(self, tab: Tab, message: Message, packet: Json) -> None:
        if message.id in tab.pending_taps:
            return
        tab.room.boards.note_tap(tab.person, packet["customId"])
        self._point_to_board(tab)
        tab.pending_taps.add(message.id)
        self._check(
            tab, await self._discord.click(tab.person, message, packet["customId"], packet.get("choice"))
        )
        tab.pending_taps.remove(message.id)
        tab.outbox.put_nowait({"kind": "answered", "id": str(message.id)})

    def _check(self, tab: Tab, interaction: Interaction) -> None:
        if not interaction.answered.is_set():
            with speaking(self._language_of(tab)):
                tab.outbox.put_nowait({"kind": "problem", "text": say("This interaction failed.")})

    def _language_of(self, tab: Tab) -> str:
        return language_for(self._discord.world.locales[tab.person.id])


def _with_names(content: str) -> str:
    return re.sub(r"<@(\d+)>", lambda mention: f"**@{person_numbered(int(mention[1])).name}**", content)


def _is_typed(origin: Interaction | Posting) -> bool:
    return isinstance(origin, Interaction) and origin.label.startswith("/")


def _cause(origin: Interaction | Posting) -> str:
    if isinstance(origin, Posting):
        return ""
    deed = f"used {origin.label}" if _is_typed(origin) else "pressed a button"
    return f"{origin.person.name} {deed}"


async def _forward(outbox: asyncio.Queue[Json], socket: web.WebSocketResponse) -> None:
    while True:
        await socket.send_json(await outbox.get())
