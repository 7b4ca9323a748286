"""One interaction: who made it, where, and on which button. `Reply` adds the ways to answer it."""

from typing import Protocol, cast

import discord

from bot.language import language_for
from bot.models.locations import Channel
from bot.tasks import now
from bot.transport.interaction_requests import PRIVATE, TOKEN_LIFE_S, InteractionRequests, Progress
from bot.views.frame import Json


class KnowsLanguages(Protocol):
    """What an invocation needs of the client: the language of messages that everyone sees."""

    def shared_language(self, location_id: int, locale: discord.Locale) -> str: ...


class Invocation:
    """The facts of one command or tap."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        requests = InteractionRequests.of(interaction)
        self._requests = requests
        self.id = requests.id
        self.channel_id = requests.origin.channel_id
        self.location = requests.origin.location
        self.user_id = requests.origin.user_id
        self.user_name = requests.origin.user_name
        self.locale = requests.origin.locale
        """The person's locale, such as `es-419`, whether or not the bot speaks its language."""
        self.language = language_for(self.locale)
        """The person's own language."""
        self.is_tap = requests.is_tap
        """Whether it comes from a button or a select, and not from a command."""
        self.custom_id = requests.custom_id
        """The id of the button or select that was tapped."""
        self.tapped_message_id = requests.tapped_message_id
        """The id of the message that was tapped, or 0 for a command."""

    @property
    def channel(self) -> Channel:
        """The channel that it came from, with the language of its public messages."""
        return Channel(self.location, self.channel_id, self._shared_language)

    @property
    def deferred(self) -> bool:
        """Whether it has been acknowledged or shows "thinking", with the real answer still to come."""
        return self._requests.progress not in (Progress.UNANSWERED, Progress.ANSWERED)

    @property
    def made_at(self) -> float:
        """When the person sent it, on the monotonic clock."""
        return self._requests.made_at

    @property
    def expires_at(self) -> float:
        """When its token stops working, on the loop's clock."""
        return self._requests.made_at + TOKEN_LIFE_S

    @property
    def expired(self) -> bool:
        """Whether its token has stopped working."""
        return now() > self.expires_at

    @property
    def permissions(self) -> discord.Permissions:
        """What the person may do in this channel."""
        return self._interaction.permissions

    @property
    def is_moderator(self) -> bool:
        """Whether the person may manage this channel's messages, or the server."""
        return self.location.is_server and (self.permissions.manage_messages or self.permissions.manage_guild)

    @property
    def forced_private(self) -> bool:
        """Whether every new message of this interaction is shown to its sender alone.

        Discord has many reasons to hide one, and few can be foreseen. The others show once it is posted.
        """
        is_guest = self.location.is_server and self._requests.by_user_install
        is_foreseen = is_guest and not (self.permissions.use_external_apps or self.permissions.administrator)
        return is_foreseen or self.is_read_only_tap or self._requests.was_hidden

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
        """Whether Discord allows only five follow-ups, as it does through a user install."""
        return self._requests.by_user_install

    @property
    def member(self) -> discord.Member | None:
        """The person as a member of the server, or None outside one."""
        user = self._interaction.user
        return user if isinstance(user, discord.Member) else None

    @property
    def upload_limit(self) -> int:
        """The size of the largest file that an answer may have, in bytes."""
        return self._interaction.filesize_limit

    @property
    def choice(self) -> str | None:
        """What was picked, if the component is a select."""
        return next(iter(cast(Json, self._interaction.data).get("values", [])), None)

    @property
    def message_is_private(self) -> bool:
        """Whether only this person can see the message that was tapped."""
        return bool(self._requests.tapped_message.get("flags", 0) & PRIVATE)

    @property
    def button_is_showing(self) -> bool:
        """Whether the message still had the tapped button when the tap reached Discord."""
        rows = self._requests.tapped_message.get("components", [])
        return any(part.get("custom_id") == self.custom_id for row in rows for part in row["components"])

    def is_misclick(self) -> bool:
        """Return whether the button had only just appeared or moved under the person's thumb."""
        requests = self._requests
        return requests.misclicks.check_tap(
            requests.tapped_message, self.custom_id, self.user_id, requests.made_at
        )

    def language_of_message(self, *, private: bool) -> str:
        """Choose a message's language: the person's if it is private, and otherwise the server's, if any."""
        return self.language if private or self.forced_private else self._shared_language

    @property
    def _shared_language(self) -> str:
        client = cast(KnowsLanguages, self._interaction.client)
        locale = self._interaction.guild_locale or self._interaction.locale
        return client.shared_language(self.location.id, locale)
