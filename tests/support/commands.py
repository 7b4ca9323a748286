"""The commands of a bot with every feature."""

COMMAND_NAMES = frozenset(
    {"race", "cup", "daily", "challenge", "leaderboard", "stats", "help", "privacy", "race-admin"}
)
