"""Simulated entrants. Like people, they know only what their screens show, and can only press buttons."""

import asyncio
from collections.abc import Callable
from random import Random

from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Interaction, Message, Person
from bot.demo.people import FIRST_SIMULATED_ID, person_numbered
from bot.demo.reading import CupButton, blocks, control_for, controls, names, offers_division, open_round
from bot.demo.route_finders import RouteFinder
from bot.tasks import now
from bot.views.buttons import Command
from game.grid import Direction

SECONDS_PER_TAP = 0.6, 1.3
"""From the quickest entrant to the slowest."""
TAPS_SPENT_READING = 2
EARLIEST_ARRIVAL_S, MEAN_ARRIVAL_S, LATEST_ARRIVAL_S = 1, 4, 15
"""After a button appears. Nine in ten press it within ten seconds, and none before reading it."""
LOOK_EVERY_S = 0.25
BOARD_WITHIN_S = 10


def simulated_person(number: int) -> Person:
    return person_numbered(FIRST_SIMULATED_ID + number)


class SimulatedEntrant:
    def __init__(
        self,
        discord: OfflineDiscord,
        person: Person,
        cup_message: Callable[[], Message],
        find_route: RouteFinder,
    ) -> None:
        self._discord, self._person = discord, person
        self._cup_message, self._find_route = cup_message, find_route
        self._random = Random(person.id)
        self._seconds_per_tap = self._random.uniform(*SECONDS_PER_TAP)

    async def play(self, join_after_s: float) -> None:
        """Joins the cup, and plays whatever it offers until cancelled."""
        await asyncio.sleep(join_after_s)
        await self._press(self._cup_message(), CupButton.JOIN)
        played, checked_in, has_had_last_race = None, False, False
        while True:
            cup = self._cup_message()
            if (round := open_round(cup)) and round != played:
                await self._arrive()
                played = round if await self._play_round() else played
            elif control_for(cup, CupButton.CHECK_IN) and not checked_in:
                await self._arrive()
                checked_in = bool(await self._press(self._cup_message(), CupButton.CHECK_IN))
            elif checked_in and control_for(cup, Command.BOARD):
                checked_in = False  # a final that is cut short has a new check-in
                if names(cup, self._person):  # at once, as a crowded board has no room for names
                    has_had_last_race = True
                    await self._race_when_shown()
            elif offers_division(cup) and not has_had_last_race:
                await self._arrive()
                has_had_last_race = await self._play_round()
            await asyncio.sleep(LOOK_EVERY_S)

    async def _arrive(self) -> None:
        after_s = self._random.expovariate(1 / MEAN_ARRIVAL_S)
        await asyncio.sleep(min(max(EARLIEST_ARRIVAL_S, after_s), LATEST_ARRIVAL_S))

    async def _play_round(self) -> bool:
        """Tells whether the bot answered Play, with a course or with the reason for none."""
        answer = await self._private_answer(CupButton.PLAY)
        if answer:
            await self._race(answer)
        return answer is not None

    async def _private_answer(self, action: str) -> Message | None:
        """Press a button of the cup's message, and wait for the private one that it brings."""
        tap = await self._press(self._cup_message(), action)
        give_up_at = now() + BOARD_WITHIN_S
        while tap and now() < give_up_at:
            for answer in tap.message, *tap.follow_ups:
                if answer and answer.private and controls(answer):
                    return answer
            await asyncio.sleep(LOOK_EVERY_S)
        return None

    async def _race_when_shown(self) -> None:
        """Run the final, on a private board if the public one has no arrows."""
        own = None
        while control_for(cup := self._cup_message(), Command.BOARD):
            if own is None and not control_for(cup, Direction.LEFT):
                await asyncio.sleep(EARLIEST_ARRIVAL_S)
                own = await self._private_answer(Command.BOARD)
            if self._route_on(own or cup):
                await self._race(own or cup)
                return
            await asyncio.sleep(LOOK_EVERY_S)

    async def _race(self, board: Message) -> None:
        route = self._route_on(board)
        await asyncio.sleep(TAPS_SPENT_READING * self._pause())
        for action in route:
            ready_at = now() + self._pause()
            await self._press(board, action)
            await asyncio.sleep(ready_at - now())

    def _route_on(self, board: Message) -> list[str]:
        return self._find_route(blocks(board)) if control_for(board, Direction.LEFT) else []

    def _pause(self) -> float:
        return self._seconds_per_tap * self._random.uniform(0.7, 1.3)

    async def _press(self, message: Message, action: str) -> Interaction | None:
        control = control_for(message, action)
        return await self._discord.click(self._person, message, control.custom_id) if control else None
