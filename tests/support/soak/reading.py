"""What a frame tells a player: how far things have got, and which results are final."""

import re
from typing import NamedTuple

from discord.utils import snowflake_time

from bot.views.words import TOKENS
from tests.support import screen
from tests.support.soak.english import english_text
from tests.support.soak.scoreboards import hunt_turn, mark_in, ranking

LOBBY, COUNTDOWN, RUNNING, OVER, SAVED = range(5)
AFTER_THE_ROUNDS = 100
_PLACE, _TOKEN, _MARK = r"(?:🥇|🥈|🥉|`#\d+`)", f"({'|'.join(TOKENS)})", r"(\d+\.\d\d s|\d+ gold)"


class Finish(NamedTuple):
    """A time, or a hunt's gold, that is shown as final."""

    race_id: int
    """With `any_round`, the id of a series or cup."""
    mark: int
    seat: int | None = None
    user_id: int | None = None
    any_round: bool = False


class Reading:
    def __init__(self, message):
        self._message, self.text = message, english_text(message.body)
        ids = [part.get("custom_id", "").split(":") for part in screen.components(message.body)]
        self._actions = {parts[-1] for parts in ids}
        self._by_route = {parts[0]: parts for parts in reversed(ids)}
        self.race_id, self.cup_id = self._id_in("race"), self._id_in("cup")
        self.details_id = self._id_in("details")
        self.challenge_id = self._id_in("challenge")
        self.is_leaderboard = "leaderboard" in self._by_route
        self.is_public = not message.private
        self.asked_by = getattr(message.origin, "label", "")
        """The command, or the button's id."""
        event = self._by_route.get("race", [])[5:-1]  # a hunt's arrow has its turn after that
        kind, rounds, event_id = event[:3] if len(event) >= 3 else ("race", 1, 0)
        self.is_cups_race = kind.startswith("cup")
        self.rounds = 1 if self.is_cups_race else int(rounds)
        self.series_id = int(event_id) if self.rounds > 1 else None

    @property
    def asked_at(self):
        return snowflake_time(self._message.origin.id).timestamp()

    @property
    def season_page(self):
        """The season and the page that a leaderboard shows, if it shows a season."""
        _, board, period, page, _ = self._by_route["leaderboard"]
        return (int(period), int(page)) if board == "season" else None

    @property
    def is_under_way(self):
        return "Ends <t:" in self.text or hunt_turn(self.text) is not None

    @property
    def says_interrupted(self):
        return "was interrupted, most likely" in self.text

    @property
    def is_saving(self):
        return bool(re.search(r"⏳.*\bsav", self.text, re.I))

    @property
    def rematch_of(self):
        """The chain that its Rematch button named, or else the race, which may never have been stored."""
        match self.asked_by.split(":"):
            case ["race", _, _, _, _, _, _, chain_id, "rematch"] if int(chain_id):
                return int(chain_id)
            case ["race", race_id, *_, "rematch"]:
                return int(race_id)
        return None

    def race_progress(self):
        """A stage, with counts that only grow within it. None for a screen between the stages."""
        if not self.race_id:
            return None
        if "rematch" in self._actions:
            return (OVER if "⏳" in self.text else SAVED), {}
        if turn := hunt_turn(self.text):
            return RUNNING, {"turn": turn}
        if self.is_under_way:
            counts = re.findall(
                r"^(🤖|Your attempt|Practice) (?:· )?(\d+) (?:step|slide|tap)", self.text, re.M
            )
            return RUNNING, {name: int(count) for name, count in counts}
        if seconds := re.search(r"Get ready… (\d)", self.text):
            return COUNTDOWN, {"countdown": -int(seconds[1])}
        return (LOBBY, {}) if screen.button(self._message.body, "start") else None

    def cup_progress(self):
        """The round, and whether it is over."""
        if not self.cup_id or self._message.private:
            return None
        if round := re.search(r"^\*\*Round (\d+) (of|is over)", self.text, re.M):
            return int(round[1]), round[2] == "is over"
        if "**Check in for the final**" in self.text:
            return AFTER_THE_ROUNDS, True
        return (0 if "start" in self._actions else AFTER_THE_ROUNDS + 1), False

    def top_ten(self):
        """The points of a cup's leaders, by user id and in the order shown."""
        lines = re.findall(r"^\S+ Sim (\d+) · \*\*(\d+) point", self.text, re.M)
        return [(int(user_id), int(points)) for user_id, points in lines]

    def ranking(self):
        return ranking(self.text)

    def finishes(self):
        race, viewer = self._by_route.get("race", []), self._message.origin.person.id
        race_id = self.race_id or self._id_in("replay")
        if race_id and "daily" not in race:
            for token, mark in re.findall(rf"^{_PLACE} {_TOKEN} .* · \**{_MARK}", self.text, re.M):
                yield Finish(race_id, mark_in(mark), TOKENS.index(token))
        if "⏳" in self.text or "⚠️" in self.text:
            return
        won = self.series_id and re.search(rf"^{_TOKEN} .* won round \d+ \w+ {_MARK}", self.text, re.M)
        if won:
            yield Finish(self.series_id, mark_in(won[2]), TOKENS.index(won[1]), any_round=True)
        if self.cup_id and (run := re.search(rf"^🏁 \*\*{_MARK}", self.text, re.M)):
            yield Finish(self.cup_id, mark_in(run[1]), user_id=viewer, any_round=True)
        is_daily_result = race_id and "daily" in self._by_route and self._message.private
        if is_daily_result and (daily := re.search(rf"\)\*\* · {_MARK}", self.text)):
            yield Finish(race_id, mark_in(daily[1]), user_id=viewer)

    def user_in(self, seat):
        named = re.search(rf"{TOKENS[seat]} Sim (\d+)", self.text)
        return int(named[1]) if named else None

    def _id_in(self, route):
        return int(self._by_route[route][1]) if route in self._by_route else None
