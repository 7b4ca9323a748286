"""What exists in the offline Discord."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from discord import Permissions

from bot.models.times import DISCORD_EPOCH_MS
from bot.tasks import now
from bot.views.frame import Json

BOT_TOKEN = "offline.bot.token"
APPLICATION_ID = 10**18
BOT_ROLE_ID = APPLICATION_ID + 1
SERVER_INSTALL, USER_INSTALL = 0, 1


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    permissions: int = 0
    roles: tuple[int, ...] = ()
    may_send: bool = True
    """Whether they have Send Messages, besides their `permissions`."""


class ChannelKind(Enum):
    IN_SERVER = auto()
    BOT_DM = auto()
    DM = auto()
    GROUP_DM = auto()


@dataclass(frozen=True, slots=True)
class Channel:
    id: int
    guild_id: int = 0
    """Zero for a private chat, which puts it on shard 0."""
    kind: ChannelKind = ChannelKind.IN_SERVER

    @property
    def context(self) -> int:
        """Discord's number for the places in which a command may be used."""
        return {ChannelKind.IN_SERVER: 0, ChannelKind.BOT_DM: 1}.get(self.kind, 2)


@dataclass(frozen=True, slots=True)
class Role:
    id: int
    name: str
    permissions: int = 0
    position: int = 1


BOT_PERSON = Person(APPLICATION_ID, "Treasure Race", roles=(BOT_ROLE_ID,))


@dataclass(slots=True)
class Server:
    """It starts as the default invite leaves it, with no permission for the bot."""

    bot_role: Role = Role(BOT_ROLE_ID, BOT_PERSON.name, position=5)
    roles: dict[int, Role] = field(default_factory=dict)
    denied_to_bot: dict[int, int] = field(default_factory=dict)
    """The permissions that each channel takes from the bot."""
    holders: set[tuple[int, int]] = field(default_factory=set)
    """The role and the person, for each role that the bot has given."""
    departed: set[int] = field(default_factory=set)
    locale: str = "en-US"


@dataclass(frozen=True, slots=True)
class Posting:
    """The origin of a message that answers no interaction."""

    channel: Channel
    person: Person = BOT_PERSON


@dataclass(frozen=True, slots=True)
class Upload:
    id: int
    name: str
    content: bytes
    url: str


OptionValue = str | int | float | bool | Person | Channel | Role | Upload


@dataclass(eq=False, slots=True)
class Message:
    id: int
    origin: "Interaction | Posting"
    private: bool
    body: Json = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    deleted: bool = False
    thinking: bool = False
    dismissed: bool = False
    """By the person whose private message it is. The bot is not told."""

    def is_visible_to(self, person: Person) -> bool:
        return not self.private or self.origin.person.id == person.id


@dataclass(eq=False, slots=True)
class Interaction:
    id: int
    person: Person
    channel: Channel
    label: str
    """The command's name, or the component's id."""
    source: Message | None
    sent_at: float
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    answer_type: int | None = None
    handled_in: float | None = None
    """From reaching the bot to its answer leaving, without the network's delay."""
    message: Message | None = None
    """The message that its token may edit."""
    follow_ups: list[Message] = field(default_factory=list)
    is_autocomplete: bool = False
    choices: list[Json] = field(default_factory=list)
    """What the bot offered, if this is an autocomplete."""
    by_user_install: bool = False
    """Whether the app is there only because a person has installed it."""
    is_held_back: bool = False

    @property
    def forced_private(self) -> bool:
        is_guest = self.by_user_install and self.channel.kind is ChannelKind.IN_SERVER
        return self.is_held_back or (is_guest and not Permissions(self.person.permissions).use_external_apps)

    @property
    def token(self) -> str:
        return f"interaction-token-{self.id}"


class World:
    def __init__(self, channels: list[Channel]) -> None:
        self.channels = channels
        """Those of the servers that the bot is a member of."""
        self.servers_without_app: set[int] = set()
        """Where the commands come from people's own installs, as they do in private chats."""
        self.held_back: set[int] = set()
        """The people who may not post just now, as in slowmode. No interaction says so."""
        self.servers: defaultdict[int, Server] = defaultdict(Server)
        self.locales: defaultdict[int, str] = defaultdict(lambda: "en-US")
        """The language of each person's client."""
        self.commands: dict[str, Json] = {}
        self.messages: dict[int, Message] = {}
        self.uploads: dict[int, Upload] = {}
        self.interactions: dict[str, Interaction] = {}
        """By token."""
        self.watchers: list[Callable[[Message, float], None]] = []
        """Told of each change to a message, with the time at which the bot sent it."""
        self.role_watchers: list[Callable[[], None]] = []
        """Told whenever the bot gives or takes a role."""
        self.clock_shift = 0.0
        """Seconds by which to move Discord's clock, as drift or a sleeping host would seem to."""
        self._last_id = 0

    @cached_property
    def _epoch(self) -> float:
        return time.time() - now()

    def time(self) -> float:
        """Discord's time of day. It follows the event loop's clock, which may be virtual."""
        return self._epoch + self.clock_shift + now()

    def needs_user_install(self, channel: Channel) -> bool:
        is_between_people = channel.kind in (ChannelKind.DM, ChannelKind.GROUP_DM)
        return is_between_people or channel.guild_id in self.servers_without_app

    def commands_in(self, channel: Channel) -> dict[str, Json]:
        """Those that a client would offer there."""
        install = USER_INSTALL if self.needs_user_install(channel) else SERVER_INSTALL
        return {
            name: command
            for name, command in self.commands.items()
            if channel.context in (command.get("contexts") or [channel.context])
            and install in (command.get("integration_types") or [SERVER_INSTALL])
        }

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, (int(self.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def change(self, message: Message, body: Json, files: dict[str, bytes], sent_at: float) -> None:
        message.body = message.body | body
        if "attachments" in body:  # an edit keeps only those that it lists
            kept = {one.get("filename") for one in body["attachments"]}
            message.files = {name: file for name, file in message.files.items() if name in kept}
        message.files |= files
        self.messages[message.id] = message
        for watcher in self.watchers:
            watcher(message, sent_at)

    def delete(self, message: Message, sent_at: float) -> None:
        message.deleted = True
        self.change(message, {}, {}, sent_at)
