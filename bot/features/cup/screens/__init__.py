"""What the messages of a cup show."""
