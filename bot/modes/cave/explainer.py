"""The cave agent's thoughts: its zones and their scores, its plan, and what its reflexes refused."""

from collections.abc import Iterator
from random import Random

from PIL import Image, ImageDraw

from bot.language import decimal, later, say
from bot.modes.agent_notes import note_in_words
from bot.modes.cave.painter import ENEMIES
from bot.modes.tiles import (
    BOULDER,
    BUTTERFLY,
    CRAB,
    EXIT,
    GEM,
)
from bot.pictures import marks, things
from bot.pictures.animals import animal_of
from bot.pictures.canvas import LINE_HEIGHT, Ink, Point, blank, stamp, write
from bot.pictures.explainer import SCENE_WIDTH, Caption, action_in_words
from bot.pictures.ground import CaveGround
from game.cave.course import CaveCourse, CaveRun, Reasoning
from game.cave.thought import Cause, Thought, ZoneScore
from game.cave.world import Cave, Enemy, Hazard
from game.course import RESTART, RivalMove
from game.grid import manhattan
from game.race import AGENT_SEAT

SMALLEST_CELL = 8
LARGEST_CELL = 40
SCORE_BAND = LINE_HEIGHT + 4
"""The height of the bands above and below the cave, where scores hide nothing."""
CLOSE_UP_CELLS = 5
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
    """Shows the agent's thoughts in a cave. `Explainer` says what each method is for."""

    def __init__(self, course: CaveCourse) -> None:
        self._course = course
        cave = course.new_cave()
        self._cell = max(SMALLEST_CELL, min(LARGEST_CELL, SCENE_WIDTH // max(cave.width, cave.height)))
        self._ground = CaveGround(cave, self._cell)
        self._large_ground = CaveGround(cave, 2 * self._cell)

    @staticmethod
    def key() -> str:
        return say(
            "Six zones, scored on gems, distance and enemies\n🟢 plan and goal · ❌ vetoed move\n"
            "{gem} gem · {boulder} boulder · {crab}{butterfly} enemies · {exit} exit",
            gem=GEM,
            boulder=BOULDER,
            crab=CRAB,
            butterfly=BUTTERFLY,
            exit=EXIT,
        )

    def think(self, difficulty: str, rng: Random) -> Iterator[tuple[RivalMove, Reasoning]]:
        return self._course.agent_turns(difficulty, rng)

    def status(self, run: CaveRun) -> str:
        return say("Gems: {held} of {needed}", held=run.cave.gems, needed=run.cave.gems_needed)

    def reason(self, run: CaveRun, move: RivalMove, reasoning: Reasoning) -> Caption:
        why = "" if move.action == RESTART else note_in_words(reasoning.note)
        if reasoning.note.startswith("heading") and reasoning.thought.goal != run.cave.exit:
            why = say("going for the ringed gem")  # its bearing would clash with a step round something
        return Caption(" · ".join(filter(None, [action_in_words(move.action), why])))

    def remarks(self, run: CaveRun, move: RivalMove, reasoning: Reasoning) -> list[Caption]:
        if run.cave.killed_by:
            return [Caption(say(_DEATHS[run.cave.killed_by]), Ink.ORANGE)]
        remarks = []
        for veto in reasoning.thought.vetoes:
            action = action_in_words(veto.action)
            cause = say(CAUSES[veto.cause])
            # Translators: {action} reads like "Move left", and {cause} like "a crab would catch it".
            remarks.append(Caption(say("Vetoed “{action}”: {cause}", action=action, cause=cause), Ink.ORANGE))
        return list(dict.fromkeys(remarks))

    def paint(self, run: CaveRun, reasoning: Reasoning | None) -> Image.Image:
        cave = run.cave
        thought = reasoning.thought if reasoning else Thought()
        scene = _with_thought(self._ground.paint(cave), cave, thought)
        image = blank(scene.width, scene.height + 2 * SCORE_BAND)
        image.paste(scene, (0, SCORE_BAND))
        self._paint_zones(image, thought.zones)
        if thought.vetoes and cave.width > 2 * CLOSE_UP_CELLS:
            self._paint_close_up(image, cave, thought)
        return image

    def _paint_close_up(self, image: Image.Image, cave: Cave, thought: Thought) -> None:
        """Add an enlarged view of the agent, as a phone would shrink a veto's cell or two to a blur."""
        size = 2 * self._cell
        row, column = cave.position
        top = (row - CLOSE_UP_CELLS // 2) * size
        left = (column - CLOSE_UP_CELLS // 2) * size
        side = CLOSE_UP_CELLS * size
        large = _with_thought(self._large_ground.paint(cave), cave, thought)
        x = image.width - side - 8 if cave.position[1] < cave.width / 2 else 8
        y = (image.height - side) // 2
        image.paste(large.crop((left, top, left + side, top + side)), (x, y))
        ImageDraw.Draw(image).rectangle(
            (x - 4, y - 4, x + side + 3, y + side + 3), outline=Ink.ORANGE, width=4
        )

    def _paint_zones(self, image: Image.Image, zones: tuple[ZoneScore, ...]) -> None:
        pen = ImageDraw.Draw(image)
        size = self._cell
        best = max((zone.score for zone in zones if zone.score is not None), default=None)
        for zone in sorted(zones, key=lambda zone: zone.score == best):
            if not (zone.rows and zone.columns):  # a tiny level has fewer than six
                continue
            is_best = best is not None and zone.score == best
            is_upper = zone.rows.start == 0
            left = zone.columns.start * size
            right = zone.columns.stop * size - 1
            top = 0 if is_upper else SCORE_BAND + zone.rows.start * size
            bottom = SCORE_BAND + zone.rows.stop * size - 1 if is_upper else image.height - 1
            middle = ((left + right) / 2, SCORE_BAND / 2 if is_upper else image.height - SCORE_BAND / 2)
            label = _zone_label(zone.score, is_best)
            write(image, label, middle, right - left - 8, Ink.WHITE if is_best else Ink.STONE, align=0.5)
            outline = Ink.WHITE if is_best else Ink.SLATE
            pen.rectangle((left, top, right, bottom), outline=outline, width=3 if is_best else 1)


def enemies_behind(cave: Cave, thought: Thought) -> list[Enemy]:
    """Return, for each veto that an enemy caused, the one of that kind nearest to the refused cell."""
    enemies = []
    for veto in thought.vetoes:
        suspects = [enemy for enemy in cave.enemies if enemy.kind.value == veto.cause]
        if suspects:
            enemies.append(min(suspects, key=lambda enemy: manhattan(enemy.cell, veto.cell)))
    return enemies


def _with_thought(ground: Image.Image, cave: Cave, thought: Thought) -> Image.Image:
    size = ground.width // cave.width
    taken = {enemy.cell for enemy in cave.enemies}

    def centre(cell: tuple[float, float]) -> Point:
        return (cell[1] + 0.5) * size, (cell[0] + 0.5) * size

    if thought.path:
        marks.draw_path(ground, [centre(one) for one in (cave.position, *thought.path)], size // 4)
    if thought.goal:
        marks.draw_ring(ground, centre(thought.goal), size * 0.8)
    for enemy in enemies_behind(cave, thought):
        ImageDraw.Draw(ground).circle(centre(enemy.cell), size * 0.8, Ink.WHITE, Ink.ORANGE, size // 7)
    agent = animal_of(AGENT_SEAT).figure if cave.alive else things.skull
    stamp(ground, agent, centre(cave.position), size * 5 // 4)
    for kind, cell in cave.enemies:
        stamp(ground, ENEMIES[kind], centre(cell), size * 5 // 4)
    for veto in thought.vetoes:
        row, column = cave.position
        to_row, to_column = veto.cell
        # On an enemy the cross would hide it, so it bars the way there.
        spot = ((row + to_row) / 2, (column + to_column) / 2) if veto.cell in taken else veto.cell
        stamp(ground, marks.cross, centre(spot), size * 2 // 3)
    return ground


def _zone_label(score: float | None, is_best: bool) -> str:
    if score is None:
        return "–"
    figure = decimal(score, places=1).replace("-", "−")
    # Translators: the score of a cave's best zone, or of another. There is room for about 14 letters.
    return say("Best: {score}", score=figure) if is_best else say("Score {score}", score=figure)
