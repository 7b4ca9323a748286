"""`/race`."""

from dataclasses import replace

from discord import app_commands

from bot.core.answering import answering
from bot.core.choices import DIFFICULTY_OR_RIVAL_CHOICES, MODE_CHOICES, choices
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.race.scorecard import MAX_ROUNDS
from bot.features.race.service import Races
from bot.language import later, say
from bot.models.description import with_handicap
from bot.models.setup import Defaults
from bot.transport.reply import Reply
from game.course import Controls
from game.ladder import RIVAL, STARTING_LEVEL, level_key
from game.modes import MODES, RaceSettings


def register(context: Context, races: Races) -> None:
    """Add `/race`."""

    @app_commands.command(description=later("Race your friends and the agent to the treasure"))
    @app_commands.describe(
        difficulty=later(
            "How good the agent is (default: medium, or a server's choice). The rival follows your level"
        ),
        mode=later("What to race through (default: maze, or a server's choice)"),
        controls=later("In a maze, run to the next opening or step one cell (default: run)"),
        rounds=later("Race a series for points (default: 1)"),
        handicap=later("Quicker racers start later, and nothing is rated (default: off)"),
    )
    @app_commands.choices(
        difficulty=DIFFICULTY_OR_RIVAL_CHOICES,
        mode=MODE_CHOICES,
        controls=choices(Controls),
    )
    @answering
    async def race(
        reply: Reply,
        difficulty: str | None = None,
        mode: str | None = None,
        controls: str = Controls.RUN.value,
        rounds: app_commands.Range[int, 1, MAX_ROUNDS] = 1,
        handicap: bool = False,
    ) -> None:
        defaults = context.defaults.of(reply.location.id)
        settings = _settings(defaults, mode, difficulty, Controls(controls), handicap)
        races.open(reply, await races.describe(reply, settings, rounds))

    context.commands.add(race, closed_by_ban=True)


def _settings(
    defaults: Defaults, mode: str | None, difficulty: str | None, controls: Controls, handicap: bool
) -> RaceSettings:
    """Fill in the options that were left out, with defaults that suit the others. Raises Refusal."""
    needs_times = handicap or difficulty == RIVAL
    mode = mode or (defaults.timed_mode if needs_times else defaults.mode)
    if mode not in MODES:
        if needs_times:
            raise Refusal(say("Speed does not matter in a hunt, so it has no handicap and no rival."))
        return RaceSettings(mode, difficulty or defaults.fixed_difficulty)
    difficulty = difficulty or defaults.difficulty
    chosen = RaceSettings(mode, level_key(STARTING_LEVEL) if difficulty == RIVAL else difficulty)
    if MODES[mode].can_step:
        chosen = replace(chosen, controls=controls)
    return with_handicap(chosen, handicap)
