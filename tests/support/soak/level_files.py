"""The files that people give to `/challenge`."""

from game.challenge import MAX_FILE_BYTES
from game.level import Level
from game.modes import MODES
from tests.support.soak.known_routes import winning_moves

FAULTY = b"", b"..#\n.?.\n", b".#\n#.\n", b"\xff\xfe.\x00", b"." * (MAX_FILE_BYTES + 1)


def level_file(mode, random):
    """Half of the good ones hold an agent's moves."""
    if random.random() < 0.2:
        return random.choice(FAULTY)
    seed = random.randrange(10**6)
    course = MODES[mode].generate(seed)
    moves = winning_moves(course) if random.random() < 0.5 else ()
    return str(Level(mode, course.layout, seed, tuple(moves))).encode()
