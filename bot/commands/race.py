"""`/race`, and every button on a race's messages."""

from functools import partial

from discord import app_commands

from bot.commands.context import DIFFICULTY_CHOICES, MODE_CHOICES, STALE_BUTTON, Context, answering, choices
from bot.errors import Refusal
from bot.storage.races import load_race
from bot.transport.reply import Reply
from bot.views.buttons import RACE_ROUTE, Command, RaceButtons
from bot.views.frame import Drawing
from bot.views.result import orphan_frame
from game.course import Controls
from game.difficulty import DEFAULT_DIFFICULTY
from game.modes import DEFAULT_MODE, RaceSettings


def register(context: Context) -> None:
    @context.tree.command(description="Race your friends and the agent to the treasure")
    @app_commands.describe(
        difficulty="How good the agent is (default: medium)",
        mode="What to race through (default: maze)",
        controls="In a maze, run to the next opening or step one cell (default: run)",
    )
    @app_commands.choices(
        difficulty=DIFFICULTY_CHOICES,
        mode=MODE_CHOICES,
        controls=choices(Controls),
    )
    @answering
    async def race(
        reply: Reply,
        difficulty: str = DEFAULT_DIFFICULTY,
        mode: str = DEFAULT_MODE,
        controls: str = Controls.RUN.value,
    ) -> None:
        context.arena.open_race(reply, RaceSettings(mode, difficulty, Controls(controls)))

    context.routes[RACE_ROUTE] = partial(_on_button, context)


async def _on_button(context: Context, tap: Reply) -> None:
    try:
        buttons, action = RaceButtons.parse(tap.custom_id)
    except ValueError:
        raise Refusal(STALE_BUTTON) from None
    if action == Command.REMATCH:
        context.arena.open_race(tap, buttons.settings)
    elif session := context.arena.sessions.get(buttons.race_id):
        await session.tap(tap, action)
    elif tap.button_is_showing:
        await tap.replace_when_ready(_orphan(context, tap, buttons))
    else:
        raise Refusal("That race is over. Press Rematch for another.")


async def _orphan(context: Context, tap: Reply, buttons: RaceButtons) -> Drawing:
    return partial(orphan_frame, buttons, await load_race(context.database, tap.guild_id, buttons.race_id))
