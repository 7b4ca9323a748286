"""The world in Discord's JSON, as far as discord.py needs it."""

from discord import Permissions

from bot.demo.offline.world import (
    APPLICATION_ID,
    BOT_PERSON,
    BOT_ROLE_ID,
    SERVER_INSTALL,
    USER_INSTALL,
    Channel,
    ChannelKind,
    Interaction,
    Message,
    OptionValue,
    Person,
    Role,
    Server,
    Upload,
    World,
)
from bot.views.frame import Json

_LONG_AGO = "2020-01-01T00:00:00+00:00"
_OBFUSCATED = 1 << 17


def user(person: Person) -> Json:
    names = {"username": f"user{person.id}", "global_name": person.name, "discriminator": "0"}
    return {"id": str(person.id), "avatar": None, **names}


BOT = user(BOT_PERSON) | {"username": "Treasure Race", "bot": True}
APPLICATION = {
    **dict.fromkeys(["description", "verify_key"], ""),
    "id": str(APPLICATION_ID),
    "name": "Treasure Race",
    "icon": None,
    "flags": 0,
    "owner": BOT,
    "bot_public": False,
    "bot_require_code_grant": False,
}


def member(person: Person) -> Json:
    permissions = Permissions(person.permissions)
    permissions.send_messages = person.may_send
    standing = {"joined_at": _LONG_AGO, "flags": 0, "permissions": str(permissions.value)}
    return {"user": user(person), "roles": [str(role_id) for role_id in person.roles], **standing}


def application(user_installs: bool) -> Json:
    both: Json = {"integration_types_config": {str(SERVER_INSTALL): {}, str(USER_INSTALL): {}}}
    return APPLICATION | both if user_installs else APPLICATION


def channel(location: Channel) -> Json:
    if location.kind is not ChannelKind.IN_SERVER:
        return {"id": str(location.id), "type": 3 if location.kind is ChannelKind.GROUP_DM else 1}
    return {
        "id": str(location.id),
        "guild_id": str(location.guild_id),
        "type": 0,
        "name": "races",
        "position": 0,
    }


def channel_in(server: Server, location: Channel) -> Json:
    denied = Permissions(server.denied_to_bot.get(location.id, 0))
    if denied.view_channel:
        hidden = {"name": "___hidden___", "flags": _OBFUSCATED}
        return channel(location) | hidden | _denying(location.guild_id, Permissions(view_channel=True))
    return channel(location) | _denying(BOT_ROLE_ID, denied)


def _denying(role_id: int, denied: Permissions) -> Json:
    overwrite = {"id": str(role_id), "type": 0, "allow": "0", "deny": str(denied.value)}
    return {"permission_overwrites": [overwrite]}


def guild_settings(guild_id: int, server: Server) -> Json:
    everyone = Role(guild_id, "@everyone", position=0)
    return {
        "id": str(guild_id),
        "name": "Offline server",
        "preferred_locale": server.locale,
        "roles": [role(rank) for rank in (everyone, server.bot_role, *server.roles.values())],
    }


def guild(guild_id: int, channels: list[Channel], server: Server) -> Json:
    return guild_settings(guild_id, server) | {
        "unavailable": False,
        "member_count": 1,
        "members": [member(BOT_PERSON)],
        "channels": [channel_in(server, place) for place in channels],
    }


def message(posted: Message) -> Json:
    return {
        "id": str(posted.id),
        "channel_id": str(posted.origin.channel.id),
        "author": BOT,
        "type": 20,
        "flags": 64 if posted.private else 0,
        "content": posted.body.get("content", ""),
        "embeds": posted.body.get("embeds", []),
        "components": posted.body.get("components", []),
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        **dict.fromkeys(["tts", "pinned", "mention_everyone"], False),
        **dict.fromkeys(["mentions", "mention_roles", "attachments"], ()),
    }


def interaction(event: Interaction, data: Json, upload_limit: int) -> Json:
    payload = {
        "id": str(event.id),
        "application_id": str(APPLICATION_ID),
        "type": 4 if event.is_autocomplete else 3 if event.source else 2,
        "version": 1,
        "token": event.token,
        "data": data,
        "channel": channel(event.channel),
        "context": event.channel.context,
        "authorizing_integration_owners": _installers(event),
        **_sender(event),
        "attachment_size_limit": upload_limit,
    }
    return payload | {"message": message(event.source)} if event.source else payload


def locales(event: Interaction, world: World) -> Json:
    own, guild_id = {"locale": world.locales[event.person.id]}, event.channel.guild_id
    return own | {"guild_locale": world.servers[guild_id].locale} if guild_id else own


def _sender(event: Interaction) -> Json:
    if event.channel.kind is ChannelKind.IN_SERVER:
        return {"guild_id": str(event.channel.guild_id), "member": member(event.person)}
    return {"user": user(event.person)}


def _installers(event: Interaction) -> Json:
    """A tap rests on the install of whoever brought its message about."""
    if not event.by_user_install:
        return {str(SERVER_INSTALL): str(event.channel.guild_id)}
    installer = event.source.origin.person if event.source else event.person
    return {str(USER_INSTALL): str(installer.id)}


def role(rank: Role) -> Json:
    standing = {"permissions": str(rank.permissions), "position": rank.position}
    of_bot = {"managed": True, "tags": {"bot_id": str(APPLICATION_ID)}} if rank.id == BOT_ROLE_ID else {}
    return {"id": str(rank.id), "name": rank.name, **standing, **of_bot}


def attachment(upload: Upload) -> Json:
    addresses = dict.fromkeys(["url", "proxy_url"], upload.url)
    return {"id": str(upload.id), "filename": upload.name, "size": len(upload.content), **addresses}


def command(
    registered: Json, subcommands: list[str], values: dict[str, OptionValue], permissions: int = 0
) -> Json:
    """`permissions` are the sender's, in any channel that they name."""
    people = [value for value in values.values() if isinstance(value, Person)]
    places = [value for value in values.values() if isinstance(value, Channel)]
    ranks = [value for value in values.values() if isinstance(value, Role)]
    resolved = {
        "users": {str(person.id): user(person) for person in people},
        "members": {str(person.id): member(person) for person in people},
        "channels": {
            str(location.id): channel(location) | {"permissions": str(permissions)} for location in places
        },
        "roles": {str(rank.id): role(rank) for rank in ranks},
        "attachments": {str(one.id): attachment(one) for one in values.values() if isinstance(one, Upload)},
    }
    return {
        "id": registered["id"],
        "name": registered["name"],
        "type": 1,
        "options": _options(registered, subcommands, values),
        "resolved": resolved,
    }


def autocomplete(registered: Json, subcommands: list[str], option: str, typed: str) -> Json:
    data = innermost = command(registered, subcommands, {option: typed})
    while "options" in innermost:
        [innermost] = innermost["options"]
    innermost["focused"] = True
    return data


def _options(registered: Json, subcommands: list[str], values: dict[str, OptionValue]) -> list[Json]:
    """Each has the type that it was registered with."""
    known = {option["name"]: option for option in registered.get("options", [])}
    if subcommands:
        name, *deeper = subcommands
        return [{"name": name, "type": known[name]["type"], "options": _options(known[name], deeper, values)}]
    return [
        {
            "name": name,
            "type": known[name]["type"],
            "value": str(value.id) if isinstance(value, Person | Channel | Role | Upload) else value,
        }
        for name, value in values.items()
    ]
