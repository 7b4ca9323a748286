"""Sends each server's morning post, once on each local date.

A post is claimed in the database before it leaves. If Discord does not confirm it, or the bot dies first,
it is sent again under the same nonce, but only while Discord would still know that nonce: a missed post
is better than a double one.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

import discord

from bot.core.background_jobs import LONGEST_REST_S, RETRY_AFTER_S, WallClockJob, work_through
from bot.core.bot_messages import NONCE_TRUSTED_FOR_S, BotMessages
from bot.core.bot_requests import NotSent, Refused, Unconfirmed
from bot.core.permissions import post_obstacle, server_in_reach
from bot.features.daily.morning_screens import morning_frame
from bot.models.setup import MorningPost
from bot.storage.daily_courses import load_course
from bot.storage.daily_streaks import location_streak
from bot.storage.database import Database
from bot.storage.leaderboards import Rankings
from bot.storage.setups import any_post_is_running, claim_post, posts_due_after, posts_due_by, settle_post
from bot.tasks import unix_now
from bot.views.frame import Drawing, Frame, in_language, without_names
from game.daily import SECONDS_PER_DAY, day_of

log = logging.getLogger(__name__)

CLOSEST_POSTS_S = 3 * 3600
"""A post that is so late that the next would follow within this time gives way to it."""
BLOCKED_BY_AUTOMOD = 200000


class MorningPosts:
    """Sends the posts of the servers that this process serves, from a background job."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        bot_messages: BotMessages,
        language_of: Callable[[int], str],
    ) -> None:
        self._language_of = language_of
        self._client = client
        self._database = database
        self._bot_messages = bot_messages
        self.job = WallClockJob("Sending the morning posts", self._send_due)

    async def drawing(self, guild_id: int) -> Drawing:
        """Gather a server's post as it would be now, in the server's language."""
        today = day_of(unix_now())
        yesterday = await Rankings(self._database, guild_id, viewer_id=0).daily_scores(today - 1)
        course = await load_course(self._database, today)
        streak = await location_streak(self._database, guild_id, today)
        drawing = partial(morning_frame, today, course, yesterday, streak)
        return in_language(self._language_of(guild_id), drawing)

    async def send_early(self, post: MorningPost) -> None:
        """Send today's post now, unless it has gone already. After `NotSent` it is due as it was."""
        if post.is_owed_today(unix_now()):
            await self._bot_messages.turn()
            try:
                await self._claim_and_send(post, post.schedule.date_at(unix_now()))
            finally:
                self.job.wake()

    async def _send_due(self) -> float:
        """Send the posts that are due, and return the seconds until it is worth looking again."""
        self.job.has_appointments = await any_post_is_running(self._database)
        if not self.job.has_appointments:
            return LONGEST_REST_S
        await self._bring_forward()
        coming = await posts_due_by(self._database, int(unix_now()) + LONGEST_REST_S)
        ours = [post for post in coming if server_in_reach(self._client, post.guild_id)]
        due = [post for post in ours if post.due_at <= unix_now()]
        if not due:
            return ours[0].due_at - unix_now() if ours else LONGEST_REST_S
        # A retry cannot wait behind thousands of others, so it goes first, and the queue is read again often.
        due.sort(key=lambda post: unix_now() - post.first_try_at > NONCE_TRUSTED_FOR_S)
        await work_through(due, self._send_in_turn)
        return 1

    async def _send_in_turn(self, post: MorningPost) -> None:
        await self._bot_messages.turn()
        await self._send_latest(post)

    async def _bring_forward(self) -> None:
        """Reschedule posts that are due after their next morning, as a clock that was ahead leaves them."""
        at = int(unix_now())
        for post in await posts_due_after(self._database, at + SECONDS_PER_DAY):
            if server_in_reach(self._client, post.guild_id) and post.next_moment(at) < post.due_at:
                await claim_post(self._database, post, replace(post, due_at=post.next_moment(at)))

    async def _send_latest(self, post: MorningPost) -> None:
        """Send the latest post that a server is owed, or skip to its next one."""
        at = int(unix_now())
        day = max(post.schedule.latest_day(at), post.served_day(at))
        next_at = post.next_moment(at)
        might_double = day == post.served_day(at) and at - post.first_try_at > NONCE_TRUSTED_FOR_S
        obstacle = post_obstacle(self._client.get_guild(post.guild_id), post)
        if might_double or obstacle or next_at - at < CLOSEST_POSTS_S:
            await claim_post(self._database, post, replace(post, due_at=next_at))
        else:
            with suppress(NotSent):
                await self._claim_and_send(post, day)

    async def _claim_and_send(self, post: MorningPost, day: date) -> None:
        """Claim a post, send it and store how that ended. Raises `NotSent` if it never left."""
        drawing = await self.drawing(post.guild_id)
        at = int(unix_now())
        first_try_at = post.first_try_at if day == post.served_day(at) else at
        claimed = replace(post, due_at=at + RETRY_AFTER_S, last_day=day, first_try_at=first_try_at)
        claim = await claim_post(self._database, post, claimed)
        if claim is None:
            return
        unsent = None
        try:
            await self._deliver(claimed, drawing)
            outcome = replace(claimed, due_at=claimed.next_moment(at))
        except Refused as refusal:
            log.warning("Server %d's morning post is paused: %s", post.guild_id, refusal)
            outcome = replace(post, refusal=refusal.code)
        except Unconfirmed as fault:
            log.warning("Server %d's morning post did not get through: %s", post.guild_id, fault)
            unsent = fault if isinstance(fault, NotSent) else None
            to_retry = post if unsent else claimed
            outcome = replace(to_retry, due_at=max(to_retry.due_at, int(unix_now()) + RETRY_AFTER_S))
        await settle_post(self._database, claim, outcome)
        if unsent:
            raise unsent

    async def _deliver(self, post: MorningPost, drawing: Drawing) -> None:
        """Post the message. If AutoMod blocks it, post it again without names."""
        try:
            await self._create_message(post, drawing())
        except Refused as refusal:
            if refusal.code != BLOCKED_BY_AUTOMOD:
                raise
            await self._bot_messages.turn()
            await self._create_message(post, without_names(drawing))

    async def _create_message(self, post: MorningPost, frame: Frame) -> None:
        nonce = f"{post.channel_id}:{post.last_day}"
        await self._bot_messages.post(post.channel_id, frame, nonce)
