"""Ice: a maze in which every move is a slide. Its agent is the maze's."""
