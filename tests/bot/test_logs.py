import logging

from bot.hosting.logs import RedactingFormatter


def test_neither_kind_of_token_survives_even_in_a_traceback():
    error = OSError("POST https://discord.com/api/v10/interactions/12/aW50ZXJh/callback with bot.token")
    record = logging.makeLogRecord(
        {"msg": "PATCH /webhooks/34/aW50ZXJh/messages", "exc_info": (OSError, error, None)}
    )
    line = RedactingFormatter(["bot.token"]).format(record)
    assert "/webhooks/34/***/messages" in line
    assert "/interactions/12/***/callback with ***" in line


def test_nor_does_a_database_password():
    record = logging.makeLogRecord(
        {"msg": "postgresql://me:hush@db/races, postgres:///races?password=hush&a=1"}
    )
    assert (
        RedactingFormatter([]).format(record).endswith("me:***@db/races, postgres:///races?password=***&a=1")
    )
