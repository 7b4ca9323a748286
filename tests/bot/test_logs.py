import logging

from bot.logs import RedactingFormatter


def test_neither_kind_of_token_survives_even_in_a_traceback():
    error = OSError("POST https://discord.com/api/v10/interactions/12/aW50ZXJh/callback with bot.token")
    record = logging.makeLogRecord(
        {"msg": "PATCH /webhooks/34/aW50ZXJh/messages", "exc_info": (OSError, error, None)}
    )
    line = RedactingFormatter(["bot.token"]).format(record)
    assert "/webhooks/34/***/messages" in line
    assert "/interactions/12/***/callback with ***" in line
