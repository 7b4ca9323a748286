"""`/privacy`: exporting and deleting one's own data."""
