"""What a simulated person makes of one frame. Everyone who looks at it shares the work."""

import re
from functools import lru_cache

from bot.demo.reading import blocks
from bot.demo.route_finders import across_ice, through_maze
from bot.views.buttons import IN_MENU
from bot.views.words import TOKENS
from game.course import WAIT
from game.grid import DIRECTIONS
from tests.support import hunts, screen
from tests.support.soak.english import english_text
from tests.support.soak.scoreboards import hunt_turn


@lru_cache(maxsize=1024)
def action_of(custom_id):
    """A button's route and last word, without the ids and settings between."""
    route, *rest = custom_id.replace(f":{IN_MENU}", ":").split(":")
    return ":".join([route, *[word for word in rest if word and not word.isdigit()][-1:]])


class Sight:
    def __init__(self, message):
        self.message, self.body = message, message.body
        self.text = english_text(self.body)
        parts = [part for part in screen.components(self.body) if "custom_id" in part]
        self.buttons = [(action_of(part["custom_id"]), part) for part in parts if not part.get("disabled")]
        self.ids = {action_of(part["custom_id"]): part["custom_id"] for part in parts}
        self.is_counting_down = bool(re.search(r"Get ready|(attempt|Practice) in \d", self.text))
        self.hunt_turn = hunt_turn(self.text)
        self.is_running = "Ends <t:" in self.text or self.hunt_turn is not None
        self.is_in_words = "race:look" in self.ids
        self._named = re.findall(r"Sim (\d+)", self.text)
        is_final = any(":cup final:" in one for one in self.ids.values())
        self.is_open_cup = is_final or "cup:cancel" in self.ids or "cup:play" in self.ids
        self.is_open = "race:stop" in self.ids or "race:more" in self.ids
        """Whether it shows a race that is not over."""

    def names(self, person):
        return str(person.id) in self._named

    def names_first(self, person):
        return [str(person.id)] == self._named[:1]

    def awaits(self, person):
        """Whether a cup's round does, or stands still until someone taps."""
        return "⏸️" in self.text or re.search(rf"^⏳.*Sim {person.id}\b", self.text, re.M)

    def holds_back(self, person):
        """Whether a handicap does."""
        is_told = "Your handicap ends" in self.text or (
            self.message.private and re.search(r"^. 🚦", self.text, re.M)
        )
        return is_told or ("🚦" in self.text and re.search(rf"Sim {person.id}\b.*🚦", self.text))

    def refuses_pick_of(self, person):
        """Whether a hunt's board asks them to pick again."""
        token = self.token_of(person)
        return token and re.search(f"^[🚧🔁].*{token}", self.text, re.M)

    def token_of(self, person):
        named = re.search(rf"({'|'.join(TOKENS)}) Sim {person.id}\b", self.text)
        return named and named[1]

    def route(self):
        """The arrows that lead to the treasure. None where the board does not show them at a glance."""
        arrow, shown = self.ids["race:left"], blocks(self.message)
        if self.is_in_words or ":cave:" in arrow:
            return None
        if ":ice:" in arrow:
            return [way for way in across_ice(shown) if way != WAIT]
        return screen.solution(self.body, step=True) if ":step:" in arrow else through_maze(shown)


def toward_gold(body, token):
    """The arrow that leads to a hunt's nearest gold. None if that animal is not to be seen."""
    start = hunts.cell_of(body, token)
    if start is None:
        return None
    tiles = hunts.open_cells(body)
    first_step = {start: None}
    frontier = [start]
    for cell in frontier:
        if tiles[cell] in hunts.WORTH:
            return first_step[cell]
        for way in DIRECTIONS:
            beyond = way.of(cell)
            if beyond in tiles and beyond not in first_step:
                first_step[beyond] = first_step[cell] or way.value
                frontier.append(beyond)
    return None
