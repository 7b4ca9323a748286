"""simcord has no network: it takes the place of discord.py's webhook adapter, so requests go there."""

import io
import json

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.transport.sender import Delivery, Sender


class SimulatedSender(Sender):
    async def ask_the_time(self):
        return True  # there are no headers, so the clock goes by ids alone

    async def _send_once(self, request, _sent_at):
        options = {"payload": request.payload}
        if request.attachment:
            file = discord.File(io.BytesIO(request.attachment.content), request.attachment.name)
            parts = [
                {"name": "payload_json", "value": json.dumps(request.payload)},
                {"name": "files[0]", "value": file.fp, "filename": file.filename},
            ]
            options = {"files": [file], "multipart": parts}
        body = await async_context.get().request(
            Route(request.method, request.path), None, params=request.params, **options
        )
        return Delivery(body or {})
