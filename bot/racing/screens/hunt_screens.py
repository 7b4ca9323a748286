"""The screens of a hunt. Every board has the same number of lines, so the arrows stay under the thumb."""

from collections.abc import Sequence
from typing import cast

from bot.language import say, say_as
from bot.models.results import RaceRecord
from bot.models.state import Phase, RaceState
from bot.modes.hunt.emoji import Crowds, crowds_of, draw_board, draw_empty_board, who_shares_a_cell
from bot.modes.hunt.match import NO_TURN, Hunter, HuntMatch, RefusedPick, pick_action
from bot.modes.hunt.words import gains, state_of_play, tokens, what_was_found, when_gold_returns, worths
from bot.racing.screens.board import ONE_TO_A_LINE, course_frame, in_pairs, title_of
from bot.racing.screens.lobby import start_line
from bot.racing.screens.own_board import goal_for
from bot.racing.screens.protocols import MatchScreens
from bot.racing.screens.questions import asking
from bot.racing.screens.result import closing_frame, rating_news
from bot.racing.screens.standings import scored_line
from bot.views.buttons import ARROWS, Command, RaceButtons
from bot.views.frame import Colour, Frame, Row, Style
from bot.views.names import short_name
from bot.views.words import TOKENS, labelled, relative_time
from game.hunt.board import COIN
from game.hunt.position import TURNS
from game.race import AGENT_SEAT

PICKED = "✅"
WAITED_FOR = "◽"
AWAY = "💤"
GONE = "➖"


def hunt_of(state: RaceState) -> HuntMatch:
    """Give the match of a race that is known to be a hunt."""
    return cast(HuntMatch, state.match)


class HuntScreens(MatchScreens):
    """Shows who has picked but never what, and what the last turn did."""

    def __init__(self, state: RaceState) -> None:
        self._state = state

    @property
    def _buttons(self) -> RaceButtons:
        return RaceButtons.of(self._state.description)

    def controls(self, on: bool) -> Sequence[Row]:
        turn = hunt_of(self._state).turn if self._state.under_way else NO_TURN
        buttons = self._buttons
        arrows = (
            buttons.move(pick_action(turn, way), sign, on, Style.PRIMARY) for way, sign in ARROWS.items()
        )
        return [tuple(arrows)]

    def own_controls(self) -> Sequence[Row]:
        return [*self.controls(on=True), self._buttons.row(Command.LEAVE, Command.RULES)]

    def countdown(self, rows: Sequence[Row], way_to_unstick: str) -> Frame:
        state = self._state
        players = state.lobby.players.values()
        is_crowded = len(players) > ONE_TO_A_LINE
        names = tuple(one.name for one in players)
        lines = [
            labelled(one.seat, short_name(one.name, names) if is_crowded else one.name) for one in players
        ]
        lines.append(labelled(AGENT_SEAT, ""))
        hint = way_to_unstick if state.slowed else say("Good luck!")
        hint, headline = asking(state) or (hint, say("Get ready… {seconds}", seconds=state.seconds_left))
        lines = [*(in_pairs(lines) if is_crowded else lines), _opening_words(), worths(), hint]
        title = title_of(state.description)
        key = say("Everyone moves at once.")
        return course_frame(title, lines, headline, draw_empty_board(), rows, Colour.GOLD, key)

    def board(self, rows: Sequence[Row]) -> Frame:
        return self._live_board(rows, None)

    def own_before_start(self, user_id: int) -> Frame:
        state = self._state
        lines = [
            goal_for(state.lobby.players[user_id], state.description.settings),
            say("You are {animal}", animal=TOKENS[state.lobby.players[user_id].seat]),
            start_line(state, user_id),
        ]
        return Frame("\n".join(lines), title_of(state.description), rows=tuple(self.own_controls()))

    def own_board(self, user_id: int) -> Frame:
        state = self._state
        if hunt_of(state).people[user_id].left:
            return Frame(f"**{say('You left this race.')}**", title_of(state.description), colour=Colour.GREY)
        return self._live_board(self.own_controls(), user_id)

    def result(self, record: RaceRecord) -> Frame:
        state = self._state
        match = hunt_of(state)
        racers = match.record(record.header).racers  # with the names as they are now
        lines = []
        for racer in racers:
            line = scored_line(record, racer, "" if racer.seat in state.receipt.seats else "⏳")
            lines.append(" · ".join([line, *rating_news(state.receipt.save_result.ratings, racer.seat)]))
        placed = [racer for racer in racers if racer.place]
        if len({racer.place for racer in placed}) > len({racer.score for racer in placed}):
            lines.append(say("Ties go to whoever was ahead."))
        turns = match.hunt.turns
        if len(turns) == TURNS and turns[-1].finds:  # no board has shown it
            lines.append(say("Last turn: {finds}", finds=what_was_found(turns[-1])))
        winners = [labelled(racer.seat, racer.name) for racer in placed if racer.place == 1]
        return closing_frame(state, record, lines, winners)

    def _live_board(self, rows: Sequence[Row], viewer_id: int | None) -> Frame:
        state = self._state
        match = hunt_of(state)
        position = match.hunt.position
        viewer = match.people[viewer_id] if viewer_id else None
        crowds = crowds_of(position, match.hunt.picked, viewer.seat if viewer else None)
        clock, headline = asking(state, viewer_id) or (turn_line(state), headline_of(match, viewer))
        lines = [*_standings(match), *_news_and_legend(match, crowds), clock]
        tiles = draw_board(position, crowds)
        return course_frame(title_of(state.description), lines, headline, tiles, rows, key=_way_to_catch_up())


