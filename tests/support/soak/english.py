"""Puts the phrases that people and checks go by back into English, through the bot's catalogues.

The rest of a screen stays as it is. A phrase that the catalogues no longer hold is an error.
"""

import re
from functools import cache, lru_cache

from bot.language import ENGLISH, languages
from bot.language.catalogue import translations
from tests.support import screen

LOCALES = "en-US", "de", "es-ES", "fr", "pt-BR"
DELETED = "Your data is deleted. Messages that are already in Discord stay until someone deletes them."
EMPTIED = "This server's boards are empty again."
RACED_AGAIN = "The final gave no champion, so it is raced again on a new course."
WHOLE = [
    DELETED,
    EMPTIED,
    "**{name}** is banned: they cannot play here, are on no board, and their titles have passed on. "
    "`/race-admin unban` undoes all of that.",
    "Ends {when}",
    "Turn {turn} of {turns}",
    "Turn {turn}/{turns} · ends {when}",
    "{amount}\u00a0gold",
    "{racer} won round {round} with {gold}.",
    "This race was interrupted, most likely by a restart.",
    "This series was interrupted, most likely by a restart.",
    "Your handicap ends {when}.",
    "Get ready…",
    "Get ready… {seconds}",
    "Your attempt in {seconds}…",
    "Practice in {seconds}…",
    "⏳ Saving…",
    "⏳ Not saved yet",
    "Round {round} of {rounds}",
    "Round {round} is over",
    "Check in for the final",
    RACED_AGAIN,
    "{racer} won round {round} in {time}.",
    "Wins so far: {tally}",
    "Handicap races, counted apart: {played} ({won} won)",
    "{played} played, {won} won",
    "Cups",
    "Deleted user",
    "Best times",
    "Stopped by the host.",
    "Stopped by a moderator.",
    "stopped",
]
COUNTED = [f"{{count}} {noun}" for noun in ("point", "win", "race", "step", "slide")]
COUNTED += ["Your attempt · {count} tap", "Practice · {count} tap"]
_WORDY_LINE = re.compile(r"^[^a-z\n]*[a-z].*", re.M)
_FIGURE = r"\d+(?:[.\u202f]\d{3})*"
_VALUES = {"when": r"<t:\d+:R>", "name": ".+", "racer": "^.+", "tally": ".+", "time": r"\S+ s"}
_VALUES["gold"] = r"\d+ \w+"


def english_text(body):
    return _WORDY_LINE.sub(lambda line: in_english(line[0]), screen.text(body))


@lru_cache(maxsize=8192)
def in_english(line):
    for word, pattern, english in _phrases():
        if word in line:
            line = pattern.sub(lambda found, english=english: english.format_map(_values(found)), line)
    return re.sub(r"(?<=\d),(?=\d\d s\b)", ".", line)


def _values(found):
    values = found.groupdict().items()
    return {name: value if name in _VALUES else re.sub(r"\D", "", value) for name, value in values}


@cache
def _phrases():
    """Longest first, each with a part to look for before its pattern is tried."""
    pairs = {}
    for language in [one for one in languages() if one != ENGLISH]:
        catalogue = translations(language)
        pairs |= {catalogue.gettext(one): one for one in WHOLE}
        pairs[catalogue.pgettext("went away", "left")] = "left"
        for one in COUNTED:
            pairs |= {catalogue.ngettext(one, f"{one}s", 2): f"{one}s"}
            pairs |= {catalogue.ngettext(one, f"{one}s", 1): one}
    pairs = {said.replace("\u00a0", " "): english for said, english in pairs.items() if said != english}
    if lost := {*WHOLE, *COUNTED} - set(pairs.values()):
        raise LookupError(f"No catalogue translates {lost}")
    return [
        (*_matcher(said), pairs[said].replace("\u00a0", " ")) for said in sorted(pairs, key=len, reverse=True)
    ]


def _matcher(phrase):
    parts = re.split(r"{(\w+)}", phrase)
    pattern = "".join(
        f"(?P<{part}>{_VALUES.get(part, _FIGURE)})" if number % 2 else re.escape(part)
        for number, part in enumerate(parts)
    )
    return max(parts[::2], key=len), re.compile(rf"(?<!\w){pattern}(?!\w)")
