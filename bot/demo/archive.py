"""Keeps what Discord would remember from one run of the demo to the next: messages, and who holds a role."""

import json
import logging
from base64 import b64decode, b64encode
from pathlib import Path

from bot.demo.offline.world import Channel, ChannelKind, Interaction, Message, Posting, World
from bot.demo.people import is_simulated, person_numbered
from bot.views.frame import Json

log = logging.getLogger(__name__)

MESSAGES_KEPT = 500
_ROLES = "roles.json"


class Archive:
    """Each change is written at once, so that a demo that is killed loses nothing."""

    def __init__(self, folder: Path, world: World, guild_id: int) -> None:
        self._folder, self._world, self._holders = folder, world, world.servers[guild_id].holders

    def open(self) -> None:
        """Puts back what was kept, and keeps whatever happens from now on."""
        self._folder.mkdir(exist_ok=True)
        oldest_first = sorted(self._folder.glob("[0-9]*.json"), key=lambda path: (len(path.name), path))
        for path in oldest_first[:-MESSAGES_KEPT]:
            path.unlink()
        for path in *oldest_first[-MESSAGES_KEPT:], *self._folder.glob(_ROLES):
            try:
                self._restore(path.name, json.loads(path.read_bytes()))
            except (ValueError, LookupError, TypeError) as error:
                log.warning("Skipped %s, which is damaged: %r", path, error)
        self._world.watchers.append(self._keep_message)
        self._world.role_watchers.append(lambda: self._write(_ROLES, {"holders": sorted(self._holders)}))

    def _restore(self, name: str, kept: Json) -> None:
        if name == _ROLES:
            self._holders.update((role_id, user_id) for role_id, user_id in kept["holders"])
        else:
            files = {file: b64decode(content) for file, content in kept["files"].items()}
            self._world.change(Message(kept["id"], _origin(kept), kept["private"]), kept["body"], files, 0)

    def _keep_message(self, message: Message, _sent_at: float) -> None:
        origin, name = message.origin, f"{message.id}.json"
        if message.private and is_simulated(origin.person.id):
            return
        if message.deleted or message.dismissed:
            (self._folder / name).unlink(missing_ok=True)
            return
        kept = {
            "id": message.id,
            "private": message.private,
            "body": message.body,
            "files": {file: b64encode(content).decode() for file, content in message.files.items()},
            "channel": [origin.channel.id, origin.channel.guild_id, origin.channel.kind.name],
            "person": origin.person.id,
            "label": origin.label if isinstance(origin, Interaction) else None,
        }
        self._write(name, kept)

    def _write(self, name: str, kept: Json) -> None:
        draft = self._folder / "draft"
        try:
            draft.write_text(json.dumps(kept))
            draft.replace(self._folder / name)
        except OSError as error:  # or the bot would take it for Discord's failure
            log.warning("The channel's history could not be saved: %s", error)


def _origin(kept: Json) -> Interaction | Posting:
    """Its token is not kept, as the bot that held it is gone."""
    channel_id, guild_id, kind = kept["channel"]
    channel = Channel(channel_id, guild_id, ChannelKind[kind])
    if kept["label"] is None:
        return Posting(channel)
    return Interaction(0, person_numbered(kept["person"]), channel, kept["label"], None, 0)
