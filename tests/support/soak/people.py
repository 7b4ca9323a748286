"""Simulated people. They press what their screens offer, and type what Discord lists."""

import asyncio
from collections import Counter, defaultdict, deque
from itertools import count

from discord import Permissions

from bot.demo.offline.world import Person
from bot.demo.reading import blocks, control_for, names
from bot.demo.route_finders import across_ice, through_maze
from bot.demo.typing_commands import list_commands
from bot.tasks import now
from bot.views.buttons import ARROWS, Command
from bot.views.cup_buttons import CupAction
from game.course import WAIT
from tests.support import screen

APPEAL = {
    "/race": 6,
    "/cup": 0.5,
    "/race-admin void": 0.6,
    "/race-admin setup": 1,
    "/daily": 0.6,
    "admin:reset": 0.15,
    "race:join": 40,
    "race:start": 15,
    "race:rematch": 3,
    "race:leave": 0.3,
    "race:stop": 0.2,
    "cup:join": 10,
    "cup:start": 10,
    "cup:play": 12,
    "cup:check-in": 25,
    "cup:cancel": 0.1,
    "privacy:confirm": 0.5,
    **{f"race:{arrow}": 0.1 for arrow in ARROWS},
    # These are rare because of the CPU that they take.
    "replay": 0.01,
    "why": 0.01,
    "cave": 0.03,
    "ice": 0.2,
}
"""How often a command, button or option's value is picked, beside any other."""
USUAL_APPEAL = {"command": 0.2, "button": 0.5, "value": 1}
NOVELTY = 10
"""The appeal of what nobody has tried yet."""
TEXTS = "", "1", "Lisbon", "Europe/Berlin", "no such thing", "@everyone **🦊**", "9" * 30
MEMBER = Permissions(view_channel=True, send_messages=True, use_external_apps=True)
IN_SIGHT, REMEMBERED = 3, 40


def action_of(custom_id):
    """A button's route and last word, without the ids and settings between."""
    route, *rest = custom_id.split(":")
    return ":".join([route, *[word for word in rest if word and not word.isdigit()][-1:]])


class Crowd:
    def __init__(self, discord, channels, roles, random, witness):
        self.discord, self.channels, self.roles, self.random = discord, channels, roles, random
        self.witness = witness
        self.tried, self.offered = Counter(), set()
        self.appeals = dict(APPEAL)
        self.going_home = False
        self.people = []
        self._numbers = count(1)
        self._messages = defaultdict(lambda: deque(maxlen=REMEMBERED))
        discord.world.watchers.append(self._note)

    def newcomer(self):
        number, is_trusted = next(self._numbers), self.random.random() < 0.9
        permissions = Permissions.all() if number % 3 == 1 else MEMBER if is_trusted else Permissions.none()
        return Person(number, f"Simulated {number}", permissions.value)

    def messages_for(self, person, channel):
        """Newest first. People can scroll back to old buttons."""
        messages = reversed(self._messages[channel])
        return [one for one in messages if one.is_visible_to(person) and not one.deleted]

    def appeal(self, name, kind):
        appeal = self.appeals.get(name, USUAL_APPEAL[kind])
        is_novel = appeal and kind != "value" and not self.tried[name]
        return max(NOVELTY, appeal) if is_novel else appeal

    def commands_in(self, channel):
        people = [one.person for one in self.people if one.channel.guild_id == channel.guild_id]
        nearby = [one for one in self.channels if one.guild_id and one.guild_id == channel.guild_id]
        return list(
            list_commands(self.discord.world.commands_in(channel).values(), people, nearby, self.roles)
        )

    def never_reached(self, routes):
        commands = {f"/{one.name}" for one in list_commands(self.discord.world.commands.values(), [])}
        actions = {f"race:{one}" for one in (*Command, *ARROWS)} | {f"cup:{one}" for one in CupAction}
        unused_routes = set(routes) - {name.partition(":")[0] for name in self.tried}
        return sorted((commands | actions | self.offered | unused_routes) - set(self.tried))

    def _note(self, message, _sent_at):
        if message not in (recent := self._messages[message.origin.channel]):
            recent.append(message)


