"""What earlier releases made, from `tests/release/`. Never edit those files or make them again."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from bot.demo.offline.world import Channel, ChannelKind, Interaction, Message
from bot.tasks import now
from tests.support import screen
from tests.support.setups import utc
from tests.support.wire import until

SERVER = 1 << 22
CHAT = Channel(3 << 22, kind=ChannelKind.GROUP_DM)
CUP_CHANNEL = Channel(101, SERVER)


@dataclass(frozen=True)
class Release:
    folder: str
    upgraded_at: float
    """When today's bot takes over its database, whatever the date is."""

    def __str__(self):
        return self.folder

    def text(self, name):
        return (Path(__file__).parents[1] / "release" / self.folder / name).read_text(encoding="utf-8")

    def json(self, name):
        return json.loads(self.text(name))

    def buttons(self, scene):
        """The ids that the messages of one scene bore. The file groups them by all but their last part."""
        return [f"{stem}:{end}" for stem, ends in self.json("buttons.json")[scene].items() for end in ends]

    def button(self, scene, end):
        """The first of them that ends so."""
        return next(one for one in self.buttons(scene) if one.endswith(f":{end}"))


FORMAT_2 = Release("format_2", utc("2026-06-01 12:00"))
"""Made at 0da736e, some months before."""
FORMAT_10 = Release("format_10", utc("2026-09-15 12:02"))
"""Made at 4f4574e, which was killed a minute or two before, in the middle of a cup, a series and a race."""
FORMAT_10_NEXT_DAY = replace(FORMAT_10, upgraded_at=utc("2026-09-16 04:59"))
"""A minute before its next morning post."""
FORMAT_18 = Release("format_18", utc("2026-12-18 18:07"))
"""Made at 5a7fa2c, which was killed two minutes before, in a series and with a scheduled cup's lobby open.

Eve had deleted her data, Fay was hidden, and last of all Dan was banned.
"""
RELEASES = FORMAT_2, FORMAT_10, FORMAT_18


def made_by(release):
    """For a test of one release alone."""
    return pytest.mark.parametrize("release", [release], ids=str)


async def text_of(message):
    await until(lambda: screen.text(message.body), within=20)
    return screen.text(message.body)


async def answer_to(wire, who, custom_id, choice=None, channel=None, private=False):
    """Presses a button on a message that the running bot has never seen. Gives the one that answers."""
    world = wire.discord.world
    origin = Interaction(world.new_id(), who, channel or wire.channels[0], "/help", None, now())
    body = {"components": [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": custom_id}]}]}
    tap = await wire.discord.click(who, Message(world.new_id(), origin, private, body), custom_id, choice)
    await text_of(tap.message)
    return tap.message


async def shown_after(wire, who, custom_id, choice=None, **where):
    return await text_of(await answer_to(wire, who, custom_id, choice, **where))


async def shown_by(wire, who, command, channel=None, **options):
    answer = await wire.discord.slash(who, channel or wire.channels[0], command, **options)
    return await text_of(answer.message)


def says(text, facts):
    """Whether the pattern `facts` is found in the text, however that is laid out and emphasised."""
    return re.search(facts, text.replace("*", ""), re.DOTALL)
