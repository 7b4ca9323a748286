"""`treasure-race demo`: the real bot, an offline Discord and a page. `run` imports none of it."""
