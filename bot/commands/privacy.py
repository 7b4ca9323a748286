"""`/privacy`: export or delete one's own data. Its buttons act on whoever presses them."""

import asyncio
from functools import partial

from bot.commands.context import Context, answering
from bot.errors import Refusal
from bot.language import later, say
from bot.storage.export import export_person
from bot.storage.privacy import delete_person
from bot.tasks import unix_now
from bot.transport.reply import MAX_FOLLOW_UPS, Reply
from bot.views.frame import Drawing, Frame, fixed, nameless
from bot.views.pages.privacy import (
    PRIVACY_ROUTE,
    confirm_deletion_frame,
    deleted_frame,
    export_frames,
    menu_frame,
    with_more_to_come,
)
from game.daily import day_of


def register(context: Context) -> None:
    @context.tree.command(description=later("Export or delete your data"))
    @answering
    async def privacy(reply: Reply) -> None:
        await reply.post(nameless(menu_frame), private=True)

    context.routes[PRIVACY_ROUTE] = partial(_on_button, context)


async def _on_button(context: Context, tap: Reply) -> None:
    match tap.custom_id.split(":")[1:]:
        case ["export"]:
            await _export(context, tap, 0)
        case ["export", parts_sent]:
            await _export(context, tap, int(parts_sent))
        case ["delete"]:
            await tap.replace(nameless(confirm_deletion_frame))
        case ["confirm"]:
            if any(
                session.writing and session.involves(tap.user_id)
                for session in context.arena.sessions.values()
            ):
                raise Refusal(say("You are in a race. Delete once it is over."))
            await tap.replace_when_ready(_delete(context, tap))
        case _:
            await tap.replace(nameless(lambda: Frame(say("Nothing was deleted."))))


async def _export(context: Context, tap: Reply, parts_sent: int) -> None:
    parts: list[Frame] = []

    async def first_part() -> Drawing:
        tables = await export_person(context.database, tap.user_id)
        # Compressing megabytes takes long, and releases the interpreter's lock.
        whole = await asyncio.to_thread(export_frames, tap.user_id, tables, tap.upload_limit)
        start = parts_sent if parts_sent < len(whole) else 0  # the data may have shrunk since
        parts.extend(whole[start:])
        # The first part can be a follow-up too, if the tap was deferred.
        if tap.follow_ups_are_limited and len(parts) > MAX_FOLLOW_UPS:
            del parts[MAX_FOLLOW_UPS:]
            parts[-1] = with_more_to_come(parts[-1], start + MAX_FOLLOW_UPS)
        return fixed(parts[0])

    delivered = await tap.post_when_ready(first_part(), private=True)
    for part in parts[1:]:
        delivered = delivered and await tap.post(fixed(part), private=True)


async def _delete(context: Context, tap: Reply) -> Drawing:
    deletion = await delete_person(context.database, tap.user_id, day_of(unix_now()), as_of=tap.id)
    context.community.roles.release(deletion.holdings)
    for place_id in deletion.place_ids:
        await context.changed(place_id)
    return nameless(deleted_frame)
