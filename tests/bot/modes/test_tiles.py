"""A tile is defined once, so changing it changes every board, rule and key, in every language."""

from pathlib import Path

import pytest

import bot
from bot.modes import tiles

ROOT = Path(bot.__file__).parent
ALSO_SIGNS = {tiles.EXIT, tiles.ROUTE, tiles.TRACE}
"""Screens use these emoji for other things too, such as a race's title."""
TILES = sorted({tile for name, tile in vars(tiles).items() if name.isupper()})


@pytest.mark.parametrize("tile", TILES)
def test_a_tile_is_one_code_point(tile):
    assert len(tile) == 1


def test_no_other_file_spells_a_tile_out():
    files = [*ROOT.rglob("*.py"), *ROOT.rglob("*.po")]
    texts = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in files}
    for tile in set(TILES) - ALSO_SIGNS:
        assert [name for name, text in texts.items() if tile in text] == ["modes/tiles.py"], tile
