"""What a series, the daily maze, a challenge and a cup show round their races."""
