"""`/challenge`, the Challenge button under Details, and the buttons of a challenge."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.core.answering import answering, post_for_all
from bot.core.buttons import STALE_BUTTON
from bot.core.choices import TIMED_MODE_CHOICES
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.challenge.buttons import CHALLENGE_ROUTE, ChallengeAction
from bot.features.challenge.courses import challenge_from_file, challenge_from_race, challenge_on_new_course
from bot.features.challenge.screens import (
    card_frame,
    confirm_removal_frame,
    gone_frame,
    removed_frame,
    too_many_frame,
)
from bot.features.challenge.service import Challenges
from bot.language import later, say
from bot.models.challenges import Challenge, ChallengeCard
from bot.storage.challenges import (
    TooManyOwn,
    add_challenge,
    give_up_challenge,
    outlasts_author,
    remove_challenge,
)
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing

MAX_CHECKS = 3
"""One being checked, and the rest waiting for it."""


def register(context: Context, challenges: Challenges) -> None:
    """Register `/challenge` and its buttons."""
    checks = asyncio.Semaphore(MAX_CHECKS)

    @app_commands.command(description=later("Post a course that anyone can race at any time"))
    @app_commands.describe(
        mode=later("What to race through (default: maze, or a server's choice)"),
        file=later("A level file of your own, or one that `treasure-race agent --export` wrote"),
    )
    @app_commands.choices(mode=TIMED_MODE_CHOICES)
    @answering
    async def challenge(
        reply: Reply, mode: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        if file is None:
            await _post_challenge(
                context, challenges, reply, partial(challenge_on_new_course, context, reply, mode)
            )
        elif checks.locked():
            raise Refusal(say("Other files are being checked. Try again in a few seconds."))
        else:
            async with checks:
                await _post_challenge(
                    context, challenges, reply, partial(challenge_from_file, context, reply, file, mode)
                )

    context.commands.add(challenge, help_line=later("`/challenge` A time to beat, later"), closed_by_ban=True)
    context.buttons.add(
        CHALLENGE_ROUTE, context.buttons.once(partial(_on_button, context, challenges)), closed_by_ban=True
    )


async def _post_challenge(
    context: Context, challenges: Challenges, reply: Reply, make: Callable[[], Awaitable[Challenge]]
) -> None:
    """Store the challenge that `make` gives, and post its card."""
    card: ChallengeCard | None = None

    async def store() -> Drawing:
        nonlocal card
        context.arena.admission.count_opening(reply.user_id)
        key = await add_challenge(context.database, await make(), int(unix_now()))
        card = await challenges.load(reply.location, key)
        return partial(card_frame, card)

    try:
        is_seen = await post_for_all(reply, store)
    except TooManyOwn as full:
        await _offer_removal(context, challenges, reply, full.idlest_id)
        return
    if is_seen and card:
        challenges.keep_current(card, reply)
    elif reply.forced_private:  # after any other failure the card may be showing, and if not, it lapses
        await remove_challenge(context.database, reply.id)


async def _offer_removal(context: Context, challenges: Challenges, reply: Reply, challenge_id: int) -> None:
    card = await challenges.load(reply.location, challenge_id)
    stays = await _would_stay(context, reply, challenge_id)
    await reply.post(partial(too_many_frame, card, stays=stays) if card else gone_frame, private=True)


async def _would_stay(context: Context, remover: Reply, challenge_id: int) -> bool:
    """Return whether the challenge would stay, without its author's name, if this person removed it."""
    return not remover.is_moderator and await outlasts_author(context.database, challenge_id)


async def _on_button(context: Context, challenges: Challenges, tap: Reply) -> None:
    try:
        _, number, name = tap.custom_id.split(":")
        key = int(number)
        action = ChallengeAction(name)
    except ValueError:
        raise Refusal(say(STALE_BUTTON)) from None
    if action is ChallengeAction.SET:
        await _post_challenge(context, challenges, tap, partial(challenge_from_race, context, tap, key))
    elif card := await tap.defer_if_slow(challenges.load(tap.location, key)):
        await _act(context, challenges, tap, card, action)
    else:
        await tap.replace(gone_frame)


async def _act(
    context: Context, challenges: Challenges, tap: Reply, card: ChallengeCard, action: ChallengeAction
) -> None:
    is_removal = action in (ChallengeAction.REMOVE, ChallengeAction.CONFIRM_REMOVAL)
    if is_removal and not (tap.user_id == card.challenge.author_id or tap.is_moderator):
        raise Refusal(say("Only whoever set this challenge, or a moderator, can remove it."))
    answer = tap
    if action in (ChallengeAction.PLAY, ChallengeAction.REMOVE):  # a private answer could not edit the card
        if await tap.replace(partial(card_frame, card)):
            challenges.keep_current(card, tap)
        answer = tap.for_another_message()
    if action is ChallengeAction.REMOVE:
        stays = await _would_stay(context, tap, card.challenge.id)
        await answer.post(partial(confirm_removal_frame, card.challenge.id, stays=stays), private=True)
    elif action is ChallengeAction.CONFIRM_REMOVAL:
        await tap.replace_when_ready(_remove(context, tap, card.challenge.id))
    else:
        await challenges.play(answer, card)


async def _remove(context: Context, tap: Reply, challenge_id: int) -> Drawing:
    """Remove a challenge, or its author's name. Only a moderator takes others' runs off a generated one."""
    stays = False
    if tap.is_moderator:
        await remove_challenge(context.database, challenge_id)
    else:
        stays = await give_up_challenge(context.database, challenge_id)
    context.idle_messages.changed(tap.location.id, challenge_id)
    await context.events.changed(tap.location.id)
    return partial(removed_frame, stays=stays)
