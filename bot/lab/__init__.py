"""`treasure-race agent`. It runs users' own code, so nothing but the command line may import it."""
