"""Posts results to the host's own program, such as an economy bot. It is off unless `RESULTS_URL` is set."""
