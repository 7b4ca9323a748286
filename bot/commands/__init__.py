"""One file per slash command, with the handler for its buttons."""
