"""The emoji of every course. Messages name them by placeholder, so a tile changes here alone.

A tile must be one code point. What can be walked on is small, so that it looks open on the light theme too.
"""

WALL = "🟫"
FLOOR = "◾"
START = "🚩"
TREASURE = "💰"

# In a maze
TRAIL = "🔹"
ROUTE = "🟨"

# On ice
ICE = "🟦"
TRACE = "⬜"
ROCK = "🪨"

# In a cave
SAND = "🔸"
GEM = "💎"
EXIT = "🏁"
BOULDER = ROCK
CRAB = "🦀"
BUTTERFLY = "🦋"
DEAD = "💀"
LAST_POSITION = "📍"

# In a hunt, with GEM and TREASURE
COIN = SAND
"""Small, or twenty of them would drown out the chest and the animals."""
