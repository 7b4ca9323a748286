"""Slash commands as people type them, checked against what the bot registered."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.demo.offline.world import Person
from bot.views.frame import Json

_SUBCOMMAND, _GROUP, _USER = 1, 2, 6


class Mistyped(ValueError):
    """The message says what to type instead."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    description: str
    required: bool
    choices: dict[str, str | Person]
    """By the name that people see; empty for free text."""

    def value_of(self, text: str) -> str | Person:
        if not self.choices:
            return text
        for shown, value in self.choices.items():
            if shown.lower() == text.removeprefix("@").lower():
                return value
        raise Mistyped(f"{self.name} must be one of: {', '.join(self.choices)}.")


@dataclass(frozen=True, slots=True)
class SlashCommand:
    name: str
    """With its subcommand, if it has one."""
    description: str
    options: list[Option]


def list_commands(
    registered: Iterable[Json], people: list[Person], prefix: str = ""
) -> Iterator[SlashCommand]:
    for command in registered:
        name, options = prefix + command["name"], command.get("options", [])
        if any(option["type"] in (_SUBCOMMAND, _GROUP) for option in options):
            yield from list_commands(options, people, f"{name} ")
        else:
            yield SlashCommand(name, command["description"], [_option(option, people) for option in options])


def parse(line: str, commands: list[SlashCommand]) -> tuple[str, dict[str, str | Person]]:
    """Reads `/race hard mode:big maze`. A value may stand without its option's name."""
    typed = " ".join(line.split())
    command = next((known for known in commands if _starts_with(typed, f"/{known.name}")), None)
    if command is None:
        raise Mistyped(f"The commands are: {', '.join(f'/{known.name}' for known in commands)}.")
    options = {option.name: option for option in command.options}
    bare, *named = re.split(r" (\w+): ?", typed[1 + len(command.name) :])
    values: dict[str, str | Person] = {}
    for name, text in zip(named[::2], named[1::2], strict=True):
        if name.lower() not in options:
            raise Mistyped(f"/{command.name} has no option called {name}.")
        values[name.lower()] = options[name.lower()].value_of(text.strip())
    while bare := bare.strip().removeprefix("@"):
        option, text = _first_bare_value(
            bare, [option for option in command.options if option.name not in values]
        )
        values[option.name], bare = option.value_of(text), bare[len(text) :]
    if missing := [
        option.name for option in command.options if option.required and option.name not in values
    ]:
        raise Mistyped(f"/{command.name} needs {missing[0]}:")
    return command.name, values


def _option(option: Json, people: list[Person]) -> Option:
    choices = {choice["name"]: choice["value"] for choice in option.get("choices", [])}
    if option["type"] == _USER:
        choices = {person.name: person for person in people}
    return Option(option["name"], option["description"], option.get("required", False), choices)


def _starts_with(text: str, words: str) -> bool:
    return f"{text} ".lower().startswith(f"{words} ".lower())


def _first_bare_value(text: str, unfilled: list[Option]) -> tuple[Option, str]:
    for option in unfilled:
        for shown in option.choices:
            if _starts_with(text, shown):
                return option, shown
    if not unfilled:
        raise Mistyped(f"There is no option left for “{text}”.")
    return next((option for option in unfilled if not option.choices), unfilled[0]), text