def turn_line(state: RaceState) -> str:
    """Say which turn it is, and when it ends."""
    match = hunt_of(state)
    if state.phase is Phase.REVEALING:  # its time starts when this is shown
        return say("Turn {turn} of {turns}", turn=match.turn, turns=TURNS)
    when = relative_time(state.started_at + match.clock.ends_ms / 1000)
    # Translators: {when} reads like "in 5 seconds". Keep it short.
    return say("Turn {turn}/{turns} · ends {when}", turn=match.turn, turns=TURNS, when=when)


def last_turn(match: HuntMatch) -> str:
    """Tell what the last turn did."""
    return what_was_found(match.hunt.turns[-1]) if match.hunt.turns else _opening_words()


def headline_of(match: HuntMatch, viewer: Hunter | None) -> str:
    """Give what matters most for the pick: a refused tap, or else news that the tiles do not show."""
    hunt = match.hunt
    people = [viewer] if viewer else list(match.people.values())
    if walled := [one.seat for one in people if one.refused is RefusedPick.WALL]:
        if hunt.picked.issuperset(walled):
            return say("🚧 {racers} Wall! Earlier pick stands", racers=tokens(walled))
        return say("🚧 {racers} Wall! Pick again", racers=tokens(walled))
    if early := [one.seat for one in people if one.refused is RefusedPick.NEW_TURN]:
        return say("🔁 {racers} New turn! Pick again", racers=tokens(early))
    if hunt.turns and hunt.turns[-1].returned:
        return say("✨ The gold is back!")
    waited_for = [one.seat for one in people if one.seat in hunt.waiting_for]
    if missed := [seat for seat in waited_for if hunt.turns and seat in hunt.turns[-1].stayed]:
        return say("{racers} Turn missed. Pick an arrow", racers=tokens(missed))
    if hunt.picked and not (viewer and viewer.seat not in hunt.picked):
        return say("Waiting for {racers}", racers=tokens(sorted(hunt.waiting_for)))
    return state_of_play(hunt.position)


def _news_and_legend(match: HuntMatch, crowds: Crowds) -> list[str]:
    """Fill two lines. Where a shared cell takes the legend's, the gold's return replaces news of coins."""
    together = who_shares_a_cell(crowds)
    returns = when_gold_returns(match.hunt.position)
    finds = match.hunt.turns[-1].finds if match.hunt.turns else ()
    if together and returns and all(find.worth == COIN for find in finds):
        return [returns, together]
    return [last_turn(match), together or returns or worths()]


def _opening_words() -> str:
    return say("The richest wins")


def _way_to_catch_up() -> str:
    """Say how to fetch a turn that no edit has brought. The same arrow cannot spoil a pick."""
    return say("Time up? Tap your arrow again.")


def _standings(match: HuntMatch) -> list[str]:
    if len(match.people) > ONE_TO_A_LINE:
        return in_pairs([_brief_standing(match, hunter) for hunter in match.hunters])
    return [_standing(match, hunter) for hunter in match.hunters]


def _standing(match: HuntMatch, hunter: Hunter) -> str:
    hunt = match.hunt
    who = f"{_sign(match, hunter)} {labelled(hunter.seat, hunter.name)}"
    if hunter.left:
        return f"{who} · {say_as('went away', 'left')}"
    parts = [f"{who} · **{hunt.position.scores[hunter.seat]}**"]
    if hunt.turns and (gain := gains(hunt.turns[-1]).get(hunter.seat)):
        parts.append(f"(+{gain})")
    if hunt.position.leaders() == [hunter.seat]:
        parts.append("👑")
    return " ".join(parts)


def _brief_standing(match: HuntMatch, hunter: Hunter) -> str:
    score = match.hunt.position.scores[hunter.seat]
    name = short_name(hunter.name, tuple(one.name for one in match.people.values()))
    return f"{_sign(match, hunter)}{labelled(hunter.seat, name)}:\u00a0**{score}**"


def _sign(match: HuntMatch, hunter: Hunter) -> str:
    """The agent has always picked, as it never keeps anyone waiting."""
    if hunter.left:
        return GONE
    if hunter.seat in match.hunt.away:
        return AWAY
    return WAITED_FOR if hunter.seat in match.hunt.waiting_for else PICKED
