"""Reads lists of racers and their scores. It goes by tokens, medals and figures, and by few words."""

import re
from typing import NamedTuple

from bot.views.words import TOKENS

_TOKEN, _SIGN = f"({'|'.join(TOKENS)})", r"(🥇|🥈|🥉|`#\d+`|➖)"
MARK = "COALESCE(time_ms, 1000 * score)"
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3, "➖": None}


class Line(NamedTuple):
    """A racer in one race."""

    seat: int
    place: int | None
    mark: int | None
    """What earned the place, as `mark_in` gives it."""
    left: bool

    def __repr__(self):
        return f"{TOKENS[self.seat]}{f' #{self.place}' if self.place else ''}{' left' if self.left else ''}"


class Score(NamedTuple):
    """Of a racer over several races. The agent's id is 0, and a figure that is not shown is None."""

    user_id: int
    points: int | None
    wins: int | None

    def __repr__(self):
        figures = (f"{count} {noun}" for noun, count in self._asdict().items() if noun != "user_id" and count)
        return f"{self.user_id}: {' '.join(figures) or 'nothing'}"


def racers(text):
    """The result says "stopped" of the person whose leaving stopped the race."""
    lines = []
    for sign, token, rest in re.findall(rf"^{_SIGN} {_TOKEN}(.*)", text, re.M):
        mark = mark_in(rest) if _MEDALS.get(sign, True) else None
        left = bool(re.search(r"[·(] ?[*_]*(left|stopped)\b", rest, re.I))
        lines.append(Line(TOKENS.index(token), _place(sign), mark, left))
    return tuple(lines)


def mark_in(text):
    """The first time or amount of gold, in thousandths. `MARK` is the same of a stored result."""
    found = re.search(r"(\d+\.\d\d(?= s)|\d+(?= gold))", text)
    return found and round(1000 * float(found[1]))


def hunt_turn(text):
    """The turn that a hunt's board is in."""
    found = re.search(r"^Turn (\d+)(/| of )\d", text, re.M)
    return found and int(found[1])


def scores(text):
    """Of a series, or beside the names in a rematch's lobby. Nameless people are left out."""
    found = []
    for token, rest in re.findall(rf"^(?:{_SIGN[1:-1]})? ?{_TOKEN}( .*· .*)", text, re.M):
        named, points, wins = re.match(r" Sim (\d+)", rest), figure("point", rest), figure("win", rest)
        if (named or token == TOKENS[0]) and (points, wins) != (None, None):
            found.append(Score(int(named[1]) if named else 0, points, wins))
    return tuple(found)


def ranking(text):
    """The rank, user id and first figure of each line of a leaderboard or a challenge's card."""
    lines = re.findall(rf"^{_SIGN} Sim (\d+) · \*\*\D*([\d.]+)", text, re.M)
    return [(_place(sign), int(user_id), figure) for sign, user_id, figure in lines]


def tally(text):
    """Each racer's token, or the name of one who is absent, and their wins, under a rematch's result."""
    racer = rf"({'|'.join(TOKENS)}|Sim \d+) (\d+)"
    line = re.search(
        rf"^[^:\n]*\bwins\b[^:\n]*:((?:[ ·,]*(?:{racer}|Deleted user \d+))+)$", text, re.M | re.I
    )
    pairs = re.findall(racer, line[1]) if line else []
    return tuple(sorted((label, int(wins)) for label, wins in pairs))


def crowned(text):
    """The user id in a podium's title, which is 0 for the agent."""
    title = re.match(rf"🏆 {_TOKEN} (?:Sim (\d+))?", text)
    if title and (title[2] or title[1] == TOKENS[0]):
        return int(title[2] or 0)
    return None


def recent_places(text):
    row = re.search(rf"^{_SIGN}( {_SIGN})*$", text, re.M)
    return [_place(sign) for sign in row[0].split()] if row else []


def figure(noun, text):
    found = re.search(rf"(\d[\d,]*)\** {noun}s?\b", text)
    return int(found[1].replace(",", "")) if found else None


def played_and_won(word, text):
    """The first two figures on the line that has the word."""
    line = re.search(rf"^.*\b{word}\D*(\d[\d,]*)\D+(\d[\d,]*)", text, re.M | re.I)
    return tuple(int(one.replace(",", "")) for one in line.groups()) if line else (0, 0)


def _place(sign):
    return _MEDALS[sign] if sign in _MEDALS else int(sign.strip("`#"))
