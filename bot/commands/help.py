"""`/help`."""

from bot.commands.context import Context, answering
from bot.transport.reply import Reply
from bot.views.frame import fixed
from bot.views.help import help_frame


def register(context: Context) -> None:
    links = {"Privacy policy": context.settings.privacy_url, "Report a problem": context.settings.report_url}
    frame = help_frame({label: str(address) for label, address in links.items() if address})

    @context.tree.command(name="help", description="How to play")
    @answering
    async def show_help(reply: Reply) -> None:
        await reply.post(fixed(frame), private=True)
