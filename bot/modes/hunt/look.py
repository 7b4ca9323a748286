"""Puts together how the hunt is explained."""

from bot.modes.hunt.text import hunt_rules
from bot.modes.hunt.words import AGENTS, HuntGuide
from bot.modes.look import AnyLook

HUNT_LOOK = AnyLook(
    view=HuntGuide(),
    rules_in_words=hunt_rules,
    describe_agent=lambda difficulty: AGENTS[difficulty],
)
