"""A channel's race in which each racer plays on a private board, and the public one shows progress."""

import asyncio

from bot.errors import Refusal
from bot.racing.channel_race import ChannelRace
from bot.racing.private_board import PrivateBoard
from bot.racing.venue import Venue
from bot.repeats import Repeats
from bot.transport.reply import Reply
from bot.views.buttons import Command
from bot.views.frame import Frame
from bot.views.modes import OWN_BOARD_VIEWS
from bot.views.own_board import CALLED_OFF, LEFT, own_frame, waiting_frame
from game.modes import RaceSettings


class OwnBoardRace(ChannelRace):
    def __init__(self, opener: Reply, settings: RaceSettings, venue: Venue) -> None:
        super().__init__(opener, settings, venue)
        self._own_boards: dict[int, PrivateBoard] = {}
        self._openings = Repeats()

    def refresh(self, *, urgent: bool = False) -> None:
        super().refresh(urgent=urgent)
        if urgent:  # the start, a finish or the end; the agent's moves do not concern them
            for board in self._own_boards.values():
                board.message.refresh(urgent=True)

    async def settle(self, within: float) -> None:
        messages = [self.board, *(board.message for board in self._own_boards.values())]
        await asyncio.gather(*(message.settle(within) for message in messages))

    def obey(self, tap: Reply, action: str) -> None:
        if action == Command.BOARD:
            self._open_board(tap)
        elif action in tuple(Command):
            super().obey(tap, action)
            if own := self._own_boards.get(tap.user_id):
                own.message.refresh()
        elif not (own := self._own_board(tap.user_id)).turns_away(tap):
            if self.race and not self.over:
                self.play(self.race, self.seat(self.race, tap), action, tap, own.message)
                self.refresh()
            else:
                own.message.answer(tap)

    def _open_board(self, tap: Reply) -> None:
        if self.over:
            raise Refusal("That race is over. Press Rematch for another.")
        if self.race:
            self.seat(self.race, tap)
        else:
            self.lobby.join(tap.user_id, tap.user_name)
        if self._openings.is_repeat(tap.user_id):
            raise Refusal("Your board is open, just above this note.")
        self.tasks.spawn(self._own_board(tap.user_id).open(tap))
        self.refresh()

    def _own_board(self, user_id: int) -> PrivateBoard:
        if user_id not in self._own_boards:
            self._own_boards[user_id] = PrivateBoard(
                lambda _name: self._draw_own(user_id), self.pace, self.tasks, on_gone=lambda: None
            )
        return self._own_boards[user_id]

    def _draw_own(self, user_id: int) -> Frame:
        view = OWN_BOARD_VIEWS[self.settings.mode]
        if self.race and (racer := self.race.people.get(user_id)):
            return own_frame(view, self.buttons, self.race, racer, self.started_at)
        if user_id not in self.lobby.names:
            return LEFT
        return CALLED_OFF if self.over else waiting_frame(view, self.buttons)
