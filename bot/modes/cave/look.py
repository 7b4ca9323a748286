"""Puts together how the cave is shown."""

from bot.modes.cave.emoji import CaveView, blank_cave
from bot.modes.cave.text import cave_rules, describe_cave
from bot.modes.look import Artists, Look


def _load_artists() -> Artists:
    from bot.modes.cave.explainer import CaveExplainer
    from bot.modes.cave.painter import CavePainter

    return Artists(CavePainter, CaveExplainer)


CAVE = Look(
    view=CaveView(),
    rules_in_words=cave_rules,
    describe=describe_cave,
    load_artists=_load_artists,
    blank=blank_cave,
    private_boards=True,
)
