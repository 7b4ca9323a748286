"""Runs races in real time: their clocks, their taps and their saving."""
