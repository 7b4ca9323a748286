"""Reads a message as a player does: its text, its buttons and the emoji maze."""

from game import Maze
from game.ice.layout import Rink

WALL, ROCK = "🟫", "🪨"


def blocks(message):
    found = [message.get("content")]
    for embed in message.get("embeds", []):
        found += [embed.get("title"), embed.get("description")]
        found += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", [])]
        found.append(embed.get("footer", {}).get("text"))
    return [block for block in found if block]


def text(message):
    return "\n".join(blocks(message)).replace("\u00a0", " ")


def components(message):
    return [part for row in message.get("components", []) for part in row["components"]]


def faces(message):
    return [(part.get("label"), part.get("emoji")) for part in components(message)]


def button(message, name):
    """The enabled component with this label, placeholder or action."""
    for part in components(message):
        faces = (
            part.get("label"),
            part.get("placeholder"),
            part.get("custom_id", "").rpartition(":")[2].removeprefix("menu-"),
        )
        if name in faces and not part.get("disabled"):
            return part
    return None


def is_behind_more(message, name):
    is_on_the_menu = name in {"Stop", "stop", "Handicap", "No handicap", "My board", "board"}
    return is_on_the_menu and not button(message, name) and button(message, "more") is not None


def taps_for(move):
    """A cave's dig is two buttons."""
    return move.replace("dig", "shift").split()


def tiles(message):
    return message["embeds"][0]["fields"][-1]["value"].splitlines()


def is_racing(message):
    return button(message, "left") is not None


def find(message, tile):
    return next(((r, row.index(tile)) for r, row in enumerate(tiles(message)) if tile in row), None)


def rink(message):
    """As it is before anyone has moved."""
    signs = {ROCK: "#", "🟦": ".", "💰": "T"}
    return Rink.parse("\n".join("".join(signs.get(tile, "S") for tile in row) for row in tiles(message)))


def maze(message):
    if find(message, ROCK):
        return rink(message)
    return Maze.parse(
        "\n".join("".join("#" if tile == WALL else "." for tile in row) for row in tiles(message))
    )


def solution(message, step=False):
    """The arrows that lead from the start to the treasure."""
    layout, arrows = maze(message), []
    cell = layout.start
    while way := layout.toward_target(cell):
        arrows.append(way.value)
        cell = layout.slide(cell, way)[0 if step else -1]
    return arrows


def detour(message, extra_taps):
    """The arrows of a route across a rink that takes exactly so many slides more than the best."""
    layout = rink(message)
    routes = {layout.start: []}
    for _ in range(layout.fewest_taps + extra_taps):
        routes = {
            layout.after_move(cell, way): [*arrows, way.value]
            for cell, arrows in routes.items()
            if cell != layout.target
            for way in layout.exits(cell)
        }
    return routes[layout.target]
