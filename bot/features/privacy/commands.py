"""`/privacy`: export or delete one's own data. Its buttons act on whoever presses them."""

from functools import partial

from discord import app_commands

from bot.core.answering import answering
from bot.core.context import Context
from bot.features.privacy.export import Exports
from bot.features.privacy.screens import (
    PRIVACY_ROUTE,
    confirm_deletion_frame,
    deleted_frame,
    menu_frame,
)
from bot.language import later, say
from bot.racing.unsettled import refuse_until_stored
from bot.storage.privacy import delete_person
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame
from game.daily import day_of


def register(context: Context) -> None:
    """Register `/privacy` and its buttons."""

    @app_commands.command(description=later("Export or delete your data"))
    @answering
    async def privacy(reply: Reply) -> None:
        await reply.post(partial(menu_frame, context.screens.privacy_lines), private=True)

    context.commands.add(privacy, help_line=later("`/privacy` Export or delete your data"))
    context.buttons.add(PRIVACY_ROUTE, partial(_on_button, context, Exports(context.database)))


async def _on_button(context: Context, exports: Exports, tap: Reply) -> None:
    match tap.custom_id.split(":")[1:]:
        case ["export"]:
            await exports.send(tap, 0)
        case ["export", parts_sent]:
            await exports.send(tap, int(parts_sent))
        case ["delete"]:
            await tap.replace(confirm_deletion_frame)
        case ["confirm"]:
            own_races = [one for one in context.arena.sessions.values() if one.state.involves(tap.user_id)]
            refuse_until_stored(own_races, say("You are in a race. Delete once it is over."))
            await tap.replace_when_ready(_delete(context, tap))
        case _:
            await tap.replace(lambda: Frame(say("Nothing was deleted.")))


async def _delete(context: Context, tap: Reply) -> Drawing:
    deletion = await delete_person(context.database, tap.user_id, day_of(unix_now()), as_of=tap.id)
    await context.changes.person_deleted(deletion)
    return deleted_frame
