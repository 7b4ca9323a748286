"""Gives Discord the commands' descriptions and choices in every language. Their names stay as they are."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.language.catalogue import language_for, translations

_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = translations(language_for(locale.value)).gettext(string.message)
        return None if translated == string.message else translated
