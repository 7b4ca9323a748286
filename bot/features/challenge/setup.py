"""Sets up `/challenge`."""

from bot.core.context import Context
from bot.features.challenge import commands
from bot.features.challenge.format import CHALLENGE_RUN
from bot.features.challenge.service import Challenges


def setup(context: Context) -> None:
    """Register this feature with the core."""
    challenges = Challenges(context.arena, context.events, context.idle_messages)
    context.arena.formats.register(CHALLENGE_RUN)
    commands.register(context, challenges)
