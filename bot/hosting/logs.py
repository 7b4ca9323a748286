"""Logging that cannot leak a secret, whichever library writes the line."""

import logging
import re

import discord

from bot.settings import Settings

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")
_PASSWORD = re.compile(r"(://[^:/\s]*:)\S+(?=@)|(password=)[^&\s]+|(Basic )[\w+/]{8,}=*")
"""In the address of a database or a proxy, or in the header that a proxy gets."""


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        line = _INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        line = _PASSWORD.sub(r"\1\2\3***", line)
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return line


def set_up_logging(settings: Settings) -> None:
    """`LOG_LEVEL` covers the bot's own lines. Below WARNING, discord.py logs whole payloads."""
    handler = logging.StreamHandler()
    secrets = settings.discord_token, settings.results_url, settings.results_secret
    handler.setFormatter(RedactingFormatter([secret.get_secret_value() for secret in secrets]))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
