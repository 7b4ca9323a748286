"""Getting frames to Discord, through interaction tokens only."""
