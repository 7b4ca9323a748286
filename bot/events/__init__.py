"""Runs events, which are made of races: a single race, a chain, a series, the daily maze and cups."""
