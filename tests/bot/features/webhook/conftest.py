import pytest

from tests.support.receiver import loopback_receiver
from tests.support.wire import bot_on_the_wire


@pytest.fixture
async def receiver():
    async with loopback_receiver() as made:
        yield made


@pytest.fixture
async def wire(database_url, receiver):
    """A bot that posts results. Its receiver has yet to be started."""
    async with bot_on_the_wire(database_url, settings=receiver.settings) as running:
        yield running
