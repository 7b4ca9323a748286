"""Private boards in words, for screen readers."""
