"""The languages that a tab can pick, and the commands as Discord shows them in one."""

import discord

from bot.language import language_for, languages, native_name
from bot.views.frame import Json


def locale_names() -> dict[str, str]:
    """One of Discord's locales for each language."""
    locales = {language_for(locale.value): locale.value for locale in reversed(discord.Locale)}
    return {locales[language]: native_name(language) for language in languages() if language in locales}


def localised(part: Json, locale: str) -> Json:
    """A command, option or choice."""
    shown = dict(part)
    for field in "name", "description":
        if text := (part.get(f"{field}_localizations") or {}).get(locale):
            shown[field] = text
    for field in part.keys() & {"options", "choices"}:
        shown[field] = [localised(inner, locale) for inner in part[field]]
    return shown
