"""Spares discord.py from building a `Message`, with every embed and button, for each tap."""

from typing import cast

import discord

from bot.views.frame import Json


def keep_tapped_messages_raw(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_without_message(event: Json) -> None:
        if "message" in event:
            event["data"]["raw_message"] = event.pop("message")
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_without_message


def tapped_message(interaction: discord.Interaction) -> Json:
    return cast(Json, cast(Json, interaction.data).get("raw_message", {}))
