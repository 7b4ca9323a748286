"""The thoughts of the hunt's agent: which gold it went for, and what else it weighed."""

from PIL import Image

from bot.language import later, number, say
from bot.modes.agent_notes import note_in_words
from bot.modes.hunt.painter import HuntPainter
from bot.modes.maze.painter import CELL, centre_of
from bot.pictures import marks
from bot.pictures.canvas import Ink
from bot.pictures.explainer import Caption, action_in_words
from game.course import WAIT
from game.hunt.agent import Decision, Reason
from game.hunt.board import CHEST, COIN, GEM, Board
from game.hunt.position import Position
from game.race import AGENT_SEAT

OTHER_OPTIONS_SHOWN = 2
RING_RADIUS = CELL * 0.46
_GOALS = {COIN: later("toward a coin"), GEM: later("toward a gem"), CHEST: later("toward the chest")}


class HuntExplainer:
    """Paints and words the agent's decisions on one board."""

    def __init__(self, board: Board) -> None:
        self._painter = HuntPainter(board)

    @staticmethod
    def key() -> str:
        """Say what the picture's signs mean."""
        return say("🟩 its plan · ⚪ its next best choices\n🟧 random move")

    def paint(self, position: Position, decision: Decision | None) -> Image.Image:
        """Paint the board before a turn. With no decision, it shows only where things are."""
        scene = self._painter.scene(position)
        if decision is None or decision.way is None:
            return scene
        cell = position.cells[AGENT_SEAT]
        onward = centre_of(decision.way.of(cell))
        if decision.reason is Reason.WANDERED:
            marks.draw_arrow(scene, centre_of(cell), onward, CELL * 2 // 5, Ink.ORANGE)
            return scene
        for option in decision.options[1 : 1 + OTHER_OPTIONS_SHOWN]:
            marks.draw_ring(scene, centre_of(option.piece), RING_RADIUS, Ink.WHITE)
        marks.draw_path(scene, [centre_of(step) for step in decision.path], 3)
        for goal in decision.goals:
            marks.draw_ring(scene, centre_of(goal), RING_RADIUS)
        return scene

    def reasons(self, position: Position, decision: Decision) -> list[Caption]:
        """Say what the agent is about to do, and why."""
        if decision.way is None:
            return [Caption(f"{action_in_words(WAIT)} · {note_in_words('hesitated')}")]
        move = action_in_words(decision.way)
        if decision.reason is Reason.WANDERED:
            return [Caption(f"{move} · {say('picked at random')}", Ink.ORANGE)]
        goal = say(_GOALS[position.gold[decision.goals[0]]])
        return [Caption(f"{move} · {goal}"), Caption(_grounds(decision), Ink.STONE)]


def _grounds(decision: Decision) -> str:
    if decision.reason is Reason.NEAREST:
        return say("It is the nearest gold")
    if decision.reason is Reason.WEIGHED:
        return say("Best for its worth, steps and rivals")
    lead = round(decision.options[0].rating)
    if lead > 0:
        return say("It expects to lead by {gold}", gold=number(lead))
    if lead < 0:
        return say("At best it expects to trail by {gold}", gold=number(-lead))
    return say("It expects to be level")
