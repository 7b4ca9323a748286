"""The REST routes about the bot itself: who it is, where its gateway is, and its commands."""

from aiohttp import web

from bot.demo.offline import payloads
from bot.demo.offline.network import Network, refuse, respond
from bot.demo.offline.world import APPLICATION_ID, BOT_TOKEN, World
from bot.views.frame import Json


class Account:
    def __init__(self, world: World, network: Network) -> None:
        self._world, self._network = world, network

    def routes(self) -> list[web.RouteDef]:
        """These match any path, so they must come last."""
        return [web.route("*", "/api/v10/{path:.*}", self._account)]

    async def _account(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {BOT_TOKEN}":
            return refuse(401)
        match request.method, request.match_info["path"].split("/"):
            case "GET", ["users", "@me"]:
                return respond(payloads.BOT)
            case "GET", [*_, "applications", "@me"]:
                return respond(payloads.APPLICATION)
            case "GET", ["gateway", "bot"]:
                return respond(
                    {"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": {}}
                )
            case method, ["applications", _, "commands"]:
                if method == "PUT":
                    self._register(await request.json())
                return respond(list(self._world.commands.values()))
        self._network.counts["unknown route"] += 1
        return refuse(404)

    def _register(self, commands: list[Json]) -> None:
        self._world.commands = {
            command["name"]: command
            | {"id": str(self._world.new_id()), "application_id": str(APPLICATION_ID)}
            for command in commands
        }
