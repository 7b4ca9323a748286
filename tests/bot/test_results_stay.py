"""What happened stays happened, in whatever order members play, delete, leave, stop and are moderated.

None of that lowers anybody else's points, place, rating, title or runs, or spares one's own defeat. A
deletion changes no figure of anyone else's, and a ban passes titles on.
"""

import asyncio
import secrets
from contextlib import AsyncExitStack
from math import inf
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.demo.offline.conditions import Conditions
from tests.support.club.club import MEMBERS, TWO_TAP_MAZE, Club, Deed, Stage, Trick
from tests.support.club.figures import read_figures, read_skill
from tests.support.club.ledger import CUPS_IN_A_SEASON, Ledger, fair_ratings, rating_of, round_points
from tests.support.setups import utc
from tests.support.virtual_time import VirtualTimeLoop
from tests.support.wire import bot_on_the_wire

# Shrinking would take minutes. A failure prints its steps, which are few.
SEARCH = settings(
    max_examples=5, stateful_step_count=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
SEED = 18
"""With this one, so few examples still take every rule. Try others, and more examples, to search further."""
FIRST_LEVEL = 5
AWAY_FROM_THE_COURSE = [Deed.DELETE, Deed.BE_HIDDEN, Deed.BE_BANNED]
IN_A_CUP = {
    Stage.ROUND: [Deed.BE_TOO_QUICK, *AWAY_FROM_THE_COURSE],
    Stage.CHECK_IN: AWAY_FROM_THE_COURSE,
    Stage.FINAL: [Deed.LEAVE, Deed.BE_TOO_QUICK, *AWAY_FROM_THE_COURSE],
}


def lost(before, after):
    """Each figure that is worse or gone, with what it was and is."""
    return {name: (was, after.get(name)) for name, was in before.items() if after.get(name, -inf) < was}


def without_ranks(figures):
    """A board closes up when someone goes from it."""
    return {name: figure for name, figure in figures.items() if not name.startswith("rank")}


class ResultsStay(RuleBasedStateMachine):
    def __init__(self, database_url):
        super().__init__()
        self.runner = asyncio.Runner(loop_factory=VirtualTimeLoop)
        self.run = self.runner.run
        self.cleanup = AsyncExitStack()
        bot = bot_on_the_wire(database_url, Conditions(), starts_at=utc("2027-01-04 08:00"))
        self.wire = self.run(self.cleanup.enter_async_context(bot))
        self.ledger = Ledger()
        self.club = Club(self.wire, self.ledger)
        self.cards = []
        self.figures = {}
        """As they were after the last step."""

    def teardown(self):
        with self.runner:
            self.run(self.cleanup.aclose())

    @property
    def players(self):
        return [one for one in MEMBERS if one not in self.ledger.banned]

    def draw_order(self, data):
        order = data.draw(st.permutations(self.players), label="order")
        return order[: data.draw(st.integers(2, len(order)), label="racers")]

    def draw_trick(self, data, order, deeds):
        who = st.sampled_from(order)
        after = st.integers(0, len(order) - 1)
        return data.draw(st.builds(Trick, who, st.sampled_from(deeds), after), label="trick")

    def play_cup(self, order, finalists, trick=None, stage=None):
        finished, division = self.run(self.club.cup(order, finalists, trick, stage))
        self.ledger.add_cup(order, finished, division)

    def read(self):
        return self.run(read_figures(self.wire, self.ledger.seasons, self.cards))

    def others(self, who):
        """Each other shown member's name, with their figures before this step and now."""
        now = self.read()
        return [(name, before, now[name]) for name, before in self.figures.items() if name != who.name]

    @initialize(order=st.permutations(MEMBERS))
    def play_a_first_race_and_cup(self, order):
        """So that everyone has something to lose."""
        self.ledger.add_race(self.run(self.club.race(order, trick=None)))
        self.play_cup(order, finalists=len(order))

    @invariant()
    def everyone_has_what_they_earned(self):
        self.figures = self.read()
        shown = [one for one in MEMBERS if self.ledger.is_shown(one)]
        assert list(self.figures) == [one.name for one in shown]
        for who in shown:
            assert lost(self.ledger.owed_to(who), self.figures[who.name]) == {}, who.name

    @precondition(lambda self: len(self.players) > 1)
    @rule(data=st.data())
    def race_with_a_trick(self, data):
        """Nobody else does worse than if the trickster had played on, and the trickster does no better."""
        order = self.draw_order(data)
        trick = self.draw_trick(data, order, list(Deed))
        skills = {who: self.run(read_skill(self.wire, who)) for who in order}
        self.ledger.add_race(self.run(self.club.race(order, trick)))
        if trick.deed is Deed.BE_BANNED:
            self.run(self.club.moderate("unban", trick.who))

        fair = fair_ratings(skills)
        ratings = {who: rating_of(*self.run(read_skill(self.wire, who))) for who in order}
        note(f"ratings {list(ratings.values())}, and without the trick {list(fair.values())}")
        for who in order:
            if who != trick.who:
                assert ratings[who] >= fair[who], who.name
        if trick.deed is not Deed.BE_BANNED:
            assert ratings[trick.who] <= fair[trick.who]
        elif trick.after == 0:
            assert ratings[trick.who] >= rating_of(*skills[trick.who])

    @rule(who=st.sampled_from(MEMBERS), deed=st.sampled_from([Deed.LEAVE, Deed.STOP]))
    def give_up_against_the_rival(self, who, deed):
        if self.ledger.is_shown(who):
            level = self.figures[who.name].get("level", FIRST_LEVEL)
            self.run(self.club.give_up_against_the_rival(who, deed))
            assert self.read()[who.name].get("level", FIRST_LEVEL) < max(level, 2)

    @precondition(lambda self: len(self.players) > 1)
    @rule(data=st.data())
    def series_with_a_trick_between_rounds(self, data):
        order = self.draw_order(data)
        trick = self.draw_trick(data, order, [Deed.LEAVE, *AWAY_FROM_THE_COURSE])
        others, podium = self.run(self.club.series(order, trick))
        self.ledger.add_race(others)
        for who in others:
            points = round_points(who, order) + round_points(who, others)
            assert f"{who.name} · **{points} points**" in podium, podium

    @precondition(lambda self: len(self.players) > 2)
    @rule(data=st.data(), stage=st.sampled_from(Stage))
    def cup_with_a_trick(self, data, stage):
        order = data.draw(st.permutations(self.players), label="order")
        finalists = data.draw(st.integers(2, len(order)), label="finalists")
        trick = self.draw_trick(data, order[:finalists], IN_A_CUP[stage])
        self.play_cup(order, finalists, trick, stage)

    @precondition(lambda self: len(self.players) > 1 and self.ledger.cups_held < CUPS_IN_A_SEASON)
    @rule(data=st.data())
    def play_out_the_first_season(self, data):
        while self.ledger.cups_held < CUPS_IN_A_SEASON:
            order = self.draw_order(data)
            self.play_cup(order, finalists=len(order))
        note(f"the season has ended: {self.read()}")

    @precondition(lambda self: self.players and len(self.cards) < 2)
    @rule(data=st.data())
    def set_a_challenge_that_all_run(self, data):
        order = data.draw(st.permutations(self.players), label="the author, then the others")
        trick = self.draw_trick(data, order, [Deed.LEAVE, Deed.BE_TOO_QUICK])
        card = self.run(self.wire.slash(order[0], "challenge"))
        for who in order:
            own_trick = Trick(who, trick.deed) if who == trick.who else None
            if self.run(self.club.run_alone(who, card, own_trick)):
                self.ledger.add_challenge_run(who, len(self.cards))
        self.cards.append(card)

    @precondition(lambda self: len(self.players) > 1 and len(self.cards) < 2)
    @rule(data=st.data())
    def set_a_challenge_from_a_race(self, data):
        order = self.draw_order(data)
        card = self.run(self.club.challenge_from_a_race(order))
        self.ledger.add_race(order)
        for who in order:
            self.ledger.add_challenge_run(who, len(self.cards))
        self.cards.append(card)

    @rule(who=st.sampled_from(MEMBERS), then_restart=st.booleans())
    def delete(self, who, then_restart):
        assert self.run(self.club.delete(who))
        if then_restart:
            self.run(self.wire.crash())
        for name, before, after in self.others(who):
            assert without_ranks(after) == without_ranks(before), name
            assert lost(before, after) == {}, name

    @rule(who=st.sampled_from(MEMBERS), command=st.sampled_from(["ban", "hide"]), then_undo=st.booleans())
    def ban_or_hide(self, who, command, then_undo):
        was_shown = self.ledger.is_shown(who)
        self.run(self.club.moderate(command, who))
        for name, before, after in self.others(who):
            assert lost(before, after) == {}, name
        if then_undo and was_shown:
            self.run(self.club.moderate(f"un{command}", who))
            assert self.read() == self.figures

    @precondition(lambda self: self.ledger.banned or self.ledger.hidden)
    @rule(data=st.data())
    def let_back(self, data):
        who = data.draw(st.sampled_from([one for one in MEMBERS if not self.ledger.is_shown(one)]))
        self.run(self.club.moderate("unban" if who in self.ledger.banned else "unhide", who))


@pytest.mark.human_pace
@pytest.mark.virtual_time
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_no_member_can_take_away_anothers_result(kind, request, tmp_path_factory, monkeypatch):
    databases = request.getfixturevalue(f"{kind}_databases")
    monkeypatch.setenv("PGSSLMODE", "disable")
    monkeypatch.setattr("game.modes.generate_maze", lambda _seed, _band: TWO_TAP_MAZE)

    def new_machine():
        monkeypatch.setattr(secrets, "randbits", Random(7).getrandbits)
        return ResultsStay(databases.migrated(tmp_path_factory.mktemp("club")))

    run_state_machine_as_test(seed(SEED)(new_machine), settings=SEARCH)
