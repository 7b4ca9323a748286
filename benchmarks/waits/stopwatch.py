"""Uses commands and buttons one at a time, and notes how long each took to show its answer."""

import asyncio
import re
from collections import defaultdict

from bot.demo.offline.rest import ACKNOWLEDGE, THINKING
from bot.demo.offline.world import Interaction, Message
from bot.tasks import now
from tests.support import screen
from tests.support.tour import control
from tests.support.wire import until

PATIENCE_S = 60


def _control(message, action):
    return screen.button(message.body, action) or control(message, action)


class Stopwatch:
    """Times run from the event's dispatch until the bot sends the answer. "Thinking" is no answer.

    A refusal is quick, so it must not pass for an answer. One that is only a line of text raises
    AssertionError, unless it matches the pattern `says`.
    """

    def __init__(self, wire):
        self.wire = wire
        self.seconds = defaultdict(list)
        """By name, in order of use."""
        self.sizes = defaultdict(list)
        """Of the pictures, in bytes."""
        self.used = set()
        """Each command, option with suggestions, and route of buttons."""
        self._turn = asyncio.Lock()

    def offers(self, command, option, value):
        """Tell whether the bot has a choice. An older version may not."""
        options = self.wire.discord.world.commands[command]["options"]
        [choices] = (one["choices"] for one in options if one["name"] == option)
        return any(choice["value"] == value for choice in choices)

    async def command(self, name, who, where, command, /, says=None, **options):
        """Use a command in the channel `where`, and give the message that answers."""
        async with self._turn:
            asked = await self.wire.discord.slash(who, where, command, **options)
            self.used.add(f"/{command}")
            return await self._note(name, asked, says)

    async def type_in(self, who, where, command, option, typed):
        """Type into an option that suggests values."""
        async with self._turn:
            asked = await self.wire.discord.autocomplete(who, where, command, option, typed)
            assert asked.answered.is_set(), f"/{command} suggested nothing"
            self.seconds[f"/{command}, typing {option}"].append(now() - asked.sent_at)
            self.used.add(f"/{command} {option}")

    async def press(self, name, who, message, action, choice=None, says=None, awaited=None):
        """Read a message, press a control by its label or a part of its id, and give the answer's message.

        With `awaited`, only a frame counts for whose message and body that is true.
        """
        await self.until(lambda: _control(message, action), f"{name}: no {action}", message)
        await self.wire.read(message)
        async with self._turn:
            await self.wire.read(message)  # someone else's turn may have changed it
            tap = await self._click(who, message, _control(message, action)["custom_id"], choice)
            return await self._note(name, tap, says, awaited)

    def old_message(self, who, where, custom_id):
        """Make a message with one button, from before the bot started."""
        world = self.wire.discord.world
        origin = Interaction(world.new_id(), who, where, "/race", None, now())
        row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": custom_id}]}
        message = Message(world.new_id(), origin, private=False)
        world.change(message, {"components": [row]}, {}, now())
        return message

    async def move(self, name, who, board, arrow, awaited=None):
        """Tap an arrow. A bare acknowledgement answers it, as its frame may be on the way already."""
        async with self._turn:
            tap = await self._click(who, board, screen.button(board.body, arrow)["custom_id"])
            if awaited:
                await self._note(name, tap, awaited=awaited)
            else:
                self.seconds[name].append(tap.handled_in)

    async def until(self, condition, complaint, message):
        """Wait for something to show on a message, or fail with what it shows instead."""
        try:
            await until(condition, PATIENCE_S, poll=0.02)
        except TimeoutError:
            raise AssertionError(f"{complaint} in {screen.text(message.body)!r}") from None

    async def _click(self, who, message, custom_id, choice=None):
        tap = await self.wire.discord.click(who, message, custom_id, choice)
        assert tap.answer_type, f"{custom_id} was not answered"
        self.used.add(custom_id.partition(":")[0])
        return tap

    async def _note(self, name, interaction, says=None, awaited=None):
        assert interaction.answer_type, f"{name} was not answered"
        await self.until(lambda: self._answer_to(interaction, awaited), f"{name}: none", interaction.message)
        message, frame = self._answer_to(interaction, awaited)
        text = screen.text(frame.body)
        if says:
            assert re.search(says, text), f"{name} says {text!r}"
        else:
            is_bare = not (frame.body.get("embeds") or frame.body.get("components") or message.files)
            assert not is_bare, f"{name} was refused: {text!r}"
        self.seconds[name].append(frame.sent_at - interaction.sent_at)
        return message

    def _answer_to(self, interaction, awaited):
        """Give the first message and frame that answer an interaction, or None if there is none yet."""
        answered_at = interaction.sent_at + interaction.handled_in
        is_deferred = interaction.answer_type in (THINKING, ACKNOWLEDGE)
        not_before = answered_at + 1e-6 if is_deferred else answered_at - 1e-6
        for message in interaction.message, *interaction.follow_ups:
            for frame in self.wire.frames[message]:
                if frame.sent_at >= not_before and (awaited is None or awaited(message, frame.body)):
                    return message, frame
        return None
