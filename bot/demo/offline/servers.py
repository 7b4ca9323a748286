"""What the bot may do in a server with its own token, and how moderators change that."""

import json
from collections.abc import Callable
from dataclasses import replace

from aiohttp import web
from discord import Permissions

from bot.demo.offline import payloads
from bot.demo.offline.conditions import RequestKind
from bot.demo.offline.gateway import Gateway
from bot.demo.offline.limits import is_empty
from bot.demo.offline.network import Call, Network, refuse, respond
from bot.demo.offline.world import BOT_TOKEN, Channel, Message, Posting, Role, World
from bot.tasks import now

NONCE_KEPT_S = 180


class Servers:
    def __init__(self, world: World, network: Network, gateway: Gateway) -> None:
        self._world, self._network, self._gateway = world, network, gateway
        self._channels = {location.id: location for location in world.channels}
        self._by_nonce: dict[str, tuple[float, Message]] = {}

    def routes(self) -> list[web.RouteDef]:
        holder = "/api/v10/guilds/{guild}/members/{user}/roles/{role}"
        return [
            web.post("/api/v10/channels/{channel}/messages", self._post),
            web.put(holder, self._give_or_take),
            web.delete(holder, self._give_or_take),
        ]

    async def grant_bot(self, guild_id: int, permissions: Permissions) -> None:
        server = self._world.servers[guild_id]
        server.bot_role = replace(server.bot_role, permissions=permissions.value)
        await self._announce(guild_id, "GUILD_ROLE_UPDATE", role=payloads.role(server.bot_role))

    async def set_locale(self, guild_id: int, locale: str) -> None:
        server = self._world.servers[guild_id]
        server.locale = locale
        await self._gateway.dispatch(guild_id, "GUILD_UPDATE", payloads.guild_settings(guild_id, server))

    async def deny_bot(self, channel: Channel, permissions: Permissions) -> None:
        server = self._world.servers[channel.guild_id]
        server.denied_to_bot[channel.id] = permissions.value
        await self._gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", payloads.channel_in(server, channel))

    async def delete_channel(self, channel: Channel) -> None:
        self._world.channels = [place for place in self._world.channels if place != channel]
        del self._channels[channel.id]
        await self._gateway.dispatch(channel.guild_id, "CHANNEL_DELETE", payloads.channel(channel))

    async def save_role(self, guild_id: int, role: Role) -> None:
        roles = self._world.servers[guild_id].roles
        event = "GUILD_ROLE_UPDATE" if role.id in roles else "GUILD_ROLE_CREATE"
        roles[role.id] = role
        await self._announce(guild_id, event, role=payloads.role(role))

    async def delete_role(self, guild_id: int, role: Role) -> None:
        del self._world.servers[guild_id].roles[role.id]
        await self._announce(guild_id, "GUILD_ROLE_DELETE", role_id=str(role.id))

    async def _announce(self, guild_id: int, event: str, **details: object) -> None:
        await self._gateway.dispatch(guild_id, event, {"guild_id": str(guild_id), **details})

    async def _carry(
        self, request: web.Request, kind: RequestKind, handle: Callable[[Call], web.Response]
    ) -> web.Response:
        network = self._network
        network.counts["bot-token requests"] += 1

        def admit(call: Call) -> web.Response:
            if request.headers.get("Authorization") != f"Bot {BOT_TOKEN}":
                return refuse(401)
            overall = network.check_hidden_limit("global", network.conditions.global_limit, "global")
            return handle(call) if overall is None else overall

        return await network.carry(request, kind, admit)

    async def _post(self, request: web.Request) -> web.Response:
        def handle(call: Call) -> web.Response:
            if not (channel := self._channels.get(int(request.match_info["channel"]))):
                return refuse(404, 10003)
            server = self._world.servers[channel.guild_id]
            held = Permissions(server.bot_role.permissions & ~server.denied_to_bot.get(channel.id, 0))
            if not held.view_channel:
                return refuse(403, 50001)
            if not held.send_messages or (call.body.get("embeds") and not held.embed_links):
                return refuse(403, 50013)
            if (word := self._network.conditions.blocked_word) and word in json.dumps(call.body):
                return refuse(400, 200000)
            if is_empty(call.body, call.files):
                return self._network.refuse_empty_message()
            return respond(payloads.message(self._create_message(channel, call)))

        return await self._carry(request, "post", handle)

    def _create_message(self, channel: Channel, call: Call) -> Message:
        nonce = call.body.get("nonce", "")
        if call.body.get("enforce_nonce") and nonce in self._by_nonce:
            posted_at, earlier = self._by_nonce[nonce]
            if now() - posted_at < NONCE_KEPT_S:
                return earlier
        message = Message(self._world.new_id(), Posting(channel), private=False)
        self._by_nonce[nonce] = now(), message
        self._world.change(message, call.body, call.files, call.sent_at)
        return message

    async def _give_or_take(self, request: web.Request) -> web.Response:
        def handle(_call: Call) -> web.Response:
            server = self._world.servers[int(request.match_info["guild"])]
            user_id = int(request.match_info["user"])
            if not (role := server.roles.get(int(request.match_info["role"]))):
                return refuse(404, 10011)
            if user_id in server.departed:
                return refuse(404, 10007)
            own = server.bot_role
            if not Permissions(own.permissions).manage_roles or role.position >= own.position:
                return refuse(403, 50013)
            if request.method == "PUT":
                server.holders.add((role.id, user_id))
            else:
                server.holders.discard((role.id, user_id))
            for watcher in self._world.role_watchers:
                watcher()
            return web.Response(status=204)

        return await self._carry(request, "role", handle)
