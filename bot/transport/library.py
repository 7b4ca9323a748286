"""Every use of a name that discord.py does not document, and so may move in any version.

`tests/bot/transport/test_undocumented.py` lists them, and names those that a new version has moved.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

import aiohttp
import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route
from discord.shard import Shard
from yarl import URL

from bot.views.frame import Json

SocketClosed = ReconnectWebSocket
"""Raised for every close but those that the library takes to be final."""
_NO_TIMEOUT = aiohttp.ClientTimeout()
"""Every caller has a deadline of its own, and the session's would cost each request a second timer."""


# Requests


async def bot_request(
    client: discord.Client, method: str, path: str, ids: Json | None = None, **options: Any
) -> Any:
    """Make a request with the bot's token and the library's retries.

    The library tells rate limits apart by the `ids` that fill the path.
    """
    return await client.http.request(Route(method, path, **ids or {}), **options)


def bare_request(
    client: discord.Client,
    method: str,
    path: str,
    headers: Json,
    body: object = None,
    params: Json | None = None,
) -> Awaitable[aiohttp.ClientResponse]:
    """Make a request on the library's connections, with no token, no retry and no timeout.

    The end of the response's body gives its connection back.
    """
    return _session(client).request(
        method,
        _api_url(path),
        params=params,
        headers=headers,
        data=body,
        timeout=_NO_TIMEOUT,
        proxy=client.http.proxy,
        proxy_auth=client.http.proxy_auth,
    )


def _api_url(path: str) -> URL:
    base = URL(Route.BASE)  # yarl remembers this, and so no request has a whole address parsed
    return base.with_path(base.raw_path + path, encoded=True)


def use_connector(client: discord.Client, connector: aiohttp.BaseConnector) -> None:
    """Make the client's connections through `connector`, from the next login on."""
    client.http.connector = connector


async def close_session(client: discord.Client) -> None:
    """Close the client's HTTP connections."""
    await client.http.close()


def session_is_closed(client: discord.Client) -> bool:
    """Return whether the client can no longer make requests."""
    return _session(client).closed


def _session(client: discord.Client) -> aiohttp.ClientSession:
    return client.http._HTTPClient__session  # type: ignore[attr-defined,no-any-return]


@contextmanager
def addressing(api: str, gateway: URL) -> Iterator[None]:
    """Point every client in this process at another Discord."""
    real_api = Route.BASE
    real_gateway = DiscordWebSocket.DEFAULT_GATEWAY
    Route.BASE = api
    DiscordWebSocket.DEFAULT_GATEWAY = gateway
    try:
        yield
    finally:
        Route.BASE = real_api
        DiscordWebSocket.DEFAULT_GATEWAY = real_gateway


# Commands and interactions


async def command_payloads(tree: app_commands.CommandTree[discord.Client]) -> list[Json]:
    """Return the tree's commands as they would be registered with Discord."""
    if translator := tree.translator:
        return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    return [command.to_dict(tree) for command in tree.get_commands()]


def remove_option(command: app_commands.Command[Any, ..., Any], name: str) -> None:
    """Take an optional option off a command, whose handler then always gets its default."""
    del command._params[name]  # the library reads the options from the signature, and has no call for this


def emit(client: discord.Client, event: str, *arguments: object) -> None:
    """Call the client's `on_` method for `event`, in a task of its own."""
    client.dispatch(event, *arguments)


def divert_interactions(client: discord.Client, receive: Callable[[Json], None]) -> Callable[[Json], None]:
    """Send every interaction's raw event to `receive`, and return the way to hand one back to the library."""
    parsers = client._connection.parsers
    hand_back = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = receive
    return hand_back


def interaction_from(event: Any, client: discord.Client) -> discord.Interaction:
    """Build the library's `Interaction` from a raw event."""
    return discord.Interaction(data=event, state=client._connection)


def was_answered_by_library(interaction: discord.Interaction) -> bool:
    """Return whether a handler has answered through `interaction.response`.

    Merely asking for `response` would make one, in a reference cycle with its interaction.
    """
    return hasattr(interaction, "_cs_response") and interaction.response.is_done()


def mark_suggested(interaction: discord.Interaction) -> None:
    """Tell the library that this autocomplete has been answered."""
    interaction.response._response_type = discord.InteractionResponseType.autocomplete_result


class Tap(discord.Interaction):
    """A tap that the library parses only when more than its type and data are asked for.

    A move in a race needs no more. It has no `message`: `Invocation` has all that is used of that.
    """

    def __init__(self, event: Any, client: discord.Client) -> None:
        self._unparsed = event
        self._received_by = client
        self.type = discord.InteractionType.component
        self.data = event["data"]

    def __getattr__(self, name: str) -> Any:
        event = self._unparsed
        if event is None:
            raise AttributeError(name)
        self._unparsed = None
        super().__init__(data=event, state=self._received_by._connection)
        return getattr(self, name)


# The gateway


def prepare_shards(client: discord.AutoShardedClient, count: int, ids: Sequence[int]) -> None:
    """Tell the client which shards it runs, as the library's own `connect` would have."""
    client._reconnect = True
    client.shard_count = count
    client._connection.shard_count = count
    client._connection.shard_ids = list(ids)


def forget_server(client: discord.Client, guild_id: int) -> None:
    """Drop a server from the cache, as if Discord had said that the bot was removed."""
    client._connection.parsers["GUILD_DELETE"]({"id": guild_id})


class GatewaySession(NamedTuple):
    """What it takes to resume a session after its connection has closed."""

    id: str
    sequence: int | None
    address: URL


class GatewaySocket:
    """One connection, on which the library speaks the protocol and keeps the heartbeat."""

    def __init__(self, client: discord.AutoShardedClient, socket: DiscordWebSocket) -> None:
        self._client = client
        self._socket = socket

    @classmethod
    async def open(
        cls, client: discord.AutoShardedClient, shard_id: int, address: URL, resuming: GatewaySession | None
    ) -> Self:
        """Connect a shard, and either resume its session or ask for a new one."""
        socket = await DiscordWebSocket.from_client(
            client,
            initial=True,  # turns off the library's own pause before a new session
            gateway=address,
            shard_id=shard_id,
            resume=resuming is not None,
            session=resuming.id if resuming else None,
            sequence=resuming.sequence if resuming else None,
        )
        socket._dispatch = lambda *_event: None  # it would announce each event's type, to no listener
        return cls(client, socket)

    @property
    def session(self) -> GatewaySession | None:
        """The session to resume, once Discord has given one."""
        socket = self._socket
        return (
            GatewaySession(socket.session_id, socket.sequence, socket.gateway) if socket.session_id else None
        )

    @property
    def close_code(self) -> int | None:
        """Why the connection closed, or None while it is open."""
        return self._socket.socket.close_code

    async def until_welcomed(self) -> Json | None:
        """Wait for Discord to accept the session. Return a new one's READY, and None for a resumed one."""
        ready = self._socket.wait_for("READY", lambda _data: True)
        resumed = self._socket.wait_for("RESUMED", lambda _data: True)
        while not (ready.done() or resumed.done()):
            await self._socket.poll_event()
        return ready.result() if ready.done() else None

    async def listen(self) -> None:
        """Handle events until the connection fails, which raises.

        The socket is listed in the client's `shards` from now on, and stays there once closed.
        """
        listed = self._client._AutoShardedClient__shards  # type: ignore[attr-defined]
        listed[self._socket.shard_id] = Shard(self._socket, self._client, lambda _event: None)
        while True:
            await self._socket.poll_event()

    async def close(self, code: int) -> None:
        """Close the connection with this WebSocket close code."""
        await self._socket.close(code)
