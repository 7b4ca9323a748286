"""What a hunt's board says, on boards that are small enough to follow by eye."""

import pytest

from bot.demo.offline.world import Person
from bot.modes.hunt.emoji import crowds_of, draw_board, who_shares_a_cell
from bot.modes.hunt.recap import haul
from bot.modes.hunt.words import state_of_play, what_was_found, when_gold_returns
from game.hunt.board import Board
from game.hunt.match import Hunt
from tests.support import screen
from tests.support.hunts import play_hunt, start_hunt
from tests.support.wire import ANN, BOB, CAT


def after(layout, log):
    return Hunt.replay(Board.parse(layout), log)


@pytest.mark.parametrize(
    ("log", "headline"),
    [
        ("", "Pick an arrow"),
        (".L", "🦊 leads by 1"),
        (".L R.", "🦊 would win the tie"),
        ("R. .L", "🤖 would win the tie"),
        ("RL", "Neck and neck"),
        (".L R." + " .." * 17, "Last turn! 🦊 would win the tie"),
    ],
)
def test_the_headline_says_who_would_win(log, headline):
    assert state_of_play(after("0o.T.o1", log).position) == headline


@pytest.mark.parametrize(
    ("log", "legend"),
    [
        ("", ""),
        ("R.", "After 💎💎💎💰, all gold returns"),
        ("RL RL", "After 💰, all gold returns"),
        ("RL RL R.", "After 💎💎💎, all gold returns"),
        ("RL RL" + " .." * 17, ""),
    ],
)
def test_the_last_gems_are_counted_down_while_the_gold_can_still_return(log, legend):
    assert when_gold_returns(after("0xxTxx1", log).position) == legend


@pytest.mark.parametrize(
    ("layout", "log", "news"),
    [
        ("0T1", "RL", "🦊 and 🤖 share the chest"),
        ("0T1\n#2#", "RLU", "🦊🐸🤖 share 💰"),
        ("0o.x1", "RL", "🦊 takes a gem"),
        ("0oTo1", "RL", "Coins for 🦊🤖"),
        ("0.T.1", "RL", "Nobody found gold"),
    ],
)
def test_the_last_turn_is_told(layout, log, news):
    assert what_was_found(after(layout, log).turns[-1]) == news


@pytest.mark.parametrize(
    ("picked", "viewer", "together"), [((), None, "🦊🐸🤖"), ({1}, None, "🐸🦊🤖"), ({2}, 2, "🐸🦊🤖")]
)
def test_everyone_in_a_shared_cell_can_find_themselves(picked, viewer, together):
    position = after("0.1\n#2T", "RLU").position
    crowds = crowds_of(position, picked, viewer)
    assert draw_board(position, crowds) == f"◾{together[0]}◾\n🟫◾💰"
    assert who_shares_a_cell(crowds) == f"Together: {together}"


def test_details_add_up_to_the_score():
    hunt = after("0oTo1", "RL RL ..")
    assert haul(hunt, 1) == ["💰×1 🔸×1", "−2 shared", "1 turn idle"]
    assert hunt.position.scores[1] == 5 + 1 - 2


async def test_a_board_announces_the_golds_return_and_never_changes_its_height(wire):
    board = await play_hunt(wire, ANN, BOB, CAT, difficulty="hard")
    texts = [screen.text(shown.body) for shown in wire.frames[board] if "◾" in str(shown.body)]
    assert any("all gold returns" in text for text in texts)
    assert len({text.count("\n") for text in texts}) == 1


async def test_a_crowded_board_keeps_a_names_last_digit_apart_from_the_gold(wire):
    board = await start_hunt(wire, *(Person(number, f"Kim {number}") for number in range(1, 6)))
    assert "🐸 Kim 2: **0**" in screen.text(board.body)
