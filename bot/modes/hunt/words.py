"""What is said about a hunt: its rules, and what a turn did."""

from collections.abc import Iterable

from bot.language import later, say
from bot.modes import tiles
from bot.modes.view import Guide
from bot.views.words import TOKENS
from game.course import Controls
from game.hunt import board
from game.hunt.clock import TURN_MS
from game.hunt.position import TURNS, Find, Position, Turn
from game.race import AGENT_SEAT

TILES = {board.COIN: tiles.COIN, board.GEM: tiles.GEM, board.CHEST: tiles.TREASURE}
"""By worth."""
FEW_TREASURES = 4
AGENTS = {
    "easy": later("Grabs what is near, or wanders."),
    "medium": later("Weighs its options, and may slip."),
    "hard": later("Thinks many turns ahead."),
}
"""Describes the agent in the lobby, by difficulty."""


class HuntGuide(Guide):
    """Explains the hunt to players."""

    def summary(self) -> str:
        return say("**Hunt:** outwit the others for gold.")

    def goal(self, controls: Controls) -> str:
        goal = say(
            "Each turn, everyone secretly picks an arrow, and then all move at once. "
            "The richest after {turns} turns wins.",
            turns=TURNS,
        )
        return f"{goal}\n{worths()}"

    def rules(self) -> str:
        rules = say(
            "Gold goes to whoever reaches it, shared if several do. "
            "It all comes back once only coins are left.\n"
            "Of two with the same gold, whoever was ahead stays ahead.\n"
            "{wall} is a wall. ✅ has picked, and ◽ has not. 💤 has missed two turns, "
            "and is not waited for until they tap.",
            wall=tiles.WALL,
        )
        return f"{turn_rule(TURN_MS)}\n{rules}"


def turn_rule(turn_ms: int) -> str:
    """Say how long a turn is."""
    return say("You have {seconds} s to pick, or you stay where you are.", seconds=turn_ms // 1000)


def too_late_to_join() -> str:
    """Tell a latecomer why they cannot play."""
    return say("This hunt has begun, so nobody can join it now. Catch the rematch!")


def worths() -> str:
    """Give the key to the gold."""
    return " · ".join(f"{tile}\u00a0{worth}" for worth, tile in TILES.items())


def tokens(seats: Iterable[int]) -> str:
    """Line up animals, with the agent last."""
    return "".join(TOKENS[seat] for seat in _people_first(seats))


def _people_first(seats: Iterable[int]) -> list[int]:
    return sorted(seats, key=lambda seat: seat == AGENT_SEAT)


def state_of_play(position: Position) -> str:
    """Say who would win if the hunt ended now."""
    first, second, *_ = position.places
    if gap := position.scores[first] - position.scores[second]:
        lead = say("{racer} leads by {gold}", racer=TOKENS[first], gold=gap)
    elif position.leaders() == [first]:
        lead = say("{racer} would win the tie", racer=TOKENS[first])
    else:
        lead = say("Neck and neck") if position.scores[first] else say("Pick an arrow")
    return f"{say('Last turn!')} {lead}" if position.turns_left == 1 else lead


def when_gold_returns(position: Position) -> str:
    """Show the gems and chest that must go before the gold comes back, once they are few."""
    treasure = sorted(worth for worth in position.gold.values() if worth > board.COIN)
    if not 0 < len(treasure) <= FEW_TREASURES or position.turns_left == 1:
        return ""
    # Translators: {tiles} are the last few gems, as emoji. Keep it short.
    return say("After {tiles}, all gold returns", tiles="".join(TILES[worth] for worth in treasure))


def what_was_found(turn: Turn) -> str:
    """Tell a turn's richest finds in one short line."""
    if not turn.finds:
        return say("Nobody found gold")
    richest = [find for find in turn.finds if find.worth == turn.finds[0].worth]
    if len(richest) == 1:
        return _one_find(richest[0])
    finders = tokens(seat for find in richest for seat in find.seats)
    if richest[0].worth == board.COIN:
        return say("Coins for {racers}", racers=finders)
    return say("Gems for {racers}", racers=finders)


def _one_find(find: Find) -> str:
    *others, last = _people_first(find.seats)
    if len(others) > 1:  # a sentence would wrap
        return say("{racers} share {tile}", racers=tokens(find.seats), tile=TILES[find.worth])
    if others:
        return _shared(find.worth, tokens(others), TOKENS[last])
    if find.worth == board.CHEST:
        return say("{racer} takes the chest", racer=TOKENS[last])
    if find.worth == board.GEM:
        return say("{racer} takes a gem", racer=TOKENS[last])
    return say("{racer} takes a coin", racer=TOKENS[last])


def _shared(worth: int, racers: str, last: str) -> str:
    if worth == board.CHEST:
        return say("{racers} and {last} share the chest", racers=racers, last=last)
    if worth == board.GEM:
        return say("{racers} and {last} share a gem", racers=racers, last=last)
    return say("{racers} and {last} share a coin", racers=racers, last=last)


def gains(turn: Turn) -> dict[int, int]:
    """Give the gold that a turn brought, by seat."""
    return {seat: find.share for find in turn.finds for seat in find.seats}
