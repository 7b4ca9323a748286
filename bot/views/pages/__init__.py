"""Screens that belong to no race: help, privacy and the moderators'."""
