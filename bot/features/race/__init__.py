"""`/race`: single races, rematches and series."""
