"""What the simulated people share: their tastes, and the messages in their channels."""

from collections import Counter, defaultdict, deque
from itertools import count

from discord import Permissions

from bot.demo.offline.world import Person
from bot.demo.typing_commands import list_commands
from bot.features.cup.screens.buttons import CupAction
from bot.views.buttons import ARROWS, Command
from game.modes import ALL_MODES, MODES
from tests.support import screen
from tests.support.soak.errands import CHANCES
from tests.support.soak.known_routes import winning_moves
from tests.support.soak.sight import Sight

APPEAL = {
    "/race": 14,
    "/cup": 1,
    "/race-admin void": 0.6,
    "/race-admin setup": 0.6,
    "/race-admin restore": 0.6,
    "/race-admin ban": 0.05,
    "/daily": 0.6,
    "/challenge": 1.5,
    "/leaderboard": 0.5,
    "challenge:play": 6,
    "challenge:again": 0.6,
    "challenge:remove": 0.1,
    "help:text-on": 0.05,
    "cup:arrive": 30,
    "admin:reset": 0.15,
    "race:join": 20,
    "race:start": 40,
    "race:rematch": 8,
    "race:leave": 0.3,
    "race:stop": 0.2,
    "cup:join": 30,
    "cup:start": 10,
    "cup:play": 40,
    "cup:check-in": 25,
    "cup:cancel": 0.1,
    **{f"race:{arrow}": 0.05 for arrow in ARROWS},
    # These are rare because of the CPU that they take.
    "replay": 0.01,
    "why": 0.01,
    "cave": 0.05,
    "ice": 0.5,
    "hunt": 0.1,
    "big maze": 0.08,
    "step": 0.08,
}
"""How often a command, button or option's value is picked, beside any other."""
IN_THE_LEAGUE = {
    "/race": 0.5,
    "/cup": 0.01,
    "/race-admin setup": 0,
    "/race-admin schedule": 0.01,
    "/challenge": 0.3,
    "cup:confirm-cancel": 0.05,
    "cup:cancel": 0.005,
    "cup:leave": 0.05,
    "race:rematch": 0.3,
    "challenge:play": 1,
    "admin:reset": 0.01,
}
"""Where a channel's regulars are too many for one final."""
LEAST_SHARE, CRAVING = 0.06, 15
"""A mode that has had less than this share of the races is this many times as appealing."""
USUAL_APPEAL = {"command": 0.2, "button": 0.3, "value": 1}
NOVELTY = 10
"""The appeal of what nobody has tried yet."""
MEMBER = Permissions(view_channel=True, send_messages=True, use_external_apps=True)
REMEMBERED = 40


class Crowd:
    def __init__(self, discord, channels, roles, random, witness, troubles, modes_played):
        self.discord, self.channels, self.roles, self.random = discord, channels, roles, random
        self.witness, self._troubles, self._modes_played = witness, troubles, modes_played
        self._shard_of = troubles.shard_of
        self.tried, self.offered = Counter(), set()
        self.appeals, self.chances = dict(APPEAL), dict(CHANCES)
        self.going_home = False
        self.people, self.leagues = [], set()
        self.clubs = set()
        """The leagues that have no schedule."""
        self._numbers = count(1)
        self._messages = defaultdict(lambda: deque(maxlen=REMEMBERED))
        self._sights, self._commands, self._cups = {}, {}, {}
        discord.world.watchers.append(self._note)

    def newcomer(self):
        number, is_trusted = next(self._numbers), self.random.random() < 0.9
        permissions = Permissions.all() if number % 3 == 1 else MEMBER if is_trusted else Permissions.none()
        return Person(number, f"Sim {number}", permissions.value)  # a longer name would be cut short

    def messages_for(self, person, channel):
        """Newest first. People can scroll back to old buttons."""
        messages = reversed(self._messages[channel.id])
        return [
            one for one in messages if (not one.private or one.origin.person is person) and not one.deleted
        ]

    def cup_in(self, channel):
        """The public message of its open cup, which people keep an eye on however far up it is."""
        message = self._cups.get(channel.id)
        return [message] if message and not message.deleted and self.look_at(message).is_open_cup else []

    def far_from(self, channel):
        """A channel that another process serves, if there is one."""
        others = [one for one in self.channels if self._shard_of(one) != self._shard_of(channel)]
        return self.random.choice(others or self.channels)

    def look_at(self, message):
        sight = self._sights.get(message)
        if sight is None or sight.body is not message.body:
            sight = self._sights[message] = Sight(message)
        return sight

    def replace(self, old, new):
        """The regulars of one channel move to another for good."""
        self.channels[self.channels.index(old)] = new
        self._messages.pop(old.id, None)
        self._cups.pop(old.id, None)
        for person in self.people:
            person.channel = person.home = new if person.home == old else person.home

    def forget_the_evening(self):
        """The newest messages stay, so that people can come back to old buttons."""
        self._sights.clear()
        self._commands.clear()

    def known_route(self, arrow_id):
        session = self._troubles.races().get(int(arrow_id.split(":")[1]))
        if not (session and session.state.under_way):
            return []
        moves = winning_moves(session.state.race.course, session.state.race.controls)
        return [tap for move in moves for tap in screen.taps_for(move)]

    def some_mode(self):
        weights = [self.appeal(one, "value") for one in MODES]
        return self.random.choices(list(MODES), weights if any(weights) else None)[0]

    def appeal(self, name, kind, channel=None):
        appeal = self.appeals.get(name, USUAL_APPEAL[kind])
        if name in ALL_MODES and self._modes_played[name] < LEAST_SHARE * self._modes_played.total():
            return CRAVING * appeal
        if name == "/race-admin schedule" and channel.guild_id in self.clubs:
            return 0
        if appeal and name in IN_THE_LEAGUE and channel.guild_id in self.leagues:
            appeal = IN_THE_LEAGUE[name]
        is_novel = appeal and kind != "value" and not self.tried[name]
        return max(NOVELTY, appeal) if is_novel else appeal

    def commands_in(self, channel):
        """Their options offer the people who were about when it was first asked that evening."""
        if channel not in self._commands:
            people = [one.person for one in self.people if one.channel.guild_id == channel.guild_id]
            nearby = [one for one in self.channels if one.guild_id and one.guild_id == channel.guild_id]
            registered = self.discord.world.commands_in(channel).values()
            self._commands[channel] = list(list_commands(registered, people, nearby, self.roles))
        return self._commands[channel]

    def never_reached(self, routes):
        commands = {f"/{one.name}" for one in list_commands(self.discord.world.commands.values(), [])}
        actions = {f"race:{one}" for one in (*Command, *ARROWS)} | {f"cup:{one}" for one in CupAction}
        unused_routes = set(routes) - {name.partition(":")[0] for name in self.tried}
        return sorted((commands | actions | self.offered | unused_routes) - set(self.tried))

    def _note(self, message, _sent_at):
        if message not in (recent := self._messages[message.origin.channel.id]):
            recent.append(message)
            if not message.private and "cup:cancel" in self.look_at(message).ids:
                self._cups[message.origin.channel.id] = message
