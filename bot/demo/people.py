"""Who each tab is. A person's number alone gives their name and rights, so both outlast a restart."""

import itertools
import re
from collections.abc import Collection
from dataclasses import replace

import discord

from bot.demo.offline.world import Person, Role

_POWERS = discord.Permissions(
    view_channel=True, send_messages=True, manage_guild=True, manage_messages=True, manage_roles=True
)
MODERATORS = Role(4, "Moderators", _POWERS.value, position=9)
FIRST_SIMULATED_ID = 100_000
"""Above the number of any tab."""


def is_simulated(user_id: int) -> bool:
    return user_id > FIRST_SIMULATED_ID


def person_numbered(number: int) -> Person:
    if is_simulated(number):
        return Person(number, f"Simulated {number - FIRST_SIMULATED_ID}")
    person = Person(number, f"Player {number}")
    return (
        replace(person, permissions=MODERATORS.permissions, roles=(MODERATORS.id,)) if number == 1 else person
    )


class People:
    def __init__(self) -> None:
        self._by_number: dict[int, Person] = {}

    def everyone(self) -> list[Person]:
        return [self._by_number[number] for number in sorted(self._by_number)]

    def admit(self, was: str, connected: Collection[Person], reserved: Collection[str]) -> Person:
        """A returning tab stays who it `was`; a new or duplicated one is somebody else.

        The `reserved` numbers belong to tabs that are open, but may not have reconnected yet.
        """
        if re.fullmatch(r"[1-9][0-9]{0,3}", was) and all(person.id != int(was) for person in connected):
            number = int(was)
        else:
            number = next(
                free
                for free in itertools.count(1)
                if free not in self._by_number and str(free) not in reserved
            )
        return self._by_number.setdefault(number, person_numbered(number))
