"""A game of simultaneous turns, with no `Race` in it, shares the lobby, the messages and the saving."""

from dataclasses import dataclass, field

import pytest

from bot.models.results import RaceRecord, RacerRecord
from bot.racing.match_types import MATCH_TYPES, MatchType
from bot.views.buttons import RaceButtons
from bot.views.frame import Frame
from game.race import Outcome
from tests.support import screen
from tests.support.wire import ANN, BOB, until, until_quiet

TURN_MS = 6000


@dataclass
class Bidder:
    seat: int
    name: str
    bid: int = 0
    racing: bool = True
    is_home: bool = False

    @property
    def has_moved(self):
        return self.bid > 0


@dataclass
class Auction:
    """One turn, in which everyone bids in secret. The highest bid wins."""

    people: dict = field(default_factory=dict)
    outcome: Outcome | None = None
    finishes = 0
    turn = 1
    deadline_ms = TURN_MS
    next_event_ms = TURN_MS

    def line_up(self, players, waits):
        self.people = {player.user_id: Bidder(player.seat, player.name) for player in players}

    def is_costly(self, player, action):
        return False

    def play(self, player, action, now_ms):
        self.people[player.user_id].bid = int(action)
        if all(bidder.has_moved for bidder in self.people.values()):
            self.end(Outcome.COMPLETE)

    def advance(self, now_ms):
        if now_ms >= TURN_MS:
            self.end(Outcome.TIME_UP)
        return False

    def next_job(self):
        return None

    def stop(self, stopper, now_ms):
        self.end(Outcome.STOPPED)

    def end(self, outcome):
        self.outcome = outcome

    def record(self, header):
        best_first = sorted(self.people.items(), key=lambda entry: -entry[1].bid)
        racers = [
            RacerRecord(bidder.seat, user_id, bidder.name, place, TURN_MS, 1, False, False, ())
            for place, (user_id, bidder) in enumerate(best_first, 1)
        ]
        return RaceRecord(header, "auction", self.outcome, tuple(racers))


class AuctionScreens:
    def __init__(self, state):
        self._state = state

    def controls(self, on):
        buttons = RaceButtons.of(self._state.description)
        return [(buttons.move("1", "1️⃣", on), buttons.move("2", "2️⃣", on))]

    def countdown(self, rows, way_to_unstick):
        return Frame("Get ready", rows=tuple(rows))

    def board(self, rows):
        return Frame("Bid now", rows=tuple(rows))

    def result(self, record):
        return Frame(f"{record.outcome}: {record.racers[0].name} wins")


@pytest.fixture(autouse=True)
def mazes_are_auctions(monkeypatch):
    async def prepare(_maker, _description):
        return Auction()

    monkeypatch.setitem(MATCH_TYPES, "maze", MatchType(prepare, AuctionScreens, lambda screens, _: screens))


async def start_auction(wire, **options):
    board = await wire.slash(ANN, **options)
    await wire.press(BOB, board, "Join")
    await wire.press(ANN, board, "Start")
    await shows(board, "Bid now")
    return board


async def shows(board, text):
    await until(lambda: text in screen.text(board.body))


async def stored_places(wire):
    await until_quiet()
    rows = await wire.bot.arena.database.fetch("SELECT name, place FROM results ORDER BY race_id, place")
    return [tuple(row) for row in rows]


async def test_the_last_pick_ends_the_turn_and_the_result_is_stored(wire):
    board = await start_auction(wire)
    await wire.press(ANN, board, "1")
    await wire.press(BOB, board, "2")
    await shows(board, "complete: Bob wins")
    assert await stored_places(wire) == [("Bob", 1), ("Ann", 2)]


async def test_the_clock_ends_a_turn_that_someone_misses(wire):
    board = await start_auction(wire)
    await wire.press(ANN, board, "1")
    await shows(board, "time up: Ann wins")
    assert await stored_places(wire) == [("Ann", 1), ("Bob", 2)]


async def test_the_host_can_stop_it(wire):
    board = await start_auction(wire)
    await wire.confirm(ANN, board, "Stop")
    await shows(board, "stopped")


async def test_it_plays_as_a_series(wire):
    board = await start_auction(wire, rounds=2)
    for _round in range(2):
        await shows(board, "Bid now")
        await wire.press(ANN, board, "1")
        await wire.press(BOB, board, "2")
        await shows(board, "Bob won round")
    await shows(board, "Bob wins the series!")
