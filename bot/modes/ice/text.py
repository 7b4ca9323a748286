"""A rink in words. Its rocks are listed both ways, as a slide follows a row or a column."""

from itertools import product

from bot.language import say, say_as
from bot.modes.maze.text import describe_position, describe_size
from bot.modes.wording import WAYS, Words, cell_name, how_to_read, leads_to, listed
from bot.views.frame import Field
from game.course import Controls
from game.grid import Direction
from game.ice.course import IceRun


def describe_rink(run: IceRun, _controls: Controls) -> Words:
    """Describe a rink, and where each arrow leads from the racer's cell."""
    rink = run.maze
    rocks = [cell for cell in product(range(rink.height), range(rink.width)) if cell not in rink.open_cells]
    rock_lists = [
        Field(say("Rocks, row by row"), listed(rocks)),
        Field(say("Rocks, column by column"), listed(sorted(rocks, key=lambda cell: cell[::-1]))),
    ]
    return Words(
        [describe_position(run), *(leads_to(way, *_describe_move(run, way)) for way in WAYS)],
        [describe_size(rink, _how_to_slide()), *(rock_lists if rocks else [])],
    )


def ice_rules(_controls: Controls) -> list[str]:
    """Give the rink's goal and rules in words."""
    return [
        f"{say('Be first to the treasure.')} {_how_to_slide()}",
        say("There is always a way on, and nobody sees your slides."),
        how_to_read(),
    ]


def _how_to_slide() -> str:
    return say("You slide until a rock, the edge or the treasure stops you.")


def _describe_move(run: IceRun, way: Direction) -> list[str]:
    stop = run.maze.after_move(run.position, way)
    if stop == run.position:
        return [say_as("this arrow would not move you", "blocked")]
    return [cell_name(stop), say("the treasure")] if stop == run.maze.target else [cell_name(stop)]
