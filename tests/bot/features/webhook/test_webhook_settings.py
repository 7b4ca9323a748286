import logging

import pytest

from bot.client import what_features_register
from bot.errors import HostError
from bot.hosting.logs import set_up_logging
from bot.settings import Settings, load_settings
from tests.support.receiver import SECRET

URL = "http://127.0.0.1:8400/hush"


@pytest.mark.parametrize(
    ("url", "secret", "expected"),
    [
        (URL, "", "RESULTS_URL needs RESULTS_SECRET.*make one with"),
        ("", SECRET, "RESULTS_SECRET is set without RESULTS_URL"),
        ("localhost:8400/hush", SECRET, "RESULTS_URL is not valid.*web address"),
        ("ftp://127.0.0.1/hush", SECRET, "RESULTS_URL is not valid"),
        ("http://me:hush/hush@127.0.0.1", SECRET, "RESULTS_URL is not valid.*percent-encoded"),
        ("http://me:12/hush@127.0.0.1", SECRET, "RESULTS_URL is not valid.*percent-encoded"),
        (URL, "whsec_hush", "RESULTS_SECRET is not valid.*24 to 64"),
        (URL, "hush! this is a long pass phrase, and not base64 at all", "RESULTS_SECRET is not valid"),
        (URL, "hushé" * 10, "RESULTS_SECRET is not valid"),
    ],
)
def test_a_bad_or_missing_setting_is_named_and_not_quoted(monkeypatch, url, secret, expected):
    monkeypatch.setenv("RESULTS_URL", url)
    monkeypatch.setenv("RESULTS_SECRET", secret)
    with pytest.raises(HostError, match=expected) as error:
        load_settings()
    assert "hush" not in str(error.value)
    assert SECRET not in str(error.value)


@pytest.mark.parametrize("secret", [SECRET, SECRET.rstrip("="), SECRET.removeprefix("whsec_"), "0f" * 32])
async def test_the_doctor_accepts_any_usual_secret_before_there_is_a_database(secret):
    registered = what_features_register(Settings(results_url=URL, results_secret=secret))
    assert "once the bot runs" in await registered.screens.doctor_checks["Results"]()


def test_no_library_can_log_the_address_or_the_secret(capsys):
    set_up_logging(Settings(results_url=URL, results_secret=SECRET))
    logging.getLogger("aiohttp").error("Posting to %s with %s", URL, SECRET)
    assert "Posting to *** with ***" in capsys.readouterr().err
