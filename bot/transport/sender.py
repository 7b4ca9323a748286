"""Sends the bot's own interaction requests, each once, and learns what it can from the responses.

discord.py would sleep through a 429, a 5xx or an empty bucket, then send the same frame, by now an
old one, again. Calls made through the library are left alone, and behave as it documents.
"""

import asyncio
import io
import logging
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, suppress
from functools import cache
from typing import Any, NamedTuple

import aiohttp
import discord
import orjson
from prometheus_client import Histogram

from bot import metrics
from bot.tasks import now
from bot.transport.clock import DiscordClock
from bot.transport.faults import BotRateLimited, Budget, RateLimited, TemporaryFault, Undelivered, classify
from bot.transport.library import bare_request, session_is_closed
from bot.transport.misclicks import MisclickGuard
from bot.transport.pacing import AddressPace
from bot.views.frame import Attachment, Json

log = logging.getLogger(__name__)

USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"
UNSTATED_RETRY_AFTER_S = 5.0
ASK_TIME_WITHIN_S = 1.0
_HEADERS = {"User-Agent": USER_AGENT}
_JSON_HEADERS = _HEADERS | {"Content-Type": "application/json"}
_WHOLE_BOT_SCOPES = ("global", "edge")
_NO_TIMEOUT = aiohttp.ClientTimeout()
"""Every caller has a deadline of its own, and the session's would cost each request a second timer."""


class Delivery(NamedTuple):
    """Discord's response to a request that got through. The body is empty unless it was asked for."""

    body: Json
    budget: Budget | None = None


class Route(NamedTuple):
    """An HTTP method, and a path under Discord's API."""

    method: str
    path: str


class Request(NamedTuple):
    """One request to make with an interaction's token."""

    route: Route
    payload: Json | None = None
    attachment: Attachment | None = None
    want_body: bool = False
    """Every edit echoes the whole message, which is parsed only on demand."""

    @property
    def is_answer(self) -> bool:
        """Whether it is an interaction's first answer."""
        return self.route.path.endswith("/callback")

    @property
    def params(self) -> Json | None:
        """The query string. Discord describes a first answer's message only if asked to."""
        return {"with_response": "1"} if self.want_body and self.is_answer else None


class Sender:
    """Sends requests, and holds what they share: Discord's clock, the bot's limits and the misclick guard."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.clock = DiscordClock()
        self.pace = AddressPace()
        self.misclicks = MisclickGuard()

    async def send(self, request: Request) -> Delivery:
        """Try a request once. Raises one of the errors in `faults`."""
        opens_at = self.pace.answers_open_at if request.is_answer else self.pace.edits_open_at
        time = now()
        if opens_at > time:
            raise BotRateLimited(opens_at - time, "global")
        try:
            return await self._send_once(request, time)
        except discord.HTTPException as error:
            raise _fault_in(error) from None  # held in a variable, it would make a cycle with its traceback
        except (aiohttp.ClientError, OSError) as error:
            raise TemporaryFault(
                type(error).__name__
            ) from None  # its text may hold the URL, and so the token

    async def ask_the_time(self) -> bool:
        """Set the clock by a request that needs no token. False if no answer came in time."""
        sent_at = now()
        with suppress(aiohttp.ClientError, OSError):
            async with (
                asyncio.timeout(ASK_TIME_WITHIN_S),
                self._open(Route("GET", "/gateway"), headers=_HEADERS) as response,
            ):
                await response.read()
                return self._set_clock(response, sent_at)
        return False

    def _open(self, route: Route, **options: Any) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        if session_is_closed(self._client):
            raise Undelivered("the bot has stopped")
        return bare_request(self._client, route.method, route.path, timeout=_NO_TIMEOUT, **options)

    async def _send_once(self, request: Request, sent_at: float) -> Delivery:
        status = None
        try:
            async with self._open(request.route, params=request.params, **_body(request)) as response:
                status = response.status
                self._set_clock(response, sent_at)
                if not response.ok:
                    raise await self._refusal(request, response)
                return await _delivery(request, response)
        finally:
            _round_trips(request.is_answer, status).observe(now() - sent_at)

    def _set_clock(self, response: aiohttp.ClientResponse, sent_at: float) -> bool:
        if date := response.headers.get("Date"):
            self.clock.read_date(date, sent_at)
        return bool(date)

    async def _refusal(self, request: Request, response: aiohttp.ClientResponse) -> Exception:
        is_json = response.content_type == "application/json"
        body = await (response.json() if is_json else response.text(errors="replace"))
        was_open = self.pace.edits_open_at <= now()
        refusal: Exception
        if response.status == 429:
            refusal = _rate_limited(response, body)
            metrics.RATE_LIMITS.labels(refusal.scope).observe(refusal.retry_after)
            if isinstance(refusal, BotRateLimited):
                self.pace.pause(now() + refusal.retry_after, answers_too=request.is_answer)
        else:
            refusal = discord.HTTPException(response, body)
        if response.status in (401, 403, 429) and response.headers.get("X-RateLimit-Scope") != "shared":
            self.pace.count_invalid(now())
        pause = self.pace.edits_open_at - now()
        if was_open and pause > 0:
            cause = refusal if isinstance(refusal, BotRateLimited) else "too many invalid requests"
            log.warning("Holding back all edits for %.1f s: %s", pause, cause)
        return refusal


@cache
def _round_trips(is_answer: bool, status: int | None) -> Histogram:
    return metrics.REQUESTS.labels("answer" if is_answer else "edit", status or "none")


def _body(request: Request) -> Json:
    if request.payload is None:
        return {"headers": _HEADERS}
    if request.attachment is None:
        return {"headers": _JSON_HEADERS, "data": orjson.dumps(request.payload)}
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", orjson.dumps(request.payload).decode())
    form.add_field("files[0]", io.BytesIO(request.attachment.content), filename=request.attachment.name)
    return {"headers": _HEADERS, "data": form}


async def _delivery(request: Request, response: aiohttp.ClientResponse) -> Delivery:
    await response.read()
    budget = _budget(response.headers)
    is_first_in_window = budget and response.headers.get("X-RateLimit-Limit") == str(budget.remaining + 1)
    if budget and is_first_in_window and response.method == "PATCH":
        metrics.EDIT_LIMIT.set(budget.remaining + 1)
        metrics.EDIT_WINDOW.set(budget.reset_after)
    return Delivery(await response.json() if request.want_body else {}, budget)


def _fault_in(error: discord.HTTPException) -> Undelivered:
    fault = classify(error.status, error.code, error.text)  # the text spells out Discord's `errors`
    fault.budget = _budget(error.response.headers)
    return fault


def _budget(headers: Mapping[str, str]) -> Budget | None:
    remaining = headers.get("X-RateLimit-Remaining")
    reset_after = headers.get("X-RateLimit-Reset-After")
    return Budget(int(remaining), float(reset_after)) if remaining and reset_after else None


def _rate_limited(response: aiohttp.ClientResponse, body: Json | str) -> RateLimited:
    details = body if isinstance(body, dict) else {}
    retry_after = details.get("retry_after") or response.headers.get("Retry-After", UNSTATED_RETRY_AFTER_S)
    if "retry_after" not in details:  # a block at Discord's edge answers in HTML, or with a bare message
        scope = "edge"
    else:
        scope = "global" if details.get("global") else response.headers.get("X-RateLimit-Scope", "user")
    kind = BotRateLimited if scope in _WHOLE_BOT_SCOPES else RateLimited
    return kind(float(retry_after), scope)
