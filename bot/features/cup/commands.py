"""`/cup`, which opens a cup or brings the channel's cup back into view."""

from discord import app_commands

from bot.core.answering import answering
from bot.core.choices import DIFFICULTY_CHOICES, TIMED_MODE_CHOICES
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.cup.card_replies import post_card, send_card, user_of
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.options import CupOptions
from bot.features.cup.scheduler import CupScheduler
from bot.features.cup.service import Cups
from bot.language import later, say
from bot.racing.screens.unseen import why_unseen
from bot.transport.reply import Reply
from bot.views.frame import Frame
from game.cup import DEFAULT_ROUNDS, MAX_ROUNDS
from game.modes import RaceSettings


def register(context: Context, cups: Cups, scheduler: CupScheduler) -> None:
    """Add `/cup` to the bot's commands."""

    @app_commands.command(
        description=later("Hold a cup for up to 200 people: qualifying rounds, then a final")
    )
    @app_commands.describe(
        rounds=later("Qualifying rounds (default: 3)"),
        mode=later("What to race through (default: maze, or a server's choice)"),
        difficulty=later("How good the agent in the final is (default: medium, or a server's choice)"),
    )
    @app_commands.choices(mode=TIMED_MODE_CHOICES, difficulty=DIFFICULTY_CHOICES)
    @answering
    async def cup(
        reply: Reply,
        rounds: app_commands.Range[int, 1, MAX_ROUNDS] | None = None,
        mode: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        options = CupOptions(rounds, mode, difficulty)
        if reply.forced_private:
            await _show_card_only(cups, reply, options)
            return
        defaults = context.defaults.of(reply.location.id)
        settings = RaceSettings(mode or defaults.timed_mode, difficulty or defaults.fixed_difficulty)
        await reply.defer_if_slow(scheduler.open_if_due(reply.channel))
        opening = cups.open(reply.channel, user_of(reply), settings, rounds or DEFAULT_ROUNDS)
        found = await reply.defer_if_slow(opening)
        if not isinstance(found, OpenCup):
            raise Refusal(say("This channel's cup has just ended. Type `/cup` again for a new one."))
        await _show_cup(found, reply, options)

    context.commands.add(cup, help_line=later("`/cup` A game night for up to 200"), closed_by_ban=True)


async def _show_cup(cup: OpenCup, reply: Reply, options: CupOptions) -> None:
    """Answer with the cup's public message, and with a card for its new host or whoever asked for another."""
    cup.note_activity(user_of(reply))
    if cup.message.shows_final:  # a move would spoil it for the finalists
        cup.message.check_it_is_there()
        await post_card(cup, reply, options)
        return
    await cup.message.move(reply)
    has_opened_it = cup.header.id == reply.id
    if reply.forced_private:
        await _replace_hidden_message(cup, reply, options)
    elif reply.message_id and (has_opened_it or options.differ_from(cup.state.record)):
        await post_card(cup, reply.for_another_message(), options)


async def _show_card_only(cups: Cups, reply: Reply, options: CupOptions) -> None:
    """Answer someone who cannot post in public. They can still play in a cup that someone else hosts."""
    cup = await reply.defer_if_slow(cups.in_channel(reply.channel))
    if cup is None:
        raise Refusal(_why_no_cup())
    await post_card(cup, reply, options)


async def _replace_hidden_message(cup: OpenCup, hidden: Reply, options: CupOptions) -> None:
    """Turn a public message that Discord has made private into a card, or discard a cup that nobody saw."""
    if cup.header.id == hidden.id and cup.state.message_id is None:
        await hidden.rewrite(lambda: Frame(_why_no_cup()))
        await cup.discard()
    else:
        await send_card(cup, hidden, hidden.rewrite, options)


def _why_no_cup() -> str:
    return "\n".join([say("A cup needs at least two people."), why_unseen()])
