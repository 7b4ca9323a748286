"""How each game mode looks: in emoji, in words for screen readers, and in pictures."""
