"""What Details tells of a stored hunt."""

from collections import Counter

from bot.language import say, say_count
from bot.models.results import RaceRecord
from bot.modes.hunt.emoji import crowds_of, draw_board
from bot.modes.hunt.words import TILES
from bot.views.frame import Field
from game.hunt.board import Board
from game.hunt.match import Hunt
from game.hunt.position import Position


def stored_hunt(record: RaceRecord) -> Hunt:
    """Play a stored hunt again, as far as it went."""
    return Hunt.replay(Board.parse(record.layout), record.log or "")


def haul(hunt: Hunt, seat: int) -> list[str]:
    """Count a seat's pieces, what sharing them cost it, and the turns in which it stood still."""
    finds = [find for turn in hunt.turns for find in turn.finds if seat in find.seats]
    found = Counter(find.worth for find in finds)
    facts = [" ".join(f"{tile}×{found[worth]}" for worth, tile in reversed(TILES.items()) if found[worth])]
    if given_away := sum(find.worth - find.share for find in finds):
        # Translators: the gold that went to others who reached a piece in the same turn.
        facts.append(say("−{gold} shared", gold=given_away))
    if idle := sum(seat in turn.stayed for turn in hunt.turns):
        facts.append(say_count("{count} turn idle", "{count} turns idle", idle))
    return [fact for fact in facts if fact]


def opening_picture(hunt: Hunt) -> Field:
    """Draw the board as it was before the first turn."""
    opening = Position.opening(hunt.position.board)
    return Field(say("How it began"), draw_board(opening, crowds_of(opening)))
