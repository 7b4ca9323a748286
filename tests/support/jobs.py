"""The background jobs of another process, or of this one after a crash."""

from bot.core.context import Context
from bot.features.cup import setup as cup
from bot.features.daily import setup as daily


def new_jobs(bot):
    """A context whose jobs have just started, and remember nothing. It answers no interaction."""
    context = Context(bot, _UnusedTree(), bot.context.settings, bot.arena)
    cup.setup(context)
    daily.setup(context)
    context.jobs.start()
    return context


class _UnusedTree:
    def add_command(self, command):
        pass

    def remove_command(self, name):
        pass
