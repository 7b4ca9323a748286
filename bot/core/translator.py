"""Gives Discord the commands' descriptions and choices in every language. Their names stay as they are."""

import logging

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation

from bot.language.catalogue import file_of, language_for, translations

log = logging.getLogger(__name__)

MAX_LENGTH = 100
"""One longer text makes Discord refuse all the commands."""
_TRANSLATED = {
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
}


class CatalogueTranslator(app_commands.Translator):
    """Answers discord.py's questions from the catalogues, when the commands are registered."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Return a description or a choice in this locale, or None to leave it in English."""
        if context.location not in _TRANSLATED:
            return None
        language = language_for(locale.value)
        translated = translations(language).gettext(string.message)
        if len(translated) > MAX_LENGTH:
            log.warning(
                '%s: the translation of "%s" has over %d characters. That message shows in English.',
                file_of(language),
                string.message,
                MAX_LENGTH,
            )
            return None
        return None if translated == string.message else translated
