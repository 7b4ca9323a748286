"""Posts one message to the host's receiver, as the Standard Webhooks specification says."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPStatus

import aiohttp
from standardwebhooks import Webhook

from bot.settings import Settings
from bot.tasks import unix_now

ANSWER_WITHIN_S = 15
LONGEST_RETRY_AFTER_S = 3600
_BUSY = {
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
}


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a message did not arrive."""

    reason: str
    """Always in this file's own words. A library's or the receiver's might quote the address."""
    is_outage: bool = False
    """Whether any other message would have failed too."""
    wait_s: float = 0
    """How long the receiver has asked to be left alone."""


class Receiver:
    """The host's program, at `RESULTS_URL`."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.results_url.get_secret_value()
        self._signer = Webhook(settings.results_secret.get_secret_value())

    async def post(self, session: aiohttp.ClientSession, message_id: str, body: str) -> Failure | None:
        """Send a message, signed for this moment. None if the receiver took it."""
        sent_at = int(unix_now())
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(sent_at),
            "webhook-signature": self._signer.sign(message_id, datetime.fromtimestamp(sent_at, UTC), body),
        }
        timeout = aiohttp.ClientTimeout(total=ANSWER_WITHIN_S, connect=ANSWER_WITHIN_S - 5)
        try:
            async with session.post(
                self._url, data=body, headers=headers, timeout=timeout, allow_redirects=False
            ) as response:
                return _failure_in(response)
        except aiohttp.ClientSSLError:
            return Failure("its certificate is not trusted, or it does not speak HTTPS", is_outage=True)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return Failure("it could not be reached", is_outage=True)
        except TimeoutError:
            return Failure(f"it did not answer within {ANSWER_WITHIN_S} s")
        except ValueError:
            return Failure(
                "its address, user or password holds a character that cannot be sent", is_outage=True
            )
        except aiohttp.ClientError:
            return Failure("it hung up, or did not answer in HTTP")


def _failure_in(response: aiohttp.ClientResponse) -> Failure | None:
    status = response.status
    if 200 <= status < 300:
        return None
    answered = f"it answered HTTP {status}"
    if status == HTTPStatus.GONE:
        return Failure(
            f"{answered}, so nothing is sent until the bot restarts", is_outage=True, wait_s=math.inf
        )
    if 300 <= status < 400:
        return Failure(f"{answered}, and redirects are not followed")
    retry_after = response.headers.get("Retry-After", "")
    wait_s = min(float(retry_after), LONGEST_RETRY_AFTER_S) if retry_after.isdecimal() else 0
    return Failure(answered, is_outage=status in _BUSY, wait_s=wait_s)
