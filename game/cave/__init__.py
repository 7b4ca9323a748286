"""Boulder Chase: the cave, its generator and its two-layer agent."""
