"""A simulated entrant who sees only their own private messages, and does what the newest one says."""

import asyncio
import re
from contextlib import suppress

from tests.support import screen
from tests.support.wire import until


class CardPlayer:
    def __init__(self, wire, who, seconds_per_tap=0.4):
        self._wire, self.who, self._gap = wire, who, seconds_per_tap

    @property
    def messages(self):
        messages = self._wire.discord.world.messages.values()
        return [one for one in messages if one.private and one.origin.person == self.who]

    @property
    def card(self):
        return self.messages[-1]

    async def play(self):
        """From their first private message until one has nothing more to ask. Returns its text."""
        await until(lambda: self.messages, within=5)
        while True:
            card = self.card
            await self._wire.read(card)
            seen, text = card.body, screen.text(card.body)
            if screen.is_racing(seen) and "Ends" in text:
                await self._wire.solve(self.who, card, lambda: self._gap)
            elif screen.is_racing(seen):
                assert "No course by then? Tap an arrow." in text
                await self._wait_then_press(card, "up", self._seconds_until(text))
            elif asked := screen.button(seen, "Play") or screen.button(seen, "Check in"):
                await self._wait_then_press(card, asked["label"], 0)
            elif screen.button(seen, "Back to the cup"):
                await self._wait_then_press(card, "Back to the cup", 0)
            elif not screen.button(seen, "Refresh"):
                return text
            elif "Press Refresh then." in text:
                await self._wait_then_press(card, "Refresh", self._seconds_until(text))
            else:
                every = re.search(r"Press Refresh every (\d+) s", text)
                await self._wait_then_press(card, "Refresh", int(every[1]) if every else 5)

    def _seconds_until(self, text):
        return int(re.findall(r"<t:(\d+):R>", text)[-1]) + 0.5 - self._wire.discord.world.time()

    async def _wait_then_press(self, card, button, seconds):
        """Unless the card changes first."""
        seen = card.body
        with suppress(TimeoutError):
            await until(lambda: card.body != seen, within=seconds, poll=0.25)
        if card.body == seen:
            await self._wire.press(self.who, card, button, seen)
            await asyncio.sleep(0.3)
