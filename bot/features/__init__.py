"""One folder for each feature: its commands, buttons, service and screens.

A feature's `setup.py` has `setup(context)`, which builds its service and registers it with the core.
"""

FEATURES = (
    "race",
    "cup",
    "daily",
    "challenge",
    # These come after the ways to play, as their commands' options follow what those have offered.
    "leaderboard",
    "replay",
    "help",
    "privacy",
    "admin",
    "webhook",
)
"""The folders that the bot sets up, in the order in which `/help` lists their commands."""
