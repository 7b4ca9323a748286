"""How the hunt looks."""
