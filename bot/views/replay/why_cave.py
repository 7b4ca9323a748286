"""The cave agent's thoughts: its zones and their scores, its plan, and what its reflexes refused."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from PIL import Image, ImageDraw

from bot.language import decimal, later, say
from bot.views.notes import note_in_words
from bot.views.replay import marks, things
from bot.views.replay.animals import animal_of
from bot.views.replay.canvas import LINE_HEIGHT, Ink, Point, blank, stamp, write
from bot.views.replay.explainer import SCENE_WIDTH, Caption, action_in_words
from game.cave.course import CaveCourse, CaveRun, Reasoning
from game.cave.thought import Cause, Thought, ZoneScore
from game.cave.world import Cave, Hazard
from game.course import RESTART, RivalMove
from game.grid import Cell
from game.race import AGENT_SEAT

SMALLEST_CELL, LARGEST_CELL = 8, 40
SCORES = LINE_HEIGHT + 4
"""The height of the bands above and below the cave, where scores hide nothing."""
_ENEMIES = {Hazard.CRAB: things.crab, Hazard.BUTTERFLY: things.butterfly}
_DEATHS = {
    Hazard.BOULDER: later("A boulder crushed it"),
    Hazard.CRAB: later("A crab caught it"),
    Hazard.BUTTERFLY: later("A butterfly caught it"),
}
CAUSES = {
    Cause.BOULDER: later("a boulder would crush it"),
    Cause.CRAB: later("a crab would catch it"),
    Cause.BUTTERFLY: later("a butterfly would catch it"),
    Cause.FALLING_BOULDER: later("a boulder is falling there"),
    Cause.BLOCKED: later("a boulder blocks the way"),
    Cause.TRAP: later("it would be trapped"),
}


class CaveExplainer:
    key: ClassVar[str] = later(
        "Six zones, scored on gems, distance and enemies\n🟢 plan and goal · ❌ vetoed move\n"
        "💎 gem · 🪨 boulder · 🦀🦋 enemies · 🏁 exit"
    )

    def __init__(self, course: CaveCourse) -> None:
        self._course = course
        cave = course.new_cave()
        self._cell = max(SMALLEST_CELL, min(LARGEST_CELL, SCENE_WIDTH // max(cave.width, cave.height)))

    def think(self, difficulty: str, rng: Random) -> Iterator[tuple[RivalMove, Reasoning]]:
        return self._course.agent_turns(difficulty, rng)

    def status(self, run: CaveRun) -> str:
        return say("Gems: {held} of {needed}", held=run.cave.gems, needed=run.cave.gems_needed)

    def reason(self, run: CaveRun, move: RivalMove, reasoning: Reasoning) -> Caption:
        why = "" if move.action == RESTART else note_in_words(reasoning.note)
        return Caption(" · ".join(filter(None, [action_in_words(move.action), why])))

    def remarks(self, run: CaveRun, move: RivalMove, reasoning: Reasoning) -> list[Caption]:
        if run.cave.killed_by:
            return [Caption(say(_DEATHS[run.cave.killed_by]), Ink.ORANGE)]
        remarks = []
        for veto in reasoning.thought.vetoes:
            action, cause = action_in_words(veto.action), say(CAUSES[veto.cause])
            # Translators: {action} reads like "Move left", and {cause} like "a crab would catch it".
            remarks.append(Caption(say("Vetoed “{action}”: {cause}", action=action, cause=cause), Ink.ORANGE))
        return list(dict.fromkeys(remarks))

    def paint(self, run: CaveRun, reasoning: Reasoning | None) -> Image.Image:
        cave, cell, thought = run.cave, self._cell, reasoning.thought if reasoning else Thought()
        image = self._paint_ground(cave)
        self._paint_zones(image, thought.zones)
        if thought.path:
            marks.draw_path(image, [self._centre(one) for one in (cave.position, *thought.path)], cell // 4)
        self._paint_things(image, cave)
        if thought.goal:
            marks.draw_ring(image, self._centre(thought.goal), cell * 0.8)
        agent = animal_of(AGENT_SEAT).figure if cave.alive else things.skull
        stamp(image, agent, self._centre(cave.position), cell * 3 // 2)
        for veto in thought.vetoes:
            stamp(image, marks.cross, self._centre(veto.cell), cell)
        return image

    def _paint_ground(self, cave: Cave) -> Image.Image:
        size = self._cell
        image = blank(cave.width * size, cave.height * size + 2 * SCORES)
        image.paste(Ink.EARTH, (0, SCORES, image.width, image.height - SCORES))
        for row, column in cave.ground:
            x, y = column * size, SCORES + row * size
            image.paste(Ink.SAND if (row, column) in cave.dirt else Ink.FLOOR, (x, y, x + size, y + size))
        return image

    def _paint_things(self, image: Image.Image, cave: Cave) -> None:
        figures = {cave.exit: things.flag} | dict.fromkeys(cave.gem_cells, things.gem)
        for cell, figure in (figures | dict.fromkeys(cave.boulders, things.boulder)).items():
            stamp(image, figure, self._centre(cell), self._cell)
        for kind, cell in cave.enemies:
            stamp(image, _ENEMIES[kind], self._centre(cell), self._cell * 5 // 4)

    def _paint_zones(self, image: Image.Image, zones: tuple[ZoneScore, ...]) -> None:
        pen, size = ImageDraw.Draw(image), self._cell
        best = max((zone.score for zone in zones if zone.score is not None), default=None)
        for zone in sorted(zones, key=lambda zone: zone.score == best):
            if not (zone.rows and zone.columns):  # a tiny level has fewer than six
                continue
            is_best, is_upper = best is not None and zone.score == best, zone.rows.start == 0
            left, right = zone.columns.start * size, zone.columns.stop * size - 1
            top = 0 if is_upper else SCORES + zone.rows.start * size
            bottom = SCORES + zone.rows.stop * size - 1 if is_upper else image.height - 1
            middle = (left + right) / 2, SCORES / 2 if is_upper else image.height - SCORES / 2
            label = _zone_label(zone.score, is_best)
            write(image, label, middle, right - left - 8, Ink.WHITE if is_best else Ink.STONE, align=0.5)
            ink, width = (Ink.WHITE, 3) if is_best else (Ink.SLATE, 1)
            pen.rectangle((left, top, right, bottom), outline=ink, width=width)

    def _centre(self, cell: Cell) -> Point:
        return (cell[1] + 0.5) * self._cell, SCORES + (cell[0] + 0.5) * self._cell


def _zone_label(score: float | None, is_best: bool) -> str:
    if score is None:
        return "–"
    figure = decimal(score, places=1).replace("-", "−")
    # Translators: the score of a cave's best zone, or of another. There is room for about 14 letters.
    return say("Best: {score}", score=figure) if is_best else say("Score {score}", score=figure)
