"""How long people wait for each command and button. `__main__.py` states the method."""
