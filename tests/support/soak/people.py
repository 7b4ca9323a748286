"""Simulated people. They press what their screens offer, and type what Discord lists."""

import asyncio
from collections import deque

from discord import AppCommandOptionType, Permissions

from bot.demo.offline.world import Person
from bot.demo.reading import offers_division, open_round
from bot.tasks import now
from bot.views.buttons import ARROWS
from game.hunt.position import TURNS
from tests.support import screen
from tests.support.soak.english import LOCALES
from tests.support.soak.errands import Errands
from tests.support.soak.level_files import level_file
from tests.support.soak.sight import toward_gold
from tests.support.wire import READING_S

TEXTS = "", "1", "Lisbon", "Europe/Berlin", "no such thing", "@everyone **🦊**", "9" * 30
IN_SIGHT = 3
PATIENCE_S = 20
POINTLESS = 0.1
"""The appeal of what is plainly no use, such as joining twice. People do it even so."""
ONCE_A_ROUND = "cup:play", "cup:check-in", "cup:start", "cup:arrive"
SLOW_SHARE, LOST_SHARE = 0.05, 0.05
HUNTS_GIVEN_UP = 0.1
SLIP_SHARE = 0.04
SCRIPT_EVERY, READER_EVERY = 17, 13
"""By user id: who taps with no pause, and who plays on a text board."""
PAUSE = "pause"
GIVING_UP = [["leave", PAUSE, "leave"]] * 4 + [["stop", PAUSE, "stop"], []]


