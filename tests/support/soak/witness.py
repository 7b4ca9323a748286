"""Watches what people are shown, and holds it against what came before and what is stored.

An interaction must be answered, unless it met a restart, a gateway that was down or a deleted message. A time
that is shown as final must be stored at that moment, unless someone has just asked to delete it.
"""

from discord.utils import snowflake_time

from tests.support.soak.attempts import BAN, DELETE, RESET, TAKES_EFFECT_WITHIN_S, UNBAN, Attempts, place_of
from tests.support.soak.bans import Bans, banned_in
from tests.support.soak.challenge_cards import ChallengeCards
from tests.support.soak.english import RACED_AGAIN
from tests.support.soak.erasures import Erasures
from tests.support.soak.event_scores import EventScores
from tests.support.soak.findings import Check
from tests.support.soak.handovers import Handovers
from tests.support.soak.held_runs import HeldRuns
from tests.support.soak.hunt_logs import HuntLogs
from tests.support.soak.lookups import Lookups
from tests.support.soak.member_stats import MemberStats
from tests.support.soak.race_lists import RaceLists
from tests.support.soak.reading import OVER, Reading
from tests.support.soak.recount import cup_points
from tests.support.soak.scoreboards import MARK
from tests.support.soak.season_tables import SeasonTables
from tests.support.soak.titles import check_titles
from tests.support.soak.uses import count_uses

IN_FLIGHT_S = 0.5
"""An interaction that came this shortly before an outage may go down with it."""


