"""The commands and buttons of races, hunts, dailies, challenges and cups, played in real time."""

import asyncio

from bot.racing.second_taps import DOUBLE_TAP_S
from bot.views.words import TOKENS
from tests.support import screen
from tests.support.challenges import HOOK
from tests.support.hunts import best_arrow, cell_of, turn_of
from tests.support.tour import control
from tests.support.wire import quickly, stage

HUNT_TURNS = 5
READING_A_TURN_S = 0.6


def _in_private(message, _body):
    """A tap may redraw a public message first, and only then bring what it asks for."""
    return message.private


def _is_running(board):
    return screen.is_racing(board.body) and "Ends" in screen.text(board.body)


def _showing(text):
    return lambda _message, body: text in screen.text(body)


def _offering(label):
    return lambda _message, body: screen.button(body, label)


async def _solve(watch, name, who, board, is_saved=None):
    """Tap the way to the treasure. With `is_saved`, the last tap is timed until the result is final."""
    await watch.until(lambda: _is_running(board), f"{name}: no start", board)
    *arrows, last = screen.solution(board.body)
    for arrow in arrows:
        await asyncio.sleep(quickly())
        await watch.move("race: an arrow", who, board, arrow)
    await asyncio.sleep(quickly())
    await watch.move(f"{name}: the finish" if is_saved else "race: an arrow", who, board, last, is_saved)


async def _stop(watch, who, message):
    await watch.press("race: Stop", who, message, "stop", says=".")
    await asyncio.sleep(DOUBLE_TAP_S)
    await watch.press("race: Stop", who, message, "stop", says=".")


async def race(watch, host, guest, where):
    """Race a friend, make a challenge of the course, and start a rematch with a handicap."""
    board = await watch.command("/race", host, where, "race", mode="maze", difficulty="hard")
    await watch.press("race: Join", guest, board, "join")
    await watch.press("race: Start", host, board, "start")
    await _solve(watch, "race", host, board)
    await _solve(watch, "race", guest, board, is_saved=lambda _, body: stage(body) == 4)
    details = await watch.press("race: Details", host, board, "details")
    await watch.press("challenge: Set", host, details, "set")
    lobby = await watch.press("race: Rematch", host, board, "rematch")
    menu = await watch.press("race: More", host, lobby, "more")
    await watch.press("race: Handicap", host, menu, "handicap")
    await _stop(watch, host, menu)


async def lobby(watch, host, where, **options):
    """Open a race of another sort, and call it off."""
    name = ", ".join(["/race", *map(str, options.values())])
    board = await watch.command(name, host, where, "race", **options)
    await _stop(watch, host, await watch.press("race: More", host, board, "more"))


async def hunt(watch, host, where, turns=HUNT_TURNS):
    """Play some turns of a hunt, stop it if it is not over by then, and give its message."""
    board = await watch.command("/race, hunt", host, where, "race", mode="hunt", difficulty="hard")
    await watch.press("race: Start", host, board, "start")
    await watch.until(lambda: turn_of(board.body), "hunt: no start", board)
    animal = next(token for token in TOKENS[1:] if cell_of(board.body, token))
    while (turn := turn_of(board.body)) and turn <= turns:
        await asyncio.sleep(READING_A_TURN_S)
        if turn_of(board.body) == turn:
            await watch.move("hunt: an arrow", host, board, best_arrow(board.body, animal))
    if turn_of(board.body):
        await _stop(watch, host, board)
    return board


async def daily(watch, who, where):
    """Solve today's puzzle, share the result, and look at it again."""
    invitation = await watch.command("/daily", who, where, "daily")
    board = await watch.press("daily: Play", who, invitation, "play")
    await _solve(watch, "daily", who, board, is_saved=_offering("Share"))
    await watch.press("daily: Share", who, board, "share", says=".")
    await watch.command("/daily, once played", who, where, "daily")


async def challenge(watch, who, where, most_played):
    """Post challenges, remove one, and run the card `most_played` if there is one."""
    card = await watch.command("/challenge", who, where, "challenge", mode="maze")
    upload = watch.wire.discord.upload("level.txt", HOOK)
    own = await watch.command("/challenge, from a file", who, where, "challenge", file=upload)
    question = await watch.press("challenge: Remove", who, own, "remove", awaited=_in_private)
    await watch.press("challenge: Remove, confirmed", who, question, "confirm-removal", says="(?i)removed")
    board = await watch.press("challenge: Play", who, most_played or card, "play", awaited=_in_private)
    await _solve(watch, "challenge", who, board, is_saved=_showing("Best times"))


async def cup(watch, host, guest, where):
    """Hold a cup of one round for two."""

    async def qualify(who):
        run = await watch.press("cup: Play", who, board, "play", awaited=_in_private)
        await _solve(watch, "cup", who, run)

    board = await watch.command("/cup", host, where, "cup", rounds=1, mode="maze", difficulty="hard")
    await watch.press("cup: Join", guest, board, "join")
    await watch.press("cup: Cancel", host, board, "cancel")
    await watch.press("cup: Start", host, board, "start")
    await asyncio.gather(qualify(host), qualify(guest))
    for who in host, guest:
        await watch.press("cup: Check in", who, board, "check-in")
    await _solve(watch, "cup", host, board)
    await _solve(watch, "cup", guest, board, is_saved=_showing("wins the cup"))
    await watch.until(lambda: control(board, "replay"), "cup: no podium", board)
    await watch.press("cup: My rank", guest, board, "card", awaited=_in_private)
