"""How the cave looks."""