class Witness:
    def __init__(self, world, database, engine, troubles, findings):
        self._world, self._database, self._troubles, self._findings = world, database, troubles, findings
        self._race_shown, self._cup_shown = {}, {}
        self._attempts = Attempts(world)
        self.erasures = Erasures(world, database, engine, self._attempts, findings)
        self._thinking = []
        self._lookups = Lookups()
        self._lists = RaceLists(database, self._lookups, self._attempts, findings)
        self._scores = EventScores(database, self._lookups, self._attempts, troubles, findings)
        self._stats = MemberStats(database, self._lookups, findings)
        self._held = HeldRuns(world, database, self._attempts, findings)
        self._bans = Bans(world, database, findings)
        self._cards = ChallengeCards(world, database, self._lookups, self._attempts, troubles, findings)
        self._seasons = SeasonTables(database, self._lookups, self._attempts, findings)
        self._hunts = HuntLogs(database, findings)
        self._handovers = Handovers(database, self._attempts, troubles, findings)
        world.watchers.append(self._on_frame)

    async def note_attempt(self, name, person, channel, message, named):
        """`message` holds the button, and `named` are the people in a command's options."""
        self._attempts.note(name, person, channel)
        self.erasures.note_attempt(name, person, channel, message, named)
        if name == "/stats":
            await self._stats.note_question(person.id, place_of(channel), (named or [person])[0].id)
        elif name.startswith(("/leaderboard", "leaderboard:")):
            await self._seasons.note_question(person.id, place_of(channel))
        elif name == RESET:
            await self.erasures.note_scheduled_lobbies(place_of(channel))
        elif name == UNBAN:
            await self._bans.note_unban(place_of(channel), named[0].id)

    def note_tap(self, person, custom_id):
        self._hunts.note_tap(person.id, custom_id)
        self._scores.note_tap(person.id, custom_id)

    async def look(self):
        """Often, as a deletion, a reset or a ruling would hide what is wrong."""
        await self.erasures.look()
        await self._held.look()
        await self._hunts.look()
        await self._handovers.look()
        await count_uses(self._world, self._database, self._findings)

    def note_outcome(self, interaction, began_at):
        is_answered = interaction.answered.is_set()
        was_deleted = interaction.source and interaction.source.deleted  # Discord refuses to update it
        if not is_answered and (
            was_deleted or not self._troubles.was_reachable_since(began_at - IN_FLIGHT_S, interaction.channel)
        ):
            self._findings.excused[Check.ANSWERED] += 1
        elif interaction.message and interaction.message.thinking:
            self._thinking.append(interaction)
        else:
            part = "a keystroke in " if interaction.is_autocomplete else ""
            self._findings.judge(
                Check.ANSWERED, is_answered, lambda: f"no answer to {part}{interaction.label}"
            )

    async def close_the_books(self, places):
        """For when all is quiet. It forgets what is past, so that memory shows the bot's own."""
        await self._lookups.finish()
        for interaction in self._thinking:
            self._judge_thinking(interaction)
        for kept in self._thinking, self._race_shown, self._cup_shown:
            kept.clear()
        await self.look()
        await self.erasures.close_the_books()
        await self._bans.close_the_books()
        for place in places:
            await self._check_titles(place)
        self._held.forget_the_evening()
        self._hunts.forget_the_evening()
        self._scores.forget_the_evening()
        self._seasons.forget_the_evening()
        self._attempts.forget_the_past()
        self._lists.forget_the_evening()
        self._stats.forget_the_evening()

    def _judge_thinking(self, interaction):
        is_answered = interaction.message.deleted or not interaction.message.thinking
        if not is_answered and self._troubles.stopped_within(interaction.sent_at, TAKES_EFFECT_WITHIN_S):
            self._findings.excused[Check.ANSWERED] += 1
        else:
            self._findings.judge(
                Check.ANSWERED, is_answered, lambda: f"{interaction.label} is still thinking"
            )

    def _on_frame(self, message, _sent_at):
        if message.deleted:
            return
        reading, place = Reading(message), place_of(message.origin.channel)
        if progress := reading.race_progress():
            self._follow_race(message, reading, *progress)
        if progress := reading.cup_progress():
            self._follow_cup(message, reading, progress)
            round, is_over = progress
            if is_over:
                self._lookups.start(
                    self._check_standings, place, reading.cup_id, round, tuple(reading.top_ten())
                )
        for finish in reading.finishes():
            self._lookups.start(
                self._check_stored, place, finish, finish.user_id or reading.user_in(finish.seat)
            )
        if not reading.is_under_way:
            self._handovers.read(reading)
            self._lists.read(reading, place)
            self._scores.read(reading, message.origin.channel)
            self._stats.read(reading, message.origin.person.id, place)
            self._bans.read(reading, message.id, place)
            self._cards.read(reading, message.origin.channel)
            self._seasons.read(reading, message.origin.person.id, place)
        if reading.asked_by in (BAN, UNBAN):
            self._lookups.start(self._check_titles, place, message.id)

    async def _check_titles(self, place, _occasion=None):
        await check_titles(self._database, place, self._findings)

    def _follow_race(self, message, reading, stage, counts):
        race_id = reading.race_id
        old_id, old_stage, old_counts, old_text = self._race_shown.get(message.id, (0, 0, {}, ""))
        if race_id == old_id:
            shrunk = any(count < old_counts.get(name, count) for name, count in counts.items())
            is_forward = stage > old_stage or (stage == old_stage and not shrunk)
        else:  # a podium bears the id of the last round that was raced
            is_forward = race_id > old_id or stage >= OVER
        self._race_shown[message.id] = race_id, stage, counts, reading.text
        self._findings.judge(
            Check.FORWARD, is_forward, lambda: f"{old_text}\nwas followed by\n{reading.text}"
        )

    def _follow_cup(self, message, reading, progress):
        before, old_text = self._cup_shown.get(message.id, (progress, ""))
        self._cup_shown[message.id] = progress, reading.text
        is_raced_again = RACED_AGAIN in reading.text and old_text.startswith("🏁")  # a final, and no podium
        self._findings.judge(
            Check.FORWARD,
            progress >= before or is_raced_again,
            lambda: f"{old_text}\nwas followed by\n{reading.text}",
        )

    async def _check_stored(self, place, finish, user_id):
        races = "SELECT id FROM races WHERE event_id = $1 UNION SELECT $1" if finish.any_round else "$1"
        rows = await self._database.fetch(
            f"SELECT seat, user_id, {MARK} FROM results WHERE place > 0 AND race_id IN ({races})",
            finish.race_id,
        )
        is_stored = any(
            (seat == finish.seat or user == finish.user_id is not None) and abs(mark - finish.mark) <= 5
            for seat, user, mark in rows
        )
        is_nameless = user_id is None and finish.seat != 0  # as someone is who has deleted their data
        deleted_at = max(
            self._attempts.last(RESET, place),
            self._attempts.last_deletion(place) if is_nameless else self._attempts.last(DELETE, user_id),
        )
        if not is_stored and deleted_at > snowflake_time(finish.race_id).timestamp() - TAKES_EFFECT_WITHIN_S:
            self._findings.excused[Check.STORED] += 1
        else:
            self._findings.judge(Check.STORED, is_stored, lambda: f"{finish} is not among {rows}")

    async def _check_standings(self, place, cup_id, round, shown):
        banned = await banned_in(self._database, place)
        table = [line for line in await cup_points(self._database, cup_id, round) if line[0] not in banned]
        expected = tuple(line for line in table[:10] if line[0] > 0)  # an anonymous seat's line is not read
        if shown != expected and self._attempts.may_be_taking_effect(place):
            self._findings.excused[Check.STANDINGS] += 1
        else:
            self._findings.judge(
                Check.STANDINGS, shown == expected, lambda: f"cup {cup_id} shows {shown}, not {expected}"
            )