class SimulatedPerson:
    def __init__(self, crowd, channel):
        self._crowd, self._random, self._discord = crowd, crowd.random, crowd.discord
        self.person, self.channel, self.home = crowd.newcomer(), channel, channel
        self._done = deque(maxlen=8)
        self._errands, self._last_result = Errands(crowd, self), ""
        self._cup = []
        """The last one's message, which ends as its podium."""
        self._has_text_board = None
        """The last person in this seat to have switched it on."""

    async def play(self):
        crowd, random = self._crowd, self._random
        while not crowd.going_home:
            await asyncio.sleep(random.uniform(0.5, 3))
            if self.person.id % READER_EVERY == 2 and self._has_text_board != self.person:
                self._has_text_board = self.person
                await self._errands.switch_text_board_on()
            messages = crowd.messages_for(self.person, self.channel)
            cup = crowd.cup_in(self.channel)
            self._cup = cup or self._cup
            if self._cup and self._cup[0].deleted:
                self._cup = []
                await self.type(self.channel, "cup")  # which posts it again
            elif not cup:
                await self._errands.keep_the_league_going()
            if board := next(filter(self._is_my_new_race, cup + messages[: 2 * IN_SIGHT]), None):
                await self._race(board)
            elif result := next(filter(self._is_my_new_result, self._cup + messages[:IN_SIGHT]), None):
                self._last_result = crowd.look_at(result).ids["details"]
                await self._errands.look_back(result)
            elif not cup and random.random() < (
                crowd.chances["wander"] if self.channel == self.home else 0.05
            ):
                self.channel = random.choice(crowd.channels) if self.channel == self.home else self.home
            elif not cup and random.random() < crowd.chances["retire"]:
                self.person = crowd.newcomer()  # so that nothing that is kept for each person can hide
            elif random.random() < 0.03:
                await self._do_something(random.sample(messages, min(1, len(messages))))
            else:
                public = [message for message in messages if not (message.private or message in cup)]
                private = [message for message in messages[:IN_SIGHT] if message.private]
                await self._do_something(cup + public[: random.choice([1, 1, IN_SIGHT])] + private[:1])

    def _is_my_new_race(self, message):
        sight = self._crowd.look_at(message)
        if not (sight.is_running or sight.is_counting_down) or _race_on(sight) in self._done:
            return False
        if message.private:
            return "race:left" in sight.ids
        return _race_on(sight) and sight.names(self.person)

    def _is_my_new_result(self, message):
        sight = self._crowd.look_at(message)
        is_new = sight.ids.get("details", "") > self._last_result
        return is_new and sight.names(self.person) and not message.deleted

    async def _race(self, board):
        crowd, random = self._crowd, self._random
        self._done.append(_race_on(crowd.look_at(board)))
        board = await self._my_board(board)
        sight = await self._wait_while(board, lambda sight: sight.is_counting_down)
        if not (sight.is_running and "race:left" in sight.ids):
            return
        self._done.append(_race_on(sight))
        if sight.hunt_turn:
            await self._hunt(board)
            return
        route = sight.route()
        if route is None:
            route = crowd.known_route(sight.ids["race:left"])
        if not route or random.random() < LOST_SHARE:
            route = route[:3] + random.choices(list(ARROWS), k=3) + random.choice(GIVING_UP)
        await self._wait_while(board, lambda sight: sight.holds_back(self.person))
        pauses = (0.1, 1.5) if random.random() < SLOW_SHARE else (0.08, 0.16)
        pauses = (0, 0) if self.person.id % SCRIPT_EVERY == 3 else pauses
        tempted_at = random.randrange(3 * len(route))
        for number, step in enumerate(route):
            if number == tempted_at and await self._errands.while_playing():
                return
            await asyncio.sleep(1 if step == PAUSE else random.uniform(*pauses))
            if random.random() < 0.05 / len(route):
                await self._do_something([board])
            await self._use(board, sight, f"race:{step}")
        await self._errands.while_playing()

    async def _hunt(self, board):
        """Pick an arrow a turn. Some picks are careless, late or made twice, and some people give up."""
        crowd = self._crowd
        random = self._random
        race_id = _race_on(crowd.look_at(board))
        tempted_in = random.randrange(3 * TURNS)
        gives_up_in = random.randrange(TURNS) if random.random() < HUNTS_GIVEN_UP else None
        for number in range(3 * TURNS):
            await asyncio.sleep(random.uniform(0.4, 1.2))
            sight = crowd.look_at(board)
            if board.deleted or not (sight.hunt_turn and _race_on(sight) == race_id):
                break
            if number == tempted_in and await self._errands.while_playing():
                return
            if number == gives_up_in:
                for step in random.choice(GIVING_UP):
                    await asyncio.sleep(0.5)
                    await self._use(board, sight, f"race:{step}")
                return
            await self._pick(board, sight)
        await self._errands.while_playing()

    async def _pick(self, board, sight):
        """Tap, and wait for the next turn. On a board in words, people pick blindly."""
        random = self._random
        token = sight.token_of(self.person)
        arrow = random.choice(list(ARROWS))
        if token and not sight.is_in_words and random.random() > SLIP_SHARE:
            arrow = toward_gold(sight.body, token) or arrow
        custom_id = sight.ids.get(f"race:{arrow}")
        if not custom_id:
            return
        await self.press(board, f"race:{arrow}", {"custom_id": custom_id})
        if random.random() < SLIP_SHARE:
            await asyncio.sleep(random.choice([0, 1]))
            await self.press(board, f"race:{arrow}", {"custom_id": custom_id})
        await self._wait_while(
            board, lambda shown: shown.hunt_turn == sight.hunt_turn and not shown.refuses_pick_of(self.person)
        )

    async def _my_board(self, board):
        """A cave, and a race in words, are played on a private one."""
        crowd, sight = self._crowd, self._crowd.look_at(board)
        if board.private or ("race:left" in sight.ids and self._has_text_board != self.person):
            return board
        for message in crowd.messages_for(self.person, self.channel):
            own = crowd.look_at(message)
            if message.private and "race:left" in own.ids and _race_on(own) == _race_on(sight):
                return message
        sight = await self._wait_while(board, lambda sight: sight.is_counting_down)
        if "race:board" not in sight.ids:
            return board
        await asyncio.sleep(READING_S)
        opened = await self.press(board, "race:board", {"custom_id": sight.ids["race:board"]})
        return opened.message or board

    async def _wait_while(self, message, holds):
        give_up_at = now() + PATIENCE_S
        while holds(sight := self._crowd.look_at(message)) and now() < give_up_at:
            await asyncio.sleep(0.3)
            if sight.is_in_words and sight.is_running and not sight.hunt_turn:  # it changes only when tapped
                await asyncio.sleep(1)
                await self._insist(message, "race:look", sight.ids["race:look"])
        return sight

    async def _use(self, board, sight, action):
        """Tap a board's button. Stop, which asks for two taps, may be on the menu behind More."""
        if custom_id := sight.ids.get(action):
            await self._insist(board, action, custom_id)
        elif action == "race:stop" and "race:more" in sight.ids and self._crowd.look_at(board).is_open:
            menu = (await self.press(board, "race:more", {"custom_id": sight.ids["race:more"]})).message
            for _ in range(2):
                await asyncio.sleep(1)
                if custom_id := menu and self._crowd.look_at(menu).ids.get(action):
                    await self._insist(menu, action, custom_id)

    async def _insist(self, board, action, custom_id):
        """A tap that Discord shows as failed is tried again, while its button is there."""
        for _ in range(3):
            if board.deleted or all(
                part.get("custom_id") != custom_id for part in screen.components(board.body)
            ):
                return
            if (await self.press(board, action, {"custom_id": custom_id})).answered.is_set():
                return

    async def _do_something(self, messages, may_type=True):
        random, sights = self._random, [self._crowd.look_at(message) for message in messages]
        is_waiting = any(
            sight.is_open or "cup:show" in sight.ids or "cup:play" in sight.ids for sight in sights
        )
        buttons = [(sight.message, action, part) for sight in sights for action, part in sight.buttons]
        weights = [
            self._appeal_of(sight, action, is_waiting) for sight in sights for action, _ in sight.buttons
        ]
        typing, idling = (0, 0.3) if not may_type else (0.5, 20) if is_waiting else (4, 0)
        [choice] = random.choices([*buttons, "type", "idle"], [*weights, typing, idling])
        if choice == "type":
            await self._look_at(await self._type_command())
        elif choice != "idle":
            message, action, _ = choice
            if action in ONCE_A_ROUND:
                self._done.append(_turn(self._crowd.look_at(message), action))
            tap = await self.press(*choice)
            if random.random() < 0.07:  # a double tap, or the second tap that Leave and Stop ask for
                await asyncio.sleep(random.choice([0, 1]))
                await self.press(*choice)
            await self._look_at(tap)
            if action in ("race:join", "cup:join", "cup:check-in"):
                await self._errands.while_playing()

    async def _look_at(self, interaction):
        """A private answer is a board, a menu or a question, which people mostly see through."""
        answer = interaction.message
        if answer and answer.private and self._is_my_new_race(answer):
            await self._race(answer)
        elif answer and answer.private and self._random.random() < 0.8:
            await asyncio.sleep(1)
            if not ("race:left" in self._crowd.look_at(answer).ids or answer.deleted):
                await self._do_something([answer], may_type=False)

    def _appeal_of(self, sight, action, is_waiting):
        self._crowd.offered.add(action)
        appeal = self._crowd.appeal(action, "button", self.channel)
        if action.endswith(":join"):
            is_pointless = sight.is_running or sight.names(self.person)
        elif action == "race:start":
            is_pointless = not sight.names_first(self.person)
        elif action == "cup:start" and ":t>" in sight.text:  # it starts by itself at that time
            return min(appeal, POINTLESS / 50)
        elif action in ONCE_A_ROUND:
            is_pointless = _turn(sight, action) in self._done and not sight.awaits(self.person)
        else:
            is_pointless = action in ("race:rematch", "challenge:play") and is_waiting
        return min(appeal, POINTLESS) if is_pointless else appeal

    async def press(self, message, action, part):
        choice = self._random.choice(part["options"])["value"] if "options" in part else None
        if action == "help:text-off":  # a reader then switches it on again
            self._has_text_board = None
        self._crowd.witness.note_tap(self.person, part["custom_id"])
        click = self._discord.click(self.person, message, part["custom_id"], choice)
        return await self._send(action, click, message.origin.channel, message)

    async def _type_command(self):
        crowd, random = self._crowd, self._random
        commands = crowd.commands_in(self.channel)
        if not Permissions(self.person.permissions).manage_guild and random.random() < 0.8:
            commands = [one for one in commands if not one.name.startswith("race-admin")]
        [command] = random.choices(
            commands, [crowd.appeal(f"/{one.name}", "command", self.channel) for one in commands]
        )
        values = {}
        for option in command.options:
            if option.required or random.random() < (0.9 if option.name == "mode" else 0.35):
                values[option.name] = await self._value_for(command, option)
        return await self.type(self.channel, command.name, **values)

    async def type(self, channel, command, /, **values):
        typed = self._discord.slash(self.person, channel, command, **values)
        named = [value for value in values.values() if isinstance(value, Person)]
        return await self._send(f"/{command}", typed, channel, named=named)

    async def _value_for(self, command, option):
        random = self._random
        if option.kind is AppCommandOptionType.attachment:
            return self._discord.upload("level.txt", level_file(self._crowd.some_mode(), random))
        if option.choices:
            weights = [self._crowd.appeal(name, "value") for name in option.choices]
            return random.choices(list(option.choices.values()), weights if any(weights) else None)[0]
        if not option.is_free_text:
            lowest = max(option.lowest, 0)
            return random.randint(lowest, min(option.highest, lowest + random.choice([2, 2, 23])))
        text = random.choice(TEXTS)
        if option.autocomplete:
            typing = self._discord.autocomplete(self.person, self.channel, command.name, option.name, text)
            if offers := (await self._send(f"/{command.name} {option.name}", typing, self.channel)).choices:
                return random.choice(offers)["value"]
        return text

    async def _send(self, name, sending, channel, message=None, named=()):
        self._crowd.tried[name] += 1
        self._discord.world.locales[self.person.id] = LOCALES[self.person.id % len(LOCALES)]
        await self._crowd.witness.note_attempt(name, self.person, channel, message, named)
        began_at = now()
        interaction = await sending
        self._crowd.witness.note_outcome(interaction, began_at)
        return interaction


def _turn(sight, action):
    return sight.ids.get(action), open_round(sight.message), offers_division(sight.message)


def _race_on(sight):
    """The id of the race whose board it is."""
    button = sight.ids.get("race:left") or sight.ids.get("race:board")
    return button and button.split(":")[1]
