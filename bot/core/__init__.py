"""What every feature is given to work with. It imports no feature."""
