"""What the bot uses of discord.py beyond its manual is still there, and is used in one module alone."""

import ast
import asyncio
import inspect
from pathlib import Path
from pkgutil import resolve_name

import discord
import pytest

import bot
from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import BOT_TOKEN
from bot.transport import library
from tests.support.wire import until

UNDOCUMENTED = """
    client.dispatch client.http client._connection client._reconnect client._AutoShardedClient__shards
    client.http.request client.http.close client.http.connector client.http.proxy client.http.proxy_auth
    client.http._HTTPClient__session
    client._connection.parsers client._connection.shard_count client._connection.shard_ids
    socket.session_id socket.sequence socket.gateway socket.shard_id socket.socket socket._dispatch
    socket.poll_event socket.wait_for(event,predicate) socket.close(code) socket.DEFAULT_GATEWAY
    socket.from_client(client,initial,gateway,shard_id,resume,session,sequence)
    discord.gateway.DiscordWebSocket discord.gateway.ReconnectWebSocket
    discord.shard.Shard(ws,client,queue_put)
    discord.http.Route(method,path,parameters) discord.http.Route.BASE
    discord.Interaction(data,state)
    discord.InteractionResponse._response_type discord.Interaction._cs_response
    discord.app_commands.Command.to_dict(tree) command._params
    discord.app_commands.Command.get_translated_payload(tree,translator)
""".split()  # noqa: SIM905 - a list would take a line for each
LAST_PARTS = {name.partition("(")[0].rpartition(".")[2] for name in UNDOCUMENTED}
DOORS = {"http", "dispatch", "ws", "gateway", "to_dict", "get_translated_payload", "DISCORD_EPOCH"}
"""Undocumented, with no underscore to show it. The other such names are reached through these."""
DOCUMENTED_MODULES = {"discord", "discord.app_commands", "discord.utils"}


def is_there(name, roots):
    path, _, parameters = name.removesuffix(")").partition("(")
    root, *steps = path.split(".")
    try:
        found = roots.get(root) or resolve_name(root)
        for step in steps:
            found = getattr(found, step)
    except AttributeError:
        return False
    return not parameters or set(parameters.split(",")) <= set(inspect.signature(found).parameters)


async def do_nothing(interaction: discord.Interaction):
    pass


@pytest.mark.virtual_time
async def test_this_version_of_the_library_has_moved_nothing(offline):
    """On a client of the library's own, as the bot's would have whatever the bot had set."""
    with redirected(offline.discord.port):
        async with discord.Client(intents=discord.Intents.none()) as plain:
            running = asyncio.create_task(plain.start(BOT_TOKEN))
            await until(plain.is_ready)
        await running
        async with discord.AutoShardedClient(intents=discord.Intents.none()) as client:
            running = asyncio.create_task(client.start(BOT_TOKEN))
            await until(client.is_ready)
            command = discord.app_commands.Command(name="any", description="Any", callback=do_nothing)
            roots = {"client": client, "socket": plain.ws, "command": command}
            moved = [name for name in UNDOCUMENTED if not is_there(name, roots)]
        await running
    assert not moved, f"discord.py {discord.__version__} has moved these; mend bot/transport/library.py"


def undocumented_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    imports = [
        (node.module, one.name) for node in nodes if isinstance(node, ast.ImportFrom) for one in node.names
    ]
    imports += [(one.name, one.name) for node in nodes if isinstance(node, ast.Import) for one in node.names]
    imports = [(module, name) for module, name in imports if module.split(".")[0] == "discord"]
    found = {name for module, name in imports if module not in DOCUMENTED_MODULES or name in DOORS}
    for node in nodes if imports else ():
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self._gateway":  # the offline one
            is_private = node.attr.startswith("_") and not node.attr.endswith("__")
            is_own = ast.unparse(node.value) == "self" and node.attr not in LAST_PARTS
            if node.attr in DOORS or (is_private and not is_own):
                found.add(node.attr)
    return found


def test_one_module_uses_them_and_the_list_holds_what_it_uses():
    found = {path: undocumented_in(path) for path in Path(bot.__file__).parent.rglob("*.py")}
    gathered = found.pop(Path(library.__file__))
    assert {"Route", "_connection", "http"} <= gathered <= LAST_PARTS
    assert {path: names for path, names in found.items() if names} == {}
