"""A server of four simulated members, who race, hold cups and try tricks through the real bot."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.demo.offline.world import Person
from bot.tasks import now
from game import Maze
from tests.support import screen
from tests.support.card_player import CardPlayer
from tests.support.cups import private_answer, shows, start_cup
from tests.support.people import admin, deletion_menu
from tests.support.wire import until

TWO_TAP_MAZE = Maze.parse("\n".join(["........", *["#######."] * 7]))
"""Little work for people, and a long way for the agent."""
THINKING_S = 1
"""After this wait its route is slow enough to count, however quickly it is then tapped."""
SCRIPTS_PACE_S = 0.125
WALL = "up"
"""From its start."""


class Member(Person):
    def _repr_pretty_(self, printer, _cycle):
        """How Hypothesis names them in the steps of a failure."""
        printer.text(self.name)


MEMBERS = Member(1, "Ann"), Member(2, "Bob"), Member(3, "Cat"), Member(4, "Dan")


class Deed(StrEnum):
    """What must cost nobody else anything."""

    LEAVE = auto()
    STOP = auto()
    BE_TOO_QUICK = auto()
    DELETE = auto()
    BE_HIDDEN = auto()
    BE_BANNED = auto()


class Stage(StrEnum):
    """Of a cup."""

    ROUND = auto()
    CHECK_IN = auto()
    FINAL = auto()


@dataclass(frozen=True)
class Trick:
    who: Person
    deed: Deed
    after: int = 0
    """How many racers have had their turn to finish by then."""


class Club:
    """It tells the ledger who is deleted, hidden or banned, and works nothing out."""

    def __init__(self, wire, ledger):
        self.wire = wire
        self._ledger = ledger

    async def moderate(self, command, who):
        await admin(self.wire, command, member=who)
        await asyncio.sleep(1)
        self._ledger.note_moderation(command, who)

    async def delete(self, who):
        """Returns whether the bot did so, as it refuses during their race."""
        menu = await deletion_menu(self.wire, who)
        await self.wire.press(who, menu, "confirm")
        await asyncio.sleep(1)
        is_deleted = "is deleted" in screen.text(menu.body)
        if is_deleted:
            self._ledger.forget(who)
        return is_deleted

    async def do(self, deed, who, board=None):
        """Any deed but being too quick. Returns whether it takes them out of play."""
        if deed is Deed.DELETE:
            return await self.delete(who)
        if deed is Deed.BE_HIDDEN:
            await self.moderate("hide", who)
        elif deed is Deed.BE_BANNED:
            await self.moderate("ban", who)
        else:
            await self.wire.confirm(who, board, deed.value)
        return deed is not Deed.BE_HIDDEN

    async def run_course(self, board, order, trick=None):
        """People finish in this order, unless the trick stops them. Returns those who finished fairly."""
        started_at = now()
        first_arrow, *route = screen.solution(board.body)
        is_quick = trick and trick.deed is Deed.BE_TOO_QUICK
        script = trick.who if is_quick else None
        for who in order:
            if who != script:
                await self.wire.press(who, board, first_arrow)
        await asyncio.sleep(THINKING_S)

        racing = list(order)
        finished = []
        for turn, who in enumerate(order):
            if trick and not is_quick and trick.after == turn:
                is_out = await self.do(trick.deed, trick.who, board)
                racing = [one for one in racing if not (is_out and one == trick.who)]
            await asyncio.sleep(0.2)
            if who == script:
                wall_taps = [WALL] * int((now() - started_at) / SCRIPTS_PACE_S - len(route))
                await self._tap(who, board, [*wall_taps, first_arrow, *route])
            elif who in racing and screen.is_racing(board.body):
                await self._tap(who, board, route)
                finished.append(who)

        if trick and trick.deed is Deed.STOP:  # it may have been refused while others raced
            await asyncio.sleep(3)
            await self.wire.confirm(trick.who, board, "stop")
        await until(lambda: not screen.is_racing(board.body), poll=0.2)
        await asyncio.sleep(0.5)
        return finished

    async def _tap(self, who, board, arrows):
        for arrow in arrows:
            await self.wire.press(who, board, arrow)

    async def race(self, order, trick):
        """The trickster is the host, and so may stop it."""
        host = trick.who if trick else order[0]
        guests = [one for one in order if one != host]
        board = await self.wire.start_race(host, *guests, difficulty="easy")
        return await self.run_course(board, order, trick)

    async def challenge_from_a_race(self, order):
        """The last to finish sets it. Returns its card."""
        board = await self.wire.start_race(*order, difficulty="easy")
        await self.run_course(board, order)
        details = await private_answer(self.wire, order[-1], board, "Details")
        return (await self.wire.press(order[-1], details, "Challenge")).message

    async def give_up_against_the_rival(self, who, deed):
        board = await self.wire.start_race(who, difficulty="rival")
        await self.do(deed, who, board)
        await self.wire.until_saved(board)

    async def run_alone(self, who, message, trick=None, slower_by_s=0):
        """Plays a cup's round or a challenge. Returns whether they finished fairly."""
        board = await private_answer(self.wire, who, message, "play")
        await shows(board, "Ends")
        await asyncio.sleep(slower_by_s)
        return bool(await self.run_course(board, [who], trick))

    async def series(self, order, trick):
        """Two rounds, with the trick between them. Returns who raced the second, and the podium's text."""
        board = await self.wire.start_race(*order, difficulty="easy", rounds=2)
        await self.run_course(board, order)
        if trick.deed is not Deed.BE_BANNED:
            await self.do(Deed.LEAVE, trick.who, board)
        if trick.deed is not Deed.LEAVE:
            await self.do(trick.deed, trick.who)
        others = [one for one in order if one != trick.who]
        await shows(board, "Ends")
        await self.run_course(board, others)
        return others, await self.wire.until_saved(board)

    async def cup(self, order, finalists, trick=None, stage=None):
        """One round, a final for the first few, and a division for the rest.

        Returns those who finished the final fairly, and those who finished the division.
        """
        board = await start_cup(self.wire, *order, rounds=1, difficulty="easy")
        await shows(board, "Last call")
        left_in = await self._qualify(board, order, trick if stage is Stage.ROUND else None)

        await shows(board, "Check in")
        in_final = []
        for who in left_in[:finalists]:
            await self.wire.press(who, board, "Check in")
            is_out = stage is Stage.CHECK_IN and who == trick.who and await self.do(trick.deed, who)
            if not is_out:
                in_final.append(who)
        await shows(board, "Ends")
        finished = await self.run_course(board, in_final, trick if stage is Stage.FINAL else None)

        division = left_in[finalists:]
        for ahead, who in enumerate(division):
            await self._run_division(who, slower_by_s=ahead)
        await shows(board, "Season")
        await until(lambda: "⏳" not in screen.text(board.body), poll=0.5)
        return finished, division

    async def _run_division(self, who, slower_by_s):
        player = CardPlayer(self.wire, who)
        await until(lambda: screen.button(player.card.body, "play"))
        await self.wire.press(who, player.card, "play")
        await until(lambda: "Ends" in screen.text(player.card.body))
        await asyncio.sleep(slower_by_s)
        await self.run_course(player.card, [who])

    async def _qualify(self, board, order, trick):
        """Only being too quick is done during a run. Any other trick follows the trickster's own."""
        left_in = []
        for ahead, who in enumerate(order):
            deed = trick.deed if trick and trick.who == who else None
            if deed is Deed.BE_TOO_QUICK:
                goes_on = await self.run_alone(who, board, trick)
            else:
                await self.run_alone(who, board, slower_by_s=ahead)
                goes_on = not (deed and await self.do(deed, who))
            if goes_on:
                left_in.append(who)
        return left_in
