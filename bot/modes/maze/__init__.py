"""How the maze looks."""
