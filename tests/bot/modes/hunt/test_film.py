import io

from PIL import Image, ImageChops, ImageSequence

from benchmarks.hunt import play
from bot.modes.hunt.film import film_hunt
from bot.modes.hunt.painter import HuntPainter
from game.hunt.board import Board
from game.hunt.generator import generate_board
from game.hunt.match import Hunt
from game.hunt.players import THINKER


def frames(layout, log):
    gif = Image.open(io.BytesIO(film_hunt(layout, log)))
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def same(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox() is None


def test_the_film_opens_on_the_result_and_shows_every_turn():
    board = generate_board(3, range(9))
    hunt = play(board, [THINKER] * 8, 3, "easy")
    film = frames(str(board), hunt.log)
    painter = HuntPainter(board)
    assert same(film[0], painter.standing(hunt.position))
    assert not same(film[0], film[-1])
    for turn, frame in zip(hunt.turns, film[4::3], strict=True):
        assert same(frame, painter.arrived(turn))


def test_a_hunt_that_was_cut_short_has_no_closing_card():
    film = frames("0o.T.1", "RL")
    assert same(film[0], film[-1])


def test_all_nine_fit_in_one_cell_and_each_is_seen():
    board = Board.parse("012345678.T")
    log = " ".join("R" * count + "." * (9 - count) for count in range(1, 9))
    crowd = Hunt.replay(board, log).position
    assert len(set(crowd.cells.values())) == 1
    painter = HuntPainter(board)
    scenes = {painter.scene(crowd.without(seat)).tobytes() for seat in range(9)}
    assert len(scenes) == 9