class SimulatedPerson:
    def __init__(self, crowd, channel):
        self._crowd, self._random, self._discord = crowd, crowd.random, crowd.discord
        self.person, self.channel = crowd.newcomer(), channel
        self._seconds_per_tap = self._random.uniform(0.15, 0.5)
        self._raced = deque(maxlen=5)

    async def play(self):
        crowd, random = self._crowd, self._random
        while not crowd.going_home:
            await asyncio.sleep(random.uniform(0.5, 4))
            messages = crowd.messages_for(self.person, self.channel)
            if board := next(filter(self._is_my_new_race, messages[: 2 * IN_SIGHT]), None):
                await self._race(board)
            elif random.random() < 0.005:
                self.channel = random.choice(crowd.channels)
            elif random.random() < 0.003:
                self.person = crowd.newcomer()  # so that nothing that is kept for each person can hide
            elif random.random() < 0.05:
                await self._do_something(random.sample(messages, min(1, len(messages))))
            else:
                public = [message for message in messages if not message.private]
                private = [message for message in messages[:IN_SIGHT] if message.private]
                await self._do_something(public[: random.choice([1, 1, IN_SIGHT])] + private[:1])

    def _is_my_new_race(self, message):
        arrow = control_for(message, "left")
        if not arrow or arrow.event in self._raced or "Ends <t:" not in screen.text(message.body):
            return False
        return message.private or names(message, self.person)

    async def _race(self, board):
        random, race = self._random, control_for(board, "left").event
        self._raced.append(race)
        route = [way for way in across_ice(blocks(board)) or self._maze_route(board) if way != WAIT]
        if not route or random.random() < 0.1:  # lost, as everyone is in a cave
            route = route[:3] + random.choices(list(ARROWS), k=5)
            route += random.choice([["leave", WAIT, "leave"]] * 4 + [["stop", WAIT, "stop"], []])
        for action in route:
            await asyncio.sleep(1 if action == WAIT else self._seconds_per_tap * random.uniform(0.5, 1.5))
            if random.random() < 0.01:
                await self._do_something([board])
            if (control := control_for(board, action)) and control.event == race and not board.deleted:
                await self._press(board, {"custom_id": control.custom_id})

    def _maze_route(self, board):
        is_maze = "maze:" in control_for(board, "left").custom_id
        is_stepping = ":step:" in control_for(board, "left").custom_id
        if is_maze and is_stepping:
            return screen.solution(board.body, step=True)
        return through_maze(blocks(board)) if is_maze else []

    async def _do_something(self, messages, may_type=True):
        random = self._random
        buttons = [
            (message, part)
            for message in messages
            for part in screen.components(message.body)
            if "custom_id" in part and not part.get("disabled")
        ]
        weights = [self._appeal_of(message, part) for message, part in buttons]
        is_waiting = any(self._is_in_unfinished_race(message) for message in messages)
        typing, idling = (0, 0.3) if not may_type else (0.3, 5) if is_waiting else (4, 0)
        [choice] = random.choices([*buttons, "type", "idle"], [*weights, typing, idling])
        if choice == "type":
            await self._look_at(await self._type_command())
        elif choice != "idle":
            tap = await self._press(*choice)
            if random.random() < 0.1:  # a double tap, or the second tap that Leave and Stop ask for
                await asyncio.sleep(random.choice([0, 1]))
                await self._press(*choice)
            await self._look_at(tap)

    async def _look_at(self, interaction):
        """A private answer is a menu or a question, which people mostly see through."""
        answer = interaction.message
        if answer and answer.private and self._random.random() < 0.8:
            await asyncio.sleep(1)
            if not (control_for(answer, "left") or answer.deleted):
                await self._do_something([answer], may_type=False)

    def _is_in_unfinished_race(self, message):
        return control_for(message, "stop") and names(message, self.person)

    def _appeal_of(self, message, part):
        action = action_of(part["custom_id"])
        self._crowd.offered.add(action)
        if action.endswith(":join") and names(message, self.person):
            return 0.1
        return self._crowd.appeal(action, "button")

    async def _press(self, message, part):
        choice = self._random.choice(part["options"])["value"] if "options" in part else None
        click = self._discord.click(self.person, message, part["custom_id"], choice)
        return await self._send(action_of(part["custom_id"]), click, message.origin.channel)

    async def _type_command(self):
        crowd, random = self._crowd, self._random
        commands = crowd.commands_in(self.channel)
        if not Permissions(self.person.permissions).manage_guild and random.random() < 0.8:
            commands = [one for one in commands if not one.name.startswith("race-admin")]
        [command] = random.choices(commands, [crowd.appeal(f"/{one.name}", "command") for one in commands])
        values = {}
        for option in command.options:
            if option.name == "language":  # the people and the checks read only English
                continue
            if option.required or random.random() < 0.35:
                values[option.name] = await self._value_for(command, option)
        typed = self._discord.slash(self.person, self.channel, command.name, **values)
        return await self._send(f"/{command.name}", typed, self.channel)

    async def _value_for(self, command, option):
        random = self._random
        if option.choices:
            weights = [self._crowd.appeal(name, "value") for name in option.choices]
            return random.choices(list(option.choices.values()), weights)[0]
        if not option.is_free_text:
            lowest = max(option.lowest, 0)
            return random.randint(lowest, min(option.highest, lowest + random.choice([2, 2, 23])))
        text = random.choice(TEXTS)
        if option.autocomplete:
            typing = self._discord.autocomplete(self.person, self.channel, command.name, option.name, text)
            if offers := (await self._send(f"/{command.name} {option.name}", typing, self.channel)).choices:
                return random.choice(offers)["value"]
        return text

    async def _send(self, name, sending, channel):
        self._crowd.tried[name] += 1
        self._crowd.witness.note_attempt(name, self.person, channel)
        began_at = now()
        interaction = await sending
        self._crowd.witness.note_outcome(interaction, began_at)
        return interaction
