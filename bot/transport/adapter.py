"""Makes discord.py try each interaction request once and report the rate-limit headers.

Left alone, the library sleeps through a 429, a 5xx or an empty bucket, then sends the same frame,
by now an old one, again. It offers no setting for that, but does look its adapter up per task.
"""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot import metrics
from bot.tasks import now
from bot.transport.faults import Budget, Glitch, RateLimited, classify
from bot.views.frame import Attachment, Json

UNSTATED_RETRY_AFTER_S = 5.0


@dataclass(frozen=True, slots=True)
class Delivery:
    body: Json
    budget: Budget | None = None


class SingleAttemptAdapter(AsyncWebhookAdapter):
    async def request(self, route: Route, session: aiohttp.ClientSession, **options: Any) -> Delivery:
        params, sent_at, status = options.get("params"), now(), "none"
        try:
            async with session.request(route.method, route.url, params=params, **_body(options)) as response:
                status = str(response.status)
                return await _delivery(response, want_body=bool(params))
        finally:
            kind = "edit" if route.method == "PATCH" else "answer"
            metrics.REQUESTS.labels(kind, status).observe(now() - sent_at)


def use_single_attempts() -> None:
    """Applies to the current task and to all that it starts."""
    async_context.set(SingleAttemptAdapter())  # type: ignore[no-untyped-call]


async def send(
    interaction: discord.Interaction,
    route: Route,
    payload: Json,
    attachment: Attachment | None = None,
    want_body: bool = False,
) -> Delivery:
    """Raises one of the errors in `faults`."""
    options: Json = {"payload": payload, "params": {"with_response": "1"} if want_body else None}
    if attachment:
        file = discord.File(io.BytesIO(attachment.content), attachment.name)
        options["files"] = [file]
        options["multipart"] = [
            {"name": "payload_json", "value": orjson.dumps(options.pop("payload")).decode()},
            {"name": "files[0]", "value": file.fp, "filename": file.filename},
        ]
    try:
        answer = await async_context.get().request(route, interaction._session, **options)
    except discord.HTTPException as error:
        fault = classify(error.status, error.code)
        fault.budget = _budget(error.response.headers)
        raise fault from None
    except (aiohttp.ClientError, OSError) as error:
        raise Glitch(type(error).__name__) from None  # its text may hold the URL, and so the token
    return answer if isinstance(answer, Delivery) else Delivery(answer or {})  # other adapters give the body


def _body(options: Json) -> Json:
    if "multipart" not in options:
        return {"data": orjson.dumps(options["payload"]), "headers": {"Content-Type": "application/json"}}
    form = aiohttp.FormData(quote_fields=False)
    for part in options["multipart"]:
        form.add_field(**part)
    return {"data": form}


async def _delivery(response: aiohttp.ClientResponse, want_body: bool) -> Delivery:
    if response.status == 429:
        refusal = _rate_limited(response, await json_or_text(response))
        metrics.RATE_LIMITS.labels(refusal.scope).observe(refusal.retry_after)
        raise refusal
    if not response.ok:
        raise discord.HTTPException(response, await json_or_text(response))
    await response.read()
    budget = _budget(response.headers)
    is_first_in_window = budget and response.headers.get("X-RateLimit-Limit") == str(budget.remaining + 1)
    if budget and is_first_in_window and response.method == "PATCH":
        metrics.EDIT_LIMIT.set(budget.remaining + 1)
        metrics.EDIT_WINDOW.set(budget.reset_after)
    # Every edit echoes the whole message; it is parsed only if the caller asked for it.
    return Delivery(await response.json() if want_body else {}, budget)


def _budget(headers: Mapping[str, str]) -> Budget | None:
    remaining = headers.get("X-RateLimit-Remaining")
    reset_after = headers.get("X-RateLimit-Reset-After")
    return Budget(int(remaining), float(reset_after)) if remaining and reset_after else None


def _rate_limited(response: aiohttp.ClientResponse, body: Json | str) -> RateLimited:
    details = body if isinstance(body, dict) else {}  # a block at Discord's edge answers in HTML
    retry_after = details.get("retry_after") or response.headers.get("Retry-After", UNSTATED_RETRY_AFTER_S)
    scope = response.headers.get("X-RateLimit-Scope", "global" if details.get("global") else "user")
    return RateLimited(float(retry_after), scope)
