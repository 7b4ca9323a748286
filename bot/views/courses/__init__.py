"""How each mode's course looks in emoji."""
