"""`/help`, and the switch for the text board."""
