"""Sets up cups, with their schedule, their seasons and the champion's role."""

from contextlib import suppress
from functools import partial

from bot.core.context import Context
from bot.features.cup import buttons, commands, schedule_commands
from bot.features.cup.champion_role import ChampionRoles
from bot.features.cup.formats import CUP_FINAL, QUALIFYING_RUN
from bot.features.cup.scheduler import CupScheduler
from bot.features.cup.service import Cups
from bot.models.rankings import Leaderboard
from bot.storage.database import Database, StorageError
from bot.storage.seasons import place_cups


def setup(context: Context) -> None:
    """Build the cup's services, and register its commands, buttons, formats and jobs."""
    roles = ChampionRoles(context.client, context.database, context.bot_requests, context.language_of)
    cups = Cups(context, roles)
    scheduler = CupScheduler(context, cups)

    back_to_cup = partial(buttons.back_to_cup, context, cups)
    context.arena.formats.register(QUALIFYING_RUN, take_over=back_to_cup)
    context.arena.formats.register(CUP_FINAL, take_over=back_to_cup)
    commands.register(context, cups, scheduler)
    buttons.register(context, cups)
    schedule_commands.register(context, scheduler)
    context.jobs.add(scheduler.job)
    context.jobs.add(roles.job)

    context.changes.on_results_changed(partial(_update_titles, context.database, roles))
    context.changes.on_person_deleted(lambda deletion: roles.release(deletion.grants))
    context.changes.on_channel_lost(cups.on_channel_lost)
    context.changes.on_server_changed(roles.check)
    context.changes.on_roles_changed(roles.check)

    context.screens.offer_champion_role()
    context.screens.offer_leaderboard(Leaderboard.CUPS)
    context.screens.offer_leaderboard(Leaderboard.SEASON)


async def _update_titles(database: Database, roles: ChampionRoles, location_id: int) -> None:
    """Bring the champion's role and the seasons into line with the results that count."""
    roles.check(location_id)
    with suppress(StorageError):  # whoever reads the seasons next would otherwise wait for this
        await place_cups(database, location_id)
