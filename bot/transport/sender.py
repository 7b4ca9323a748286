"""Sends the bot's own interaction requests, each once, and learns what it can from the responses.

discord.py would sleep through a 429, a 5xx or an empty bucket, then send the same frame, by now an
old one, again. Calls made through the library are left alone, and behave as it documents.
"""

import asyncio
import io
import logging
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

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


class Delivery(NamedTuple):
    """Discord's response to a request that got through. The body is empty unless it was asked for."""

    body: Json
    budget: Budget | None = None


class Request(NamedTuple):
    """One request to make with an interaction's token."""

    method: str
    path: str
    """Under the address of Discord's API."""
    payload: Json | None = None
    attachment: Attachment | None = None
    want_body: bool = False
    """Every edit echoes the whole message, which is parsed only on demand."""
    is_answer: bool = False
    """Whether it is an interaction's first answer."""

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
            # Its text may hold the URL, and so the token.
            raise TemporaryFault(type(error).__name__) from None

    async def ask_the_time(self) -> bool:
        """Set the clock by a request that needs no token. False if no answer came in time."""
        sent_at = now()
        with suppress(aiohttp.ClientError, OSError):
            async with asyncio.timeout(ASK_TIME_WITHIN_S):
                response = await self._start(Request("GET", "/gateway"))
                await response.read()
                return self._set_clock(response, sent_at)
        return False

    def _start(self, request: Request) -> Awaitable[aiohttp.ClientResponse]:
        if session_is_closed(self._client):
            raise Undelivered("the bot has stopped")
        headers, body = _encode(request)
        return bare_request(self._client, request.method, request.path, headers, body, request.params)

    async def _send_once(self, request: Request, sent_at: float) -> Delivery:
        status = None
        try:
            response = await self._start(request)
            status = response.status
            if not response.content.is_eof():  # as a rule it came whole, and its connection is free already
                await response.read()
        finally:
            _round_trips(request.is_answer, status).observe(now() - sent_at)
        self._set_clock(response, sent_at)
        if not response.ok:
            raise await self._refusal(request, response)
        budget = None if request.is_answer else _budget(response.headers)
        if budget and request.method == "PATCH":
            _measure_edit_limit(budget, response.headers)
        return Delivery(await response.json() if request.want_body else {}, budget)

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


def _encode(request: Request) -> tuple[Json, bytes | aiohttp.FormData | None]:
    """Return a request's headers and body."""
    if request.payload is None:
        return _HEADERS, None
    if request.attachment is None:
        return _JSON_HEADERS, orjson.dumps(request.payload)
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", orjson.dumps(request.payload).decode())
    form.add_field("files[0]", io.BytesIO(request.attachment.content), filename=request.attachment.name)
    return _HEADERS, form


def _measure_edit_limit(budget: Budget, headers: Mapping[str, str]) -> None:
    """Set the limit's gauges. Only the first edit of a window shows how long that is."""
    if headers.get("X-RateLimit-Limit") == str(budget.remaining + 1):
        metrics.EDIT_LIMIT.set(budget.remaining + 1)
        metrics.EDIT_WINDOW.set(budget.reset_after)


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
