"""Runs cups, whose qualifying runs and final are races in the arena."""
