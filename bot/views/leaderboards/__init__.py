"""The boards, seasons and `/stats`."""
