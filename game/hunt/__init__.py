"""The hunt: everyone on one board, after the same gold. `docs/hunt.md` has the rules."""

HUNT = "hunt"
"""The mode's name."""
