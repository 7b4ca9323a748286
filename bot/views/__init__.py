"""State in, text and buttons out."""
