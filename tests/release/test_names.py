"""Code that was written against the release still finds its names, and can call them as it did."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

PARAMETERS = json.loads((Path(__file__).parent / "format_2/public_names.json").read_text())


def test_every_public_name_takes_the_arguments_that_it_took():
    for name, released in PARAMETERS.items():
        found = resolve_name(name)
        if released is not None:
            today = list(inspect.signature(found).parameters.values())
            assert [one.name for one in today[: len(released)]] == released, name
            assert all(one.default is not one.empty for one in today[len(released) :]), name
