"""`/help`."""

from bot.commands.context import Context, answering
from bot.language import later, say
from bot.transport.reply import Reply
from bot.views.frame import fixed
from bot.views.help import help_frame


def register(context: Context) -> None:
    @context.tree.command(name="help", description=later("How to play"))
    @answering
    async def show_help(reply: Reply) -> None:
        links = {
            say("Privacy policy"): context.settings.privacy_url,
            say("Report a problem"): context.settings.report_url,
        }
        frame = help_frame({label: str(address) for label, address in links.items() if address})
        await reply.post(fixed(frame), private=True)
