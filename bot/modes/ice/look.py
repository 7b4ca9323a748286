"""Puts together how the ice is shown."""

from bot.modes.ice.emoji import IceView, blank_rink
from bot.modes.ice.text import describe_rink, ice_rules
from bot.modes.look import Artists, Look
from bot.modes.maze.text import describe_route


def _load_artists() -> Artists:
    from bot.modes.ice.explainer import IceExplainer
    from bot.modes.ice.painter import IcePainter

    return Artists(IcePainter, IceExplainer)


ICE = Look(
    view=IceView(),
    rules_in_words=ice_rules,
    describe=describe_rink,
    load_artists=_load_artists,
    blank=blank_rink,
    describe_route=describe_route,
    private_boards=True,
    is_puzzle=True,
)
