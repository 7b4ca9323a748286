"""One interaction: who made it, where, and on which button. `Reply` adds the ways to answer it."""

from typing import Protocol, cast

import discord

from bot.language import language_for
from bot.models.locations import Channel, Location
from bot.tasks import now
from bot.transport.interaction_requests import (
    PRIVATE,
    TOKEN_LIFE_S,
    Exchange,
    Progress,
)
from bot.views.frame import Json


class KnowsLanguages(Protocol):
    def shared_language(self, location_id: int, locale: discord.Locale) -> str: ...


class Invocation:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._exchange = interaction, Exchange.of(interaction)
        self.id = interaction.id
        self.channel_id = interaction.channel_id or 0
        self.location = Location.of(interaction.guild_id, self.channel_id)
        self.user_id = interaction.user.id
        self.user_name = interaction.user.display_name
        self.language = language_for(interaction.locale.value)
        """The person's own."""

    @property
    def locale(self) -> str:
        """The person's, such as `es-419`, whether or not the bot speaks its language."""
        return str(self._interaction.locale.value)

    @property
    def channel(self) -> Channel:
        return Channel(self.location, self.channel_id, self._shared_language)

    @property
    def deferred(self) -> bool:
        return self._exchange.progress not in (Progress.UNANSWERED, Progress.ANSWERED)

    @property
    def expires_at(self) -> float:
        return self._exchange.made_at + TOKEN_LIFE_S

    @property
    def expired(self) -> bool:
        return now() > self.expires_at

    @property
    def permissions(self) -> discord.Permissions:
        return self._interaction.permissions

    @property
    def is_moderator(self) -> bool:
        return self.location.is_server and (self.permissions.manage_messages or self.permissions.manage_guild)

    @property
    def forced_private(self) -> bool:
        """Whether every new message of this interaction is shown to its sender alone.

        Discord has many reasons to hide one, and few can be foreseen. The others show once it is posted.
        """
        is_guest = self.location.is_server and self._exchange.by_user_install
        is_foreseen = is_guest and not (self.permissions.use_external_apps or self.permissions.administrator)
        return is_foreseen or self.is_read_only_tap or self._exchange.was_hidden

    @property
    def is_read_only_tap(self) -> bool:
        """Whether this is a tap by someone who may not send messages here.

        Discord would show the answer to everyone, though it hides the answers to their commands.
        """
        if not (self.is_tap and self.location.is_server) or self.permissions.administrator:
            return False
        if isinstance(self._interaction.channel, discord.Thread):
            return not self.permissions.send_messages_in_threads
        return not self.permissions.send_messages

    @property
    def follow_ups_are_limited(self) -> bool:
        """Discord allows five through a user install alone. Only an export needs more."""
        return self._exchange.by_user_install

    @property
    def member(self) -> discord.Member | None:
        """None outside a server."""
        user = self._interaction.user
        return user if isinstance(user, discord.Member) else None

    @property
    def upload_limit(self) -> int:
        """In bytes."""
        return self._interaction.filesize_limit

    @property
    def custom_id(self) -> str:
        return str(cast(Json, self._interaction.data)["custom_id"])

    @property
    def is_tap(self) -> bool:
        return self._exchange.is_tap

    @property
    def choice(self) -> str | None:
        """What was picked, if the component is a select."""
        return next(iter(cast(Json, self._interaction.data).get("values", [])), None)

    @property
    def tapped_message_id(self) -> int:
        return int(self._exchange.tapped_message.get("id", 0))

    @property
    def message_is_private(self) -> bool:
        return bool(self._exchange.tapped_message.get("flags", 0) & PRIVATE)

    @property
    def button_is_showing(self) -> bool:
        """False if the message had moved on by the time that the tap reached Discord."""
        rows = self._exchange.tapped_message.get("components", [])
        return any(part.get("custom_id") == self.custom_id for row in rows for part in row["components"])

    def is_misclick(self) -> bool:
        """Whether the button had only just moved under the person's thumb."""
        exchange = self._exchange
        exchange.slides.note_tap(exchange.tapped_message)
        return exchange.slides.has_just_slid(
            exchange.tapped_message, self.custom_id, self.user_id, exchange.made_at
        )

    def language_of_message(self, *, private: bool) -> str:
        """A private message follows the person. A shared one follows the server, if there is one."""
        return self.language if private or self.forced_private else self._shared_language

    @property
    def _shared_language(self) -> str:
        client = cast(KnowsLanguages, self._interaction.client)
        locale = self._interaction.guild_locale or self._interaction.locale
        return client.shared_language(self.location.id, locale)
