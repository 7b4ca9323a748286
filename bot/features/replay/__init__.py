"""The Replay, Share and Why? buttons."""
