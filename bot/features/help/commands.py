"""`/help`, and its switch for the text board."""

from functools import partial

from discord import app_commands

from bot.core.answering import answering
from bot.core.buttons import STALE_BUTTON
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.help.screens import HELP_ROUTE, help_frame
from bot.language import later, say
from bot.racing.race_setup import SEAT_WITHIN_S
from bot.storage.preferences import set_text_board
from bot.transport.reply import Reply
from bot.views.frame import Drawing

SWITCHES = {f"{HELP_ROUTE}:text-on": True, f"{HELP_ROUTE}:text-off": False}


def register(context: Context) -> None:
    """Register `/help` and its switch."""

    @app_commands.command(name="help", description=later("How to play"))
    @answering
    async def show_help(reply: Reply) -> None:
        text_board = await context.arena.race_setup.reads_text(reply.user_id, SEAT_WITHIN_S)
        await reply.post(_draw(context, text_board), private=True)

    context.commands.add(show_help)
    context.buttons.add(HELP_ROUTE, partial(_on_button, context))


async def _on_button(context: Context, tap: Reply) -> None:
    async def switch(on: bool) -> Drawing:
        return _draw(context, await set_text_board(context.database, tap.user_id, on, tap.id))

    if tap.custom_id not in SWITCHES:
        raise Refusal(say(STALE_BUTTON))
    await tap.replace_when_ready(switch(SWITCHES[tap.custom_id]))


def _draw(context: Context, text_board: bool | None) -> Drawing:
    links = {
        say("Privacy policy"): context.settings.privacy_url,
        say("Report a problem"): context.settings.report_url,
    }
    given = {label: str(link) for label, link in links.items() if link}
    return partial(help_frame, context.commands.help_lines, given, text_board)
