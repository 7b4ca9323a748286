"""The rink in emoji. A racer's slides show on their own board alone, so that nobody can copy them."""

from collections.abc import Sequence

from bot.language import say, say_count
from bot.modes.maze.emoji import draw_grid, taps_against_best
from bot.modes.tiles import (
    ICE,
    ROCK,
    START,
    TRACE,
    TREASURE,
)
from bot.modes.view import Picture
from bot.views.buttons import ARROWS, Command, RaceButtons
from bot.views.frame import Row
from bot.views.words import TOKENS
from game.course import Controls
from game.grid import Cell
from game.ice.course import IceRun
from game.ice.generator import SIZE
from game.ice.layout import Rink
from game.race import Race, Racer


class IceView:
    """Draws a rink in emoji. `ModeView` says what each method is for."""

    def summary(self) -> str:
        return say("**Ice:** the same, but you slide to a {rock}.", rock=ROCK)

    def goal(self, controls: Controls) -> str:
        return say(
            "Be first to the {treasure}. "
            "Each tap slides until a {rock} or the edge stops you, so plan ahead.",
            treasure=TREASURE,
            rock=ROCK,
        )

    def rules(self) -> str:
        return say(
            "{ice} is ice, and {trace} is the trace of your last slide. "
            "Sliding onto the {treasure} is enough.\n"
            "There is always a way on.\n"
            "You slide on your own board, so nobody can copy you.",
            ice=ICE,
            trace=TRACE,
            treasure=TREASURE,
        )

    def hidden(self, race: Race[IceRun]) -> Picture:
        rink = race.rival.run.maze
        return blank_rink(rink.height, rink.width)

    def live(self, race: Race[IceRun], viewer: Racer[IceRun] | None) -> Picture:
        """Draw the viewer and their trace, or for the channel an empty rink."""
        rink = race.rival.run.maze
        if viewer is None:
            tiles = _draw_rink(rink, {rink.start: START, rink.target: TREASURE})
            return Picture(tiles, say("Slides are secret until the end."))
        animal = TOKENS[viewer.seat]
        marks = dict.fromkeys(viewer.run.trace, TRACE)
        marks[rink.target] = TREASURE
        marks[viewer.run.position] = animal
        return Picture(_draw_rink(rink, marks), f"{animal} {_slides(viewer.run)}")

    def status(self, race: Race[IceRun], racer: Racer[IceRun]) -> str:
        return _slides(racer.run)

    def final(self, run: IceRun) -> Picture:
        rink = run.maze
        route = rink.best_route
        marks = {cell: TRACE for stop, way in route for cell in rink.slide(stop, way)}
        marks |= {stop: ARROWS[way] for stop, way in route}
        marks[rink.start] = START
        marks[rink.target] = TREASURE
        caption = say("Best route: {arrows}", arrows="".join(ARROWS[way] for _, way in route))
        return Picture(_draw_rink(rink, marks), caption)

    def effort(self, run: IceRun, taps: int | None) -> str:
        return _slides(run) if taps is None else taps_against_best(taps, run.fewest_taps)

    def progress(self, run: IceRun) -> str:
        return say_count("{count} slide to go", "{count} slides to go", run.slides_to_go)

    def controls(self, buttons: RaceButtons, racer: Racer[IceRun] | None, shifted: bool) -> Sequence[Row]:
        return [buttons.arrows(), buttons.row(Command.LEAVE, Command.RULES)]


def blank_rink(rows: int = SIZE, columns: int = SIZE) -> Picture:
    """Draw bare ice, by default of a generated rink's size."""
    return Picture("\n".join([ICE * columns] * rows))


def _slides(run: IceRun) -> str:
    # Translators: a move on ice.
    return say_count("{count} slide", "{count} slides", run.slides)


def _draw_rink(rink: Rink, marks: dict[Cell, str]) -> str:
    return draw_grid(rink, marks, wall=ROCK, floor=ICE)
