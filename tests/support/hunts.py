"""Plays a hunt from the screen alone."""

import asyncio
import re

from bot.storage.races import load_race
from bot.views.words import TOKENS
from game.grid import DIRECTIONS, distances_from
from tests.support import screen
from tests.support.wire import until

WORTH = {"🔸": 1, "💎": 3, "💰": 5}
FOX, FROG = TOKENS[1:3]


def turn_of(body):
    """The turn that a board's arrows are for. It is 0 before the start, and None on a screen without any."""
    arrow = screen.button(body, "left")
    return arrow and int(arrow["custom_id"].split(":")[-2])


def cell_of(body, token):
    """Someone who is not drawn is listed behind whoever is."""
    together = body["embeds"][0]["description"].splitlines()[-2]
    groups = re.findall(f"[{''.join(TOKENS)}]{{2,}}", together)
    on_top = next((group[0] for group in groups if token in group), token)
    return screen.find(body, on_top)


def open_cells(body):
    rows = enumerate(screen.tiles(body))
    return {(r, c): tile for r, row in rows for c, tile in enumerate(row) if tile != screen.WALL}


def arrows(body, token, *, blocked=False):
    """The arrows that lead somewhere, or those that do not."""
    cell, cells = cell_of(body, token), open_cells(body)
    return [way.value for way in DIRECTIONS if (way.of(cell) not in cells) == blocked]


def best_arrow(body, token):
    """Toward the most gold for each step."""
    cell, cells = cell_of(body, token), open_cells(body)

    def steps_from(start):
        return distances_from(start, lambda at: [way.of(at) for way in DIRECTIONS if way.of(at) in cells])

    steps = steps_from(cell)
    goal = max((at for at in cells if cells[at] in WORTH), key=lambda at: WORTH[cells[at]] / steps[at])
    back = steps_from(goal)
    return min(DIRECTIONS, key=lambda way: back.get(way.of(cell), 99)).value


async def stored_hunts(wire):
    """Oldest first."""
    rows = await wire.database.fetch("SELECT guild_id, id FROM races WHERE mode = 'hunt' ORDER BY id")
    return [await load_race(wire.database, *row) for row in rows]


async def start_hunt(wire, host, *guests, **options):
    return await wire.start_race(host, *guests, **{"mode": "hunt", "difficulty": "easy", **options})


async def pick(wire, who, board, token, after=0.7):
    """Looks for a moment, and taps the best arrow."""
    await asyncio.sleep(after)
    return await wire.press(who, board, best_arrow(board.body, token))


async def hunt_to_the_end(wire, who, board, token, gap=0.7):
    """Taps once a turn. If the next one does not come, it does as the board says, and taps again."""
    while turn := turn_of(board.body):
        await asyncio.sleep(gap)
        if turn_of(board.body) != turn:
            continue
        arrow = best_arrow(board.body, token)
        while turn_of(board.body) == turn:
            await wire.press(who, board, arrow)
            try:
                await until(lambda turn=turn: turn_of(board.body) != turn or asks_again(board.body, token), 7)
            except TimeoutError:
                continue
            break


def asks_again(body, token):
    headline = body["embeds"][0]["fields"][-1]["name"]
    return token in headline and headline[0] in "🚧🔁"


async def play_hunt(wire, *people, **options):
    """A whole hunt, by people who are seated in this order. Gives its message, with the saved result."""
    board = await start_hunt(wire, *people, **options)
    await asyncio.gather(
        *(hunt_to_the_end(wire, who, board, token) for who, token in zip(people, TOKENS[1:], strict=False))
    )
    await wire.until_saved(board)
    return board
