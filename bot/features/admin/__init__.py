"""`/race-admin`: moderation, a server's setup, and the bot's status."""
