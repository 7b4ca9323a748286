"""Plain data that passes between races, storage and views."""
