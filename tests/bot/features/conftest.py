import pytest

from tests.support.setups import Calendar, furnish


@pytest.fixture
async def calendar(wire):
    await furnish(wire)
    with (turned := Calendar("2027-03-10 08:50")).in_force():
        yield turned
