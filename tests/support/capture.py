"""Writes down every request that the bot makes of the offline Discord or simcord in this process."""

import json
import os
from contextlib import contextmanager
from unittest.mock import patch

from aiohttp import web
from simcord.http import router

from bot.demo.offline.server import OfflineDiscord


@contextmanager
def capturing_requests(folder):
    """Each line is `{"method": ..., "path": ..., "body": ...}`, and each process has a file of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    dispatch, admit = router.dispatch, OfflineDiscord._only_from_here
    with (folder / f"requests-{os.getpid()}.jsonl").open("a", buffering=1, encoding="utf-8") as file:

        def note(method, path, body):
            print(json.dumps({"method": method, "path": path, "body": body}), file=file)

        def dispatch_and_note(backend, method, path, **request):
            note(method, path, request.get("json"))
            return dispatch(backend, method, path, **request)

        @web.middleware
        async def admit_and_note(discord, request, handler):
            if request.path.startswith("/api/v10/"):
                note(request.method, request.path, await _body_of(request))
            return await admit(discord, request, handler)

        with (
            patch.object(router, "dispatch", dispatch_and_note),
            patch.object(OfflineDiscord, "_only_from_here", admit_and_note),
        ):
            yield


async def _body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "null")
