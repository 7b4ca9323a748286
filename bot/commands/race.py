"""`/race`."""

from discord import app_commands

from bot.commands.context import DIFFICULTY_CHOICES, MODE_CHOICES, Context, answering, choices
from bot.language import later
from bot.transport.reply import Reply
from game.course import Controls
from game.difficulty import DEFAULT_DIFFICULTY
from game.modes import DEFAULT_MODE, RaceSettings


def register(context: Context) -> None:
    @context.tree.command(description=later("Race your friends and the agent to the treasure"))
    @app_commands.describe(
        difficulty=later("How good the agent is (default: medium)"),
        mode=later("What to race through (default: maze)"),
        controls=later("In a maze, run to the next opening or step one cell (default: run)"),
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
