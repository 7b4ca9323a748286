"""The offline Discord as a whole, and what people can do in it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from email.utils import formatdate

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.offline import payloads
from bot.demo.offline.account import Account
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.gateway import Gateway
from bot.demo.offline.network import Network
from bot.demo.offline.rest import ANSWER_WITHIN_S, Rest
from bot.demo.offline.servers import Servers
from bot.demo.offline.world import Channel, Interaction, Message, OptionValue, Person, Upload, World
from bot.tasks import now
from bot.views.frame import Json

LOOPBACK = "127.0.0.1"


class OfflineDiscord:
    def __init__(self, channels: list[Channel], conditions: Conditions | None = None, seed: int = 0) -> None:
        self.world = World(channels)
        self.network = Network(conditions or Conditions(), seed)
        self.gateway = Gateway(self.world)
        self.account = Account(self.world, self.network, self.gateway)
        self.servers = Servers(self.world, self.network, self.gateway)
        self.port = 0
        self._held: list[tuple[int, Json]] | None = None

    @asynccontextmanager
    async def listening(
        self, port: int = 0, more_routes: Iterable[web.AbstractRouteDef] = ()
    ) -> AsyncIterator[None]:
        app = web.Application(middlewares=[self._only_from_here], client_max_size=11 * 2**20)
        app.on_response_prepare.append(self._stamp_date)
        app.add_routes([*Rest(self.world, self.network).routes(), web.get("/gateway", self.gateway.handle)])
        app.add_routes(self.servers.routes())
        app.add_routes(self.account.routes())
        app.add_routes(more_routes)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, LOOPBACK, port, backlog=4096).start()
            self.port = runner.addresses[0][1]
            yield
        finally:
            await runner.cleanup()

    async def until_connected(self) -> None:
        while not (self.gateway.shards and self.world.commands):
            if self.network.breaches and not self.world.commands:
                raise ValueError(f"The commands break Discord's limits: {self.network.breaches}")
            await asyncio.sleep(0.02)

    @asynccontextmanager
    async def holding_events(self) -> AsyncIterator[None]:
        """Keeps interactions from the bot until the block ends, then delivers them all, as a resume does."""
        held = self._held = list[tuple[int, Json]]()
        try:
            yield
        finally:
            self._held = None
        for guild_id, event in held:
            await self.gateway.dispatch(guild_id, "INTERACTION_CREATE", event)

    def upload(self, name: str, content: bytes) -> Upload:
        """For a command's option."""
        key = self.world.new_id()
        self.world.uploads[key] = Upload(
            key, name, content, f"http://{LOOPBACK}:{self.port}/attachments/{key}"
        )
        return self.world.uploads[key]

    async def slash(
        self, person: Person, channel: Channel, command: str, /, **values: OptionValue
    ) -> Interaction:
        """Like `click`, returns once the bot has answered or Discord would have given up."""
        if not self.world.commands:  # the bot registers them in the background
            await self.until_connected()
        name, *subcommands = command.split()
        data = payloads.command(
            self.world.commands_in(channel)[name], subcommands, values, person.permissions
        )
        return await self._interact(person, channel, f"/{command}", None, data)

    async def autocomplete(
        self, person: Person, channel: Channel, command: str, option: str, typed: str
    ) -> Interaction:
        """Types into an option. What the bot offers is in the interaction's `choices`."""
        if not self.world.commands:
            await self.until_connected()
        name, *subcommands = command.split()
        data = payloads.autocomplete(self.world.commands_in(channel)[name], subcommands, option, typed)
        return await self._interact(person, channel, f"/{command}", None, data, is_autocomplete=True)

    async def click(
        self, person: Person, message: Message, custom_id: str, choice: str | None = None
    ) -> Interaction:
        data: Json = {"custom_id": custom_id, "component_type": 2}
        if choice is not None:
            data |= {"component_type": 3, "values": [choice]}
        return await self._interact(person, message.origin.channel, custom_id, message, data)

    async def _interact(
        self,
        person: Person,
        channel: Channel,
        label: str,
        source: Message | None,
        data: Json,
        is_autocomplete: bool = False,
    ) -> Interaction:
        await self.network.travel()
        interaction = Interaction(
            self.world.new_id(), person, channel, label, source, now(), is_autocomplete=is_autocomplete
        )
        interaction.by_user_install = self.world.needs_user_install(channel)
        interaction.is_held_back = person.id in self.world.held_back
        self.world.interactions[interaction.token] = interaction
        event = payloads.interaction(
            interaction, data, self.network.conditions.upload_limit
        ) | payloads.locales(interaction, self.world)
        if self._held is None:
            await self.gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", event)
        else:
            self._held.append((channel.guild_id, event))
        try:
            async with asyncio.timeout(ANSWER_WITHIN_S):
                await interaction.answered.wait()
        except TimeoutError:
            self.network.counts["unanswered"] += 1
        return interaction

    async def _stamp_date(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(self.world.time(), usegmt=True)

    @web.middleware
    async def _only_from_here(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any page in the browser can address loopback, directly or by rebinding its own name."""
        headers, own = request.headers, f"http://{request.host}"
        port = "" if self.port == 80 else f":{self.port}"
        known_host = request.host in (f"{LOOPBACK}{port}", f"localhost{port}")
        embedded_elsewhere = headers.get("Sec-Fetch-Site", "").endswith("-site") and request.path != "/"
        if not known_host or headers.get("Origin", own) != own or embedded_elsewhere:
            raise web.HTTPForbidden(text=f"Open the demo at http://{LOOPBACK}{port}/")
        return await handler(request)
