"""Films a hunt, turn by turn."""

from collections.abc import Iterator

from PIL import Image

from bot.modes.hunt.painter import HuntPainter
from bot.pictures.gif import as_gif
from bot.pictures.titles import Finisher, closing_card
from game.hunt.board import Board
from game.hunt.match import Hunt
from game.hunt.position import Position

POSTER_MS = 1200
CLOSING_MS = 3000
OPENING_MS = 900
GLIDE_MS = 70
GLIDE_SHARES = (1 / 3, 2 / 3)
QUIET_TURN_MS = 240
FIND_MS = 480
RETURN_MS = 900
"""A turn's last frame is held longer the more there is to see."""


def film_hunt(layout: str, log: str) -> bytes:
    """Make a GIF from what is stored of a hunt. A hunt that was cut short crowns nobody at its end."""
    return as_gif(_shots(Hunt.replay(Board.parse(layout), log)))


def _shots(hunt: Hunt) -> Iterator[tuple[Image.Image, int]]:
    """It opens on how the hunt ended, as a phone may show the first frame alone."""
    board = hunt.position.board
    painter = HuntPainter(board)
    poster = painter.standing(hunt.position)
    yield poster, POSTER_MS
    yield painter.standing(Position.opening(board)), OPENING_MS
    for turn in hunt.turns:
        for share in GLIDE_SHARES:
            yield painter.moving(turn, share), GLIDE_MS
        hold_ms = FIND_MS if turn.finds else QUIET_TURN_MS
        yield painter.arrived(turn), RETURN_MS if turn.returned else hold_ms
    winners = [Finisher(seat, place=1, time_ms=0) for seat in hunt.position.leaders()]
    yield closing_card(poster, winners) if hunt.over else poster, CLOSING_MS
