import socket

import pytest

from bot.errors import HostError
from bot.storage.database_location import locate
from bot.storage.opening import open_database
from bot.storage.privacy import servers_with_data
from tests.support.postgres import PASSWORD


async def test_the_second_host_serves_when_the_first_is_down(postgres):
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        first = f"127.0.0.1:{down.getsockname()[1]},"
        url = postgres.new_database().replace("@", f"@{first}") + "?target_session_attrs=read-write"
        async with open_database(url) as database:
            assert not await servers_with_data(database)
    shown = f"{locate(url)} {locate(url)!r}"
    assert f"//{first}127.0.0.1:" in shown
    assert PASSWORD not in shown


@pytest.mark.parametrize("rest", ["ann:hush,a:1", "a:1,ann:hush", "ann:hush@a:1,", "ann:1,hush/x@a:1,b:2"])
def test_a_slip_among_several_hosts_shows_no_password(rest):
    with pytest.raises(HostError, match="malformed") as refusal:
        locate(f"postgresql://{rest}/races")
    assert "hush" not in str(refusal.value)
