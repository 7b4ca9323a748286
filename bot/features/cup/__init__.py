"""Runs cups. All that matters is stored, so a cup can leave memory at any time."""
