"""Slash commands as people type them, checked against what the bot registered."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind

from bot.demo.offline import payloads
from bot.demo.offline.world import Channel, OptionValue, Person, Role, Upload
from bot.language import say
from bot.views.frame import Json

_NUMBER_FORMS = {Kind.integer: r"[-+]?\d{1,16}", Kind.number: r"[-+]?\d{0,16}\.?\d{1,16}"}
_LARGEST_NUMBER = 2**53 - 1
_MENTION_SIGNS = "@#"


class Mistyped(ValueError):
    """The message says what to type instead."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    description: str
    required: bool
    kind: Kind
    choices: dict[str, OptionValue]
    """By the name that people see; empty for free text and numbers."""
    lowest: float
    highest: float
    autocomplete: bool = False

    @property
    def is_free_text(self) -> bool:
        return self.kind is Kind.string and not self.choices

    def read(self, text: str) -> tuple[OptionValue, str]:
        """The value that the text starts with, and the text after it."""
        if self.is_free_text:
            return text, ""
        if self.kind in _NUMBER_FORMS and not self.choices:
            word, _, rest = text.partition(" ")
            return self._number(word), rest
        if self.kind is Kind.attachment and not self.choices:
            raise Mistyped(say("Press 📎 to attach a file."))
        text = text.lstrip(_MENTION_SIGNS)
        for shown in sorted(self.choices, key=len, reverse=True):
            if _starts_with(text, shown):
                return self.choices[shown], text[len(shown) :].strip()
        raise Mistyped(
            say("{option} must be one of: {choices}.", option=self.name, choices=", ".join(self.choices))
        )

    def _number(self, word: str) -> float:
        whole = self.kind is Kind.integer
        if not re.fullmatch(_NUMBER_FORMS[self.kind], word):
            raise Mistyped(
                say("{option} must be a whole number.", option=self.name)
                if whole
                else say("{option} must be a number.", option=self.name)
            )
        number = int(word) if whole else float(word)
        if number < self.lowest:
            raise Mistyped(say("{option} must be at least {limit}.", option=self.name, limit=self.lowest))
        if number > self.highest:
            raise Mistyped(say("{option} must be at most {limit}.", option=self.name, limit=self.highest))
        return number


@dataclass(frozen=True, slots=True)
class SlashCommand:
    name: str
    """With its subcommand, if it has one."""
    description: str
    options: list[Option]


def list_commands(
    registered: Iterable[Json],
    people: Sequence[Person],
    channels: Sequence[Channel] = (),
    roles: Sequence[Role] = (),
    files: Sequence[Upload] = (),
) -> Iterator[SlashCommand]:
    choices_by_kind: dict[Kind, dict[str, OptionValue]] = {
        Kind.boolean: {"True": True, "False": False},
        Kind.user: {person.name: person for person in people},
        Kind.channel: {payloads.channel(place)["name"]: place for place in channels},
        Kind.role: {role.name: role for role in roles},
        Kind.attachment: {file.name: file for file in files},
    }
    choices_by_kind[Kind.mentionable] = choices_by_kind[Kind.user] | choices_by_kind[Kind.role]
    for name, command in _leaves(registered):
        options = [_option(option, choices_by_kind) for option in command.get("options", [])]
        yield SlashCommand(name, command["description"], options)


def parse(line: str, commands: list[SlashCommand]) -> tuple[str, dict[str, OptionValue]]:
    """Reads `/race mode:big maze hard`. A value may stand anywhere without its option's name."""
    typed = " ".join(line.split())
    command = next((known for known in commands if _starts_with(typed, f"/{known.name}")), None)
    if command is None:
        names = ", ".join(f"/{known.name}" for known in commands)
        raise Mistyped(say("The commands are: {commands}.", commands=names))
    unfilled = {option.name: option for option in command.options}
    first, *named = re.split(r" ([\w-]+): ?", typed[1 + len(command.name) :])
    values: dict[str, OptionValue] = {}
    unnamed = [first.strip()]
    for name, text in zip(map(str.lower, named[::2]), named[1::2], strict=True):
        if name in values:
            raise Mistyped(say("{option} is given twice.", option=name))
        if name not in unfilled:
            raise Mistyped(
                say("/{command} has no option called {option}.", command=command.name, option=name)
            )
        values[name], rest = unfilled.pop(name).read(text.strip())
        unnamed.append(rest)
    for text in unnamed:
        while text:
            option = _option_for(text, list(unfilled.values()))
            values[option.name], text = unfilled.pop(option.name).read(text)
    if missing := [option.name for option in unfilled.values() if option.required]:
        raise Mistyped(say("/{command} needs {option}:", command=command.name, option=missing[0]))
    return command.name, values


def _leaves(registered: Iterable[Json], prefix: str = "") -> Iterator[tuple[str, Json]]:
    """The commands that can be run, each with its full name."""
    for command in registered:
        name, options = prefix + command["name"], command.get("options", [])
        if any(Kind(option["type"]) in (Kind.subcommand, Kind.subcommand_group) for option in options):
            yield from _leaves(options, f"{name} ")
        else:
            yield name, command


def _option(option: Json, choices_by_kind: dict[Kind, dict[str, OptionValue]]) -> Option:
    kind = Kind(option["type"])
    listed = {choice["name"]: choice["value"] for choice in option.get("choices", [])}
    return Option(
        name=option["name"],
        description=option["description"],
        required=option.get("required", False),
        kind=kind,
        choices=choices_by_kind.get(kind, listed),
        lowest=option.get("min_value", -_LARGEST_NUMBER),
        highest=option.get("max_value", _LARGEST_NUMBER),
        autocomplete=option.get("autocomplete", False),
    )


def _starts_with(text: str, words: str) -> bool:
    return f"{text} ".lower().startswith(f"{words} ".lower())


def _option_for(text: str, unfilled: list[Option]) -> Option:
    """The first option that can read the text, with free text last as it reads anything."""
    if not unfilled:
        raise Mistyped(say("There is no option left for “{text}”.", text=text))
    for option in sorted(unfilled, key=lambda option: option.is_free_text):
        with suppress(Mistyped):
            option.read(text)
            return option
    numeric = [option for option in unfilled if option.kind in _NUMBER_FORMS and text[0].isdigit()]
    return (numeric or unfilled)[0]  # the likeliest one, to say what is wrong
