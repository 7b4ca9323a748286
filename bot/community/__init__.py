"""What the bot does for a server by itself, as its moderators have set it up."""
