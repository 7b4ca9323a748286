"""What a failure to reach Discord means, and what the host can do about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.errors import HostError
from bot.settings import TOKEN_ADVICE
from bot.transport.library import SocketClosed

_REJECTED = f"Discord rejected DISCORD_TOKEN; {TOKEN_ADVICE}."
_OUTDATED = "Discord no longer accepts the way this version connects; upgrade Treasure Race."
_BY_CLOSE_CODE = {
    4004: _REJECTED,
    4010: "Discord rejected the shard settings; correct SHARD_COUNT and SHARD_IDS, or leave both unset.",
    4011: "The bot is in too many servers for its shards; raise SHARD_COUNT, or leave it unset.",
    4012: _OUTDATED,
    4013: _OUTDATED,
    4014: _OUTDATED,
}


def lasting_fault(error: Exception) -> str | None:
    """Advice on a wrong token or setting, which no further try can mend."""
    match error:
        case HostError():
            return str(error)
        case discord.LoginFailure() | discord.HTTPException(status=HTTPStatus.UNAUTHORIZED):
            return _REJECTED
        case discord.ConnectionClosed():
            return _BY_CLOSE_CODE.get(error.code)
    return None


def passing_fault(error: Exception) -> str | None:
    """One line on a failure that may pass. The text of aiohttp's errors can hold the proxy's password."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            return (
                f"This machine does not trust the certificate of {error.host}. On a Mac, run "
                "Install Certificates.command from Python's folder in Applications. Elsewhere, check the "
                "clock and install ca-certificates, or set SSL_CERT_FILE to your network's own certificate. "
                "Then start the bot again."
            )
        case aiohttp.ClientProxyConnectionError():
            return f"Cannot reach the proxy at {error.host}:{error.port}; check HTTPS_PROXY."
        case aiohttp.ClientHttpProxyError():
            return f"The proxy answered with HTTP {error.status}; check HTTPS_PROXY and its password."
        case discord.RateLimited() | discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS):
            return "Discord is limiting requests from this bot or its address."
        case discord.HTTPException(code=code) if code:
            return f"Discord refused with error {code} ({' '.join(error.text.split())})."
        case discord.HTTPException() | aiohttp.WSServerHandshakeError():
            return f"Discord answered with HTTP {error.status}; check https://discordstatus.com."
        case SocketClosed() | discord.ConnectionClosed():
            return "The connection to Discord was closed."
        case aiohttp.ClientError() | OSError():
            return "Cannot reach Discord; check this machine's internet connection."
    return None


@contextmanager
def discord_advice() -> Iterator[None]:
    """For work that is tried only once."""
    try:
        yield
    except Exception as error:
        if advice := lasting_fault(error) or passing_fault(error):
            raise HostError(advice) from None
        raise
