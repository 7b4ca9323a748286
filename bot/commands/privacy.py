"""`/privacy`: export or delete one's own data. Its buttons act on whoever presses them."""

from functools import partial

from bot.commands.context import Context, answering
from bot.errors import Refusal
from bot.storage.privacy import delete_person, export_person
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing, fixed, notice
from bot.views.privacy import CONFIRM_DELETION, DELETED, MENU, PRIVACY_ROUTE, export_frame
from game.daily import day_of


def register(context: Context) -> None:
    @context.tree.command(description="Export or delete your data")
    @answering
    async def privacy(reply: Reply) -> None:
        await reply.post(fixed(MENU), private=True)

    context.routes[PRIVACY_ROUTE] = partial(_on_button, context)


async def _on_button(context: Context, tap: Reply) -> None:
    match tap.custom_id.partition(":")[2]:
        case "export":
            await tap.post_when_ready(_export(context, tap.user_id), private=True)
        case "delete":
            await tap.replace(fixed(CONFIRM_DELETION))
        case "confirm":
            if any(
                session.writing and session.involves(tap.user_id)
                for session in context.arena.sessions.values()
            ):
                raise Refusal("You are in a race. Delete once it is over.")
            await tap.replace_when_ready(_delete(context, tap.user_id))
        case _:
            await tap.replace(notice("Nothing was deleted."))


async def _export(context: Context, user_id: int) -> Drawing:
    return fixed(export_frame(user_id, await export_person(context.database, user_id)))


async def _delete(context: Context, user_id: int) -> Drawing:
    await delete_person(context.database, user_id, day_of(unix_now()))
    return fixed(DELETED)
