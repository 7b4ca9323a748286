"""The baseline: the same rules and frames, but the agent's loop edits the channel message on each tick.

It stores nothing, which only flatters it.
"""

import asyncio
import os
import secrets
import sys
import time
from contextlib import suppress

import discord

from bot.demo.offline.redirect import redirected
from bot.models.description import Entrant, RaceDescription
from bot.models.lobby import Lobby
from bot.models.locations import Location
from bot.models.results import Receipt, SaveState
from bot.models.state import Phase, RaceState
from bot.models.timed_match import TimedMatch
from bot.racing.screens.race_screens import RaceScreens
from bot.tasks import now
from bot.views.buttons import Command, RaceButtons
from game.modes import MODES, RaceSettings, prepare_race


class UsualRace:
    def __init__(self, interaction, difficulty):
        settings, seed = RaceSettings(difficulty=difficulty), secrets.randbits(63)
        host = Entrant(interaction.user.id, interaction.user.display_name)
        description = RaceDescription(interaction.id, Location(interaction.guild_id), settings, seed, (host,))
        receipt = Receipt(SaveState.SAVED, frozenset(range(9)))
        lobby = Lobby()
        player = lobby.player(host.user_id)
        player.name = host.name
        lobby.join(player)
        self.state = RaceState(description, lobby, receipt, time.time(), 0)
        self.race = prepare_race(settings, seed)
        self.state.match = TimedMatch(self.race, MODES[settings.mode])
        self.race.join(interaction.user.id, interaction.user.display_name)
        self.agent_ms = None

    def message(self):
        if self.agent_ms is not None:
            self.state.phase = Phase.OVER if self.race.outcome else Phase.RUNNING
        frame = RaceScreens(self.state).main()
        payload, view = frame.payload(), discord.ui.View()
        for row, parts in enumerate(frame.rows):
            for part in parts:
                look = {"label": part.label or None, "emoji": part.emoji or None, "disabled": part.disabled}
                view.add_item(discord.ui.Button(custom_id=part.custom_id, row=row, **look))
        view.stop()
        return {"embed": discord.Embed.from_dict(payload["embeds"][0]), "view": view}

    async def tap(self, interaction, action):
        racer = self.race.join(interaction.user.id, interaction.user.display_name)
        if action not in tuple(Command):
            self.race.play(racer, action, self.agent_ms)
        await interaction.response.edit_message(**self.message())
        if action == Command.START:
            await asyncio.sleep(3)
            await self.run_agent(interaction.message)

    async def run_agent(self, message):
        self.agent_ms, start = 0, None
        while not self.race.outcome:
            with suppress(discord.HTTPException):
                await message.edit(**self.message())
            start = start or now()
            await asyncio.sleep(start + self.race.next_event_ms / 1000 - now())
            self.agent_ms = self.race.next_event_ms
            self.race.advance(self.agent_ms)
        await message.edit(**self.message())


def main():
    client, races = discord.Client(intents=discord.Intents(guilds=True)), {}
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def race(interaction: discord.Interaction, difficulty: str):
        races[interaction.id] = UsualRace(interaction, difficulty)
        await interaction.response.send_message(**races[interaction.id].message())

    @client.event
    async def setup_hook():
        await tree.sync()

    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            buttons, action = RaceButtons.parse(interaction.data["custom_id"])
            await races[buttons.race_id].tap(interaction, action)

    with redirected(int(sys.argv[1])):
        client.run(os.environ["DISCORD_TOKEN"], log_level=50)


if __name__ == "__main__":
    main()
