"""The two ways to install the app, to a server or to a person, and where each lets its commands be used."""

import discord
from discord import app_commands

USER_INSTALL = 1


def takes_user_installs(client: discord.Client) -> bool:
    """As the application's owner had set it when the client logged in."""
    return client.application is not None and client.application.user_integration_config is not None


def offer_where_installable(tree: app_commands.CommandTree[discord.Client]) -> None:
    """Discord refuses a command that lists a kind of install which the application has not switched on."""
    application, to_users = tree.client.application, takes_user_installs(tree.client)
    to_servers = not to_users or bool(application and application.guild_integration_config)
    tree.allowed_installs = app_commands.AppInstallationType(guild=to_servers, user=to_users)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=to_users, private_channel=to_users
    )


def user_install_link(client: discord.Client) -> str:
    link = discord.utils.oauth_url(client.application_id or 0, scopes=("applications.commands",))
    return f"{link}&integration_type={USER_INSTALL}"
