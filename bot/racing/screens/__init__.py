"""One race, from its lobby to its result."""
