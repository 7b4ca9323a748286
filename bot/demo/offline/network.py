"""What a request meets on its way: delay, faults and rate limits."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import orjson
from aiohttp import web

from bot.demo.offline.conditions import Buckets, Conditions, Fault, Limit, RequestKind
from bot.demo.offline.limits import Breach, breaches_in
from bot.tasks import now
from bot.views.frame import Json

EMPTY_MESSAGE, INVALID_FORM = 50006, 50035
_PROXIED = {"Via": "1.1 offline"}  # without it, discord.py takes a 429 for a ban


@dataclass(frozen=True, slots=True)
class Call:
    body: Json
    files: dict[str, bytes]
    sent_at: float


def respond(data: object, status: int = 200) -> web.Response:
    # discord.py parses the body only if the type has no charset after it.
    return web.Response(body=orjson.dumps(data), status=status, headers={"Content-Type": "application/json"})


def refuse(status: int, code: int = 0) -> web.Response:
    if code == INVALID_FORM:
        return _refuse_form([Breach("embeds.0", "Not a valid embed")])
    return respond({"message": "refused", "code": code}, status)


def _refuse_form(breaches: list[Breach]) -> web.Response:
    """The errors nest as the parts of the request do."""
    errors: Json = {}
    for at, reason in breaches:
        part = errors
        for key in at.split("."):
            part = part.setdefault(key, {})
        part.setdefault("_errors", []).append({"code": "INVALID", "message": reason})
    return respond({"message": "Invalid Form Body", "code": INVALID_FORM, "errors": errors}, 400)


class Network:
    def __init__(self, conditions: Conditions, seed: int) -> None:
        self.conditions = conditions
        self.counts: Counter[str] = Counter()
        self.buckets = Buckets()
        self.breaches: set[Breach] = set()
        """Kept for the tests, as the bot may well recover from the refusal."""
        self._rng = Random(seed)

    async def travel(self) -> None:
        if delay := self._rng.uniform(*self.conditions.delay):
            await asyncio.sleep(delay)

    async def carry(
        self,
        request: web.Request,
        kind: RequestKind,
        handle: Callable[[Call], web.Response],
        use_up: Callable[[], None] | None = None,
    ) -> web.Response:
        call, fault = await _read(request), self.conditions.take_fault(kind)
        self.counts[kind] += 1
        await self.travel()
        if fault.stall:
            await asyncio.sleep(fault.stall)
        if fault.drop == "before" or (fault.stall and not fault.outlives_sender and not request.transport):
            return _hang_up(request)
        if fault.uses_up and use_up:
            use_up()
        refusal = _refusal(fault) if fault.status else self.check_form(request, call.body)
        response = handle(call) if refusal is None else refusal
        if response.status >= 400:
            self.counts[f"status {response.status}"] += 1
        await self.travel()
        return _hang_up(request) if fault.drop else response

    def check_form(self, request: web.Request, body: object) -> web.Response | None:
        breaches = breaches_in(request.method, request.path, body) if self.conditions.checks_forms else []
        self.breaches.update(breaches)
        return _refuse_form(breaches) if breaches else None

    def refuse_empty_message(self) -> web.Response:
        self.breaches.add(Breach("content", "The message is empty."))
        return refuse(400, EMPTY_MESSAGE)

    def check_hidden_limit(self, key: object, limit: Limit | None, scope: str) -> web.Response | None:
        if limit is None:
            return None
        left, wait = self.buckets.spend(key, limit)
        return _too_many(wait, scope) if left < 0 else None

    def within_limit(self, key: object, limit: Limit, handle: Callable[[], web.Response]) -> web.Response:
        left, wait = self.buckets.spend(key, limit)
        if left < 0:
            response = _too_many(wait, "user")
        else:
            response = refuse(502) if self._rng.random() < self.conditions.error_rate else handle()
        response.headers["X-RateLimit-Limit"] = str(limit.requests)
        response.headers["X-RateLimit-Remaining"] = str(max(left, 0))
        response.headers["X-RateLimit-Reset-After"] = f"{wait + 0.001:.3f}"
        return response


def _refusal(fault: Fault) -> web.Response:
    return (
        _too_many(fault.retry_after, fault.scope) if fault.status == 429 else refuse(fault.status, fault.code)
    )


def _too_many(wait: float, scope: str) -> web.Response:
    if scope == "edge":
        headers = {"Retry-After": str(math.ceil(wait))}
        return web.Response(status=429, text="<h1>Blocked</h1>", content_type="text/html", headers=headers)
    response = respond(
        {"message": "rate limited", "retry_after": wait + 0.001, "global": scope == "global"}, 429
    )
    response.headers.update(_PROXIED | {"X-RateLimit-Scope": scope})
    return response


def _hang_up(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()


async def _read(request: web.Request) -> Call:
    sent_at = now()
    if request.content_type != "multipart/form-data":
        return Call(orjson.loads(await request.read() or b"{}"), {}, sent_at)
    form = await request.post()
    files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
    return Call(orjson.loads(str(form["payload_json"])), files, sent_at)
