"""Sets up `/race`, and the buttons of every race."""

from bot.core.context import Context
from bot.features.race import buttons, commands, details
from bot.features.race.service import Races
from bot.models.race_format import ORDINARY_RACE
from bot.models.rankings import Leaderboard


def setup(context: Context) -> None:
    """Register the ordinary race, its command and its buttons."""
    races = Races(context.arena, context.events)
    context.arena.formats.register(ORDINARY_RACE)
    commands.register(context, races)
    buttons.register(context, races)
    details.register(context)
    context.screens.offer_leaderboard(Leaderboard.RATING)
