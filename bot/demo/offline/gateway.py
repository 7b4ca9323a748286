"""The websocket over which the bot hears of events."""

import asyncio
import itertools
from contextlib import suppress
from enum import Enum, IntEnum, auto

import orjson
from aiohttp import WSMsgType, web

from bot.demo.offline import payloads
from bot.demo.offline.world import Channel, World
from bot.tasks import now
from bot.views.frame import Json

HEARTBEAT_ROUND_TRIP_S = 0.1
"""discord.py notes a beat's time in another thread, after sending it. An instant answer gets there first, is
measured from the beat before, and is logged as a whole interval behind."""
STARTS_A_DAY = 1000
DAY_S = 24 * 3600


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Outage(Enum):
    REFUSES = auto()
    CLOSES_BEFORE_HELLO = auto()
    NEVER_WELCOMES = auto()
    REJECTS_SESSIONS = auto()


class Gateway:
    def __init__(self, world: World) -> None:
        self.shards: dict[int, web.WebSocketResponse] = {}
        self.outage: Outage | None = None
        """What new connections meet."""
        self.resume_address: str | None = None
        """What READY names, if not this gateway itself."""
        self.connections = 0
        self.overlaps = 0
        """Sessions that started on a shard which another still held."""
        self.identified_at: list[float] = []
        self._world = world
        self._shard_count = 1
        self._sequence = itertools.count(1)

    async def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        """Lost if the server's shard is not connected."""
        socket = self.shards.get(self._shard_of(guild_id))
        if socket is not None and not socket.closed:
            await self._send(socket, event, data)

    async def ask_to_reconnect(self) -> None:
        while self.shards:
            await self.shards.popitem()[1].send_json({"op": Op.RECONNECT, "d": None})

    async def hang_up(self, code: int = 4000) -> None:
        while self.shards:
            await self.shards.popitem()[1].close(code=code)

    def session_start_limit(self) -> Json:
        today = [at for at in self.identified_at if at > now() - DAY_S]
        refill_in = today[0] + DAY_S - now() if today else 0
        return {
            "total": STARTS_A_DAY,
            "remaining": STARTS_A_DAY - len(today),
            "reset_after": round(1000 * refill_in),
            "max_concurrency": 1,
        }

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        self.connections += 1
        if self.outage is Outage.REFUSES:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if self.outage is Outage.CLOSES_BEFORE_HELLO:
            await socket.close()
            return socket
        await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 41_250}})
        chatter = asyncio.create_task(self._break_silences(socket))
        try:
            async for packet in socket:
                if packet.type is WSMsgType.TEXT:
                    await self._obey(socket, packet.json(), request.host)
        finally:
            chatter.cancel()
            self.shards = {shard: other for shard, other in self.shards.items() if other is not socket}
        return socket

    async def _break_silences(self, socket: web.WebSocketResponse) -> None:
        """discord.py beats on the real clock, so in virtual time it would take a pause for a dead line."""
        while True:
            await asyncio.sleep(30)
            await self._send(socket, "STILL_HERE", {})

    async def _obey(self, socket: web.WebSocketResponse, packet: Json, host: str) -> None:
        if packet["op"] == Op.IDENTIFY:
            self.identified_at.append(now())
        match packet["op"]:
            case Op.IDENTIFY | Op.RESUME if self.outage is Outage.NEVER_WELCOMES:
                pass
            case Op.IDENTIFY | Op.RESUME if self.outage is Outage.REJECTS_SESSIONS:
                await socket.send_json({"op": Op.INVALID_SESSION, "d": False})
            case Op.HEARTBEAT:
                await asyncio.sleep(HEARTBEAT_ROUND_TRIP_S)
                with suppress(ConnectionResetError):
                    await socket.send_json({"op": Op.HEARTBEAT_ACK})
            case Op.IDENTIFY:
                shard, self._shard_count = packet["d"].get("shard", (0, 1))
                self.overlaps += shard in self.shards
                await self._introduce(socket, shard, host)
                self.shards[shard] = socket
            case Op.RESUME:
                await self._send(socket, "RESUMED", {})
                self.shards[int(packet["d"]["session_id"])] = socket

    async def _introduce(self, socket: web.WebSocketResponse, shard: int, host: str) -> None:
        channels: dict[int, list[Channel]] = {}
        for place in self._world.channels:
            if self._shard_of(place.guild_id) == shard:
                channels.setdefault(place.guild_id, []).append(place)
        ready = {
            "user": payloads.BOT,
            "application": payloads.APPLICATION,
            "session_id": str(shard),
            "shard": [shard, self._shard_count],
            "resume_gateway_url": self.resume_address or f"ws://{host}/gateway",
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in channels],
        }
        await self._send(socket, "READY", ready)
        for guild_id, places in channels.items():
            guild = payloads.guild(guild_id, places, self._world.servers[guild_id])
            await self._send(socket, "GUILD_CREATE", guild)

    async def _send(self, socket: web.WebSocketResponse, event: str, data: Json) -> None:
        packet = {"op": Op.DISPATCH, "t": event, "s": next(self._sequence), "d": data}
        await socket.send_frame(orjson.dumps(packet), WSMsgType.TEXT)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._shard_count
