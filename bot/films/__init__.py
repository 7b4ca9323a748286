"""Films a stored race, as its replay or as Why?."""
