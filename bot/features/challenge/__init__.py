"""Challenges: courses that anyone can race at any time."""
