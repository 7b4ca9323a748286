"""The REST routes that the bot uses, and the one that the usual design would."""

import json
from functools import partial

from aiohttp import web

from bot.demo.offline import payloads
from bot.demo.offline.limits import is_empty
from bot.demo.offline.network import INVALID_FORM, Call, Network, refuse, respond
from bot.demo.offline.world import Interaction, Message, World
from bot.tasks import now
from bot.views.frame import Json

ANSWER_WITHIN_S = 3
TOKEN_LIFE_S = 15 * 60
NEW_MESSAGE, THINKING, ACKNOWLEDGE, UPDATE, CHOICES = 4, 5, 6, 7, 8
MAX_FOLLOW_UPS = 5
"""For an interaction that rests on a user install alone."""


class Rest:
    def __init__(self, world: World, network: Network) -> None:
        self._world, self._network = world, network

    def routes(self) -> list[web.RouteDef]:
        api = "/api/v10"
        return [
            web.post(api + "/interactions/{id}/{token}/callback", self._answer),
            web.post(api + "/webhooks/{id}/{token}", self._follow_up),
            web.route("*", api + "/webhooks/{id}/{token}/messages/{message}", self._message_by_token),
            web.get(api + "/gateway", self._gateway_address),
            web.get("/attachments/{id}", self._download),
            web.patch(api + "/channels/{channel}/messages/{message}", self._edit_in_channel),
        ]

    async def _download(self, request: web.Request) -> web.Response:
        self._network.counts["downloads"] += 1
        upload = self._world.uploads.get(int(request.match_info["id"]))
        return web.Response(body=upload.content) if upload else refuse(404)

    async def _gateway_address(self, request: web.Request) -> web.Response:
        return respond({"url": f"ws://{request.host}/gateway"})

    async def _answer(self, request: web.Request) -> web.Response:
        interaction = self._world.interactions.get(request.match_info["token"])
        use_up = interaction.answered.set if interaction else None
        return await self._network.carry(
            request, "answer", partial(self._take_answer, interaction, request), use_up
        )

    def _take_answer(self, interaction: Interaction | None, request: web.Request, call: Call) -> web.Response:
        if interaction and interaction.answered.is_set():
            return refuse(400, 40060)
        if interaction is None or now() - interaction.sent_at > ANSWER_WITHIN_S:
            return refuse(404, 10062)
        kind, data = call.body["type"], call.body.get("data", {})
        if interaction.is_autocomplete != (kind == CHOICES):
            return refuse(400, INVALID_FORM)
        if kind == CHOICES:
            return self._take_choices(interaction, request, data["choices"])
        message = interaction.source
        if kind in (NEW_MESSAGE, THINKING) or message is None:
            message = self._new_message(interaction, data)
        if kind != ACKNOWLEDGE and (refusal := self._write(message, data, call)) is not None:
            return refusal
        if kind == THINKING:
            message.thinking = True
        interaction.answer_type, interaction.message = kind, message
        interaction.handled_in = call.sent_at - interaction.sent_at
        interaction.answered.set()
        if "with_response" not in request.query:
            return web.Response(status=204)
        resource = {"type": kind} | ({} if kind == ACKNOWLEDGE else {"message": payloads.message(message)})
        summary = {"id": str(interaction.id), "type": 2, "response_message_id": str(message.id)}
        summary |= {"response_message_ephemeral": message.private}
        return respond({"interaction": summary, "resource": resource})

    def _new_message(self, interaction: Interaction, body: Json) -> Message:
        private = bool(body.get("flags", 0) & 64) or interaction.forced_private
        return Message(self._world.new_id(), interaction, private)

    def _take_choices(
        self, interaction: Interaction, request: web.Request, choices: list[Json]
    ) -> web.Response:
        interaction.answer_type, interaction.choices = CHOICES, choices
        interaction.answered.set()
        if "with_response" not in request.query:
            return web.Response(status=204)
        return respond({"interaction": {"id": str(interaction.id), "type": 4}})

    def _owner_of(self, token: str) -> Interaction | None:
        interaction = self._world.interactions.get(token)
        if interaction and interaction.answered.is_set() and now() - interaction.sent_at <= TOKEN_LIFE_S:
            return interaction
        return None

    async def _follow_up(self, request: web.Request) -> web.Response:
        def handle(call: Call) -> web.Response:
            if not (interaction := self._owner_of(request.match_info["token"])):
                return refuse(401, 50027)
            if interaction.message and interaction.message.thinking:
                return self._edit(interaction.message, call)
            if interaction.by_user_install and len(interaction.follow_ups) >= MAX_FOLLOW_UPS:
                return refuse(400, 40094)
            message = self._new_message(interaction, call.body)
            response = self._edit(message, call)
            if response.status == 200:
                interaction.follow_ups.append(message)
            return response

        return await self._network.carry(request, "follow-up", handle)

    async def _message_by_token(self, request: web.Request) -> web.Response:
        network, token = self._network, request.match_info["token"]

        def handle(call: Call) -> web.Response:
            if not (interaction := self._owner_of(token)):
                return refuse(401, 50027)
            own = {"@original": interaction.message} | {
                str(later.id): later for later in interaction.follow_ups
            }
            message = own.get(request.match_info["message"])
            if message is None or message.deleted:
                return refuse(404, 10008)
            if request.method == "GET":
                return respond(payloads.message(message))
            if request.method == "DELETE":
                self._world.delete(message, call.sent_at)
                return web.Response(status=204)
            hidden = network.check_hidden_limit(
                ("hidden", interaction.channel), network.conditions.hidden_limit, "shared"
            )
            if hidden is not None:
                return hidden
            return network.within_limit(
                token, network.conditions.token_limit, partial(self._edit, message, call)
            )

        return await network.carry(request, "edit", handle)

    async def _edit_in_channel(self, request: web.Request) -> web.Response:
        network, message = self._network, self._world.messages.get(int(request.match_info["message"]))
        network.counts["bot-token requests"] += 1

        def handle(call: Call) -> web.Response:
            overall = network.check_hidden_limit("global", network.conditions.global_limit, "global")
            if overall is not None:
                return overall
            if message is None or message.private:
                return refuse(404, 10008)
            channel = message.origin.channel
            return network.within_limit(
                channel, network.conditions.channel_limit, partial(self._edit, message, call)
            )

        return await network.carry(request, "edit", handle)

    def _edit(self, message: Message, call: Call) -> web.Response:
        refusal = self._write(message, call.body, call)
        return respond(payloads.message(message)) if refusal is None else refusal

    def _write(self, message: Message, body: Json, call: Call) -> web.Response | None:
        """Changes the message, or returns the refusal."""
        if message.deleted:
            return refuse(404, 10008)
        if (word := self._network.conditions.blocked_word) and word in json.dumps(body):
            return refuse(400, 200000)
        if any(len(file) > self._network.conditions.upload_limit for file in call.files.values()):
            return refuse(413, 40005)
        is_deferral = call.body.get("type") == THINKING
        if not is_deferral and is_empty(message.body | body, message.files | call.files):
            return self._network.refuse_empty_message()
        message.thinking = False
        self._world.change(message, body, call.files, call.sent_at)
        return None
