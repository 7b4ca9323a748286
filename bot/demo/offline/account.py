"""The REST routes about the bot itself: who it is, where its gateway is, and its commands."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from aiohttp import web

from bot.demo.offline import payloads
from bot.demo.offline.gateway import Gateway
from bot.demo.offline.network import INVALID_FORM, Network, refuse, respond
from bot.demo.offline.world import APPLICATION_ID, BOT_TOKEN, SERVER_INSTALL, World
from bot.views.frame import Json

ENTRY_POINT, ENTRY_POINT_LEFT_OUT = 4, 50240


class Account:
    def __init__(self, world: World, network: Network, gateway: Gateway) -> None:
        self._world, self._network, self._gateway = world, network, gateway
        self.requests: Counter[str] = Counter()
        """By method and the path's last part, as in `PUT commands`."""
        self.refusals: defaultdict[str, list[web.Response]] = defaultdict(list)
        """The answers to the next such requests."""

    def routes(self) -> list[web.RouteDef]:
        """These match any path, so they must come last."""
        return [web.route("*", "/api/v10/{path:.*}", self._account)]

    async def _account(self, request: web.Request) -> web.Response:
        path = request.match_info["path"].split("/")
        kind = f"{request.method} {path[-1]}"
        self.requests[kind] += 1
        if self.refusals[kind]:
            return self.refusals[kind].pop(0)
        if request.headers.get("Authorization") != f"Bot {BOT_TOKEN}":
            return refuse(401)
        match request.method, path:
            case "GET", ["users", "@me"]:
                return respond(payloads.BOT)
            case "GET", [*_, "applications", "@me"]:
                return respond(self._application())
            case "GET", ["gateway", "bot"]:
                address, limit = f"ws://{request.host}/gateway", self._gateway.session_start_limit()
                return respond({"url": address, "shards": 1, "session_start_limit": limit})
            case method, ["applications", _, "commands"]:
                if method == "PUT" and (refusal := await self._overwrite(request)) is not None:
                    return refusal
                translated = method == "PUT" or request.query.get("with_localizations") == "true"
                return respond(_as_listed(list(self._world.commands.values()), translated))
        self._network.counts["unknown route"] += 1
        return refuse(404)

    async def _overwrite(self, request: web.Request) -> web.Response | None:
        """Gives the refusal, if there is one."""
        commands = await request.json()
        if not all(map(self._is_installable, commands)):
            return refuse(400, INVALID_FORM)
        if _entry_points(self._world.commands.values()) > _entry_points(commands):
            return refuse(400, ENTRY_POINT_LEFT_OUT)
        if (refusal := self._network.check_form(request, commands)) is None:
            self._register(commands)
        return refusal

    def _application(self) -> Json:
        return payloads.application(self._network.conditions.user_installs)

    def _is_installable(self, command: Json) -> bool:
        switched_on = self._application().get("integration_types_config") or [SERVER_INSTALL]
        return set(command.get("integration_types") or ()) <= set(map(int, switched_on))

    def _register(self, commands: list[Json]) -> None:
        self._world.commands = {
            command["name"]: command
            | {"id": str(self._world.new_id()), "application_id": str(APPLICATION_ID), "version": "1"}
            for command in commands
        }


def _entry_points(commands: Iterable[Json]) -> int:
    return sum(command.get("type") == ENTRY_POINT for command in commands)


def _as_listed(part: Any, translated: bool) -> Any:
    """Discord leaves defaults out, writes permissions as text, and gives translations only when asked."""
    if isinstance(part, list):
        return [_as_listed(inner, translated) for inner in part]
    if not isinstance(part, dict):
        return part
    listed = {
        field: _as_listed(value, translated)
        for field, value in part.items()
        if value is not False and value != [] and (translated or not field.endswith("_localizations"))
    }
    if listed.get("default_member_permissions") is not None:
        listed["default_member_permissions"] = str(listed["default_member_permissions"])
    return listed
