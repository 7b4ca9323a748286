"""How the ice looks."""
