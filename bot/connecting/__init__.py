"""Reaching Discord and staying connected to it."""

from bot.connecting.advice import discord_advice
from bot.connecting.login import LOGIN_WITHIN_S, invite_link, log_in

__all__ = ["LOGIN_WITHIN_S", "discord_advice", "invite_link", "log_in"]
