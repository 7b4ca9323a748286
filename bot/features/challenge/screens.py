"""A challenge's public card, which never shows the course, and the private board of a run."""

from dataclasses import dataclass, replace

from bot.features.challenge.buttons import ChallengeAction, challenge_button
from bot.features.challenge.format import CHALLENGE_RUN
from bot.language import say
from bot.models.challenges import (
    LAPSES_AFTER_DAYS,
    MOST_PER_PERSON,
    TIMES_SHOWN,
    BestTime,
    Challenge,
    ChallengeCard,
)
from bot.models.results import SaveState
from bot.models.state import Phase, RaceState
from bot.modes.registry import LOOKS
from bot.racing.screens.board import standing_lines, title_of
from bot.racing.screens.lone_run import run_line
from bot.racing.screens.own_board import racing_frame, waiting_frame
from bot.racing.screens.race_screens import OneScreen
from bot.racing.screens.result import not_final
from bot.views.buttons import Command, RaceButtons, StoredRace, replay
from bot.views.frame import Colour, Field, Frame, Style
from bot.views.names import plain_name
from bot.views.words import category, place, reason_for, seconds
from game.race import Racer

FIRST_TRY = "☝️"


def card_frame(card: ChallengeCard | None) -> Frame:
    """Draw a challenge's public card, or say that it is gone."""
    if card is None:
        return gone_frame()
    challenge = card.challenge
    settings = card.challenge.settings
    lines = [*_credit(challenge), LOOKS[settings.mode].view.goal(settings.controls)]
    row = (
        challenge_button(challenge.id, ChallengeAction.PLAY, say("Play"), Style.SUCCESS),
        *RaceButtons(race_id=0, settings=settings).row(Command.RULES),
        challenge_button(challenge.id, ChallengeAction.REMOVE, say("Remove")),
    )
    return Frame("\n".join(lines), f"⚔️ {category(settings)}", (_times(card, None),), _legend(), rows=(row,))


def _credit(challenge: Challenge) -> list[str]:
    """Name the author, unless they have taken their name off, or are off the boards."""
    if not challenge.author:
        return []
    author = plain_name(challenge.author)
    if challenge.from_file:
        return [say("A course made by **{name}**.", name=author)]
    return [say("Set by **{name}**.", name=author)]


def gone_frame() -> Frame:
    """Say that a challenge has been removed or has lapsed."""
    return Frame(
        say(
            "This challenge was removed, or went {days} days without a run. `/challenge` sets a new one.",
            days=LAPSES_AFTER_DAYS,
        )
    )


def too_many_frame(idlest: ChallengeCard, *, stays: bool) -> Frame:
    """Say that a person has too many challenges, and offer to remove the one idle longest.

    It has its own button, as that challenge's card may have been deleted, or be far up some channel.
    """
    challenge = idlest.challenge
    lines = [
        say("You have {limit} challenges here, which is the limit. Remove one first:", limit=MOST_PER_PERSON)
    ]
    if not stays and any(one.user_id != challenge.author_id for one in idlest.times):
        lines.append(say("Other people's times on it would go too."))
    remove = challenge_button(
        challenge.id, ChallengeAction.CONFIRM_REMOVAL, say("Remove the one idle longest"), Style.DANGER
    )
    return Frame("\n".join(lines), rows=((remove,),))


def confirm_removal_frame(challenge_id: int, *, stays: bool) -> Frame:
    """Ask for a confirmation. A challenge that `stays` loses only its author's name."""
    if stays:
        question = say(
            "Others have run this challenge, so it stays with their times. Take your name off it? "
            "It then no longer counts as one of yours."
        )
        label = say("Take my name off")
    else:
        question = say("Remove this challenge and its times, for everyone?")
        label = say("Remove it")
    confirm = challenge_button(challenge_id, ChallengeAction.CONFIRM_REMOVAL, label, Style.DANGER)
    return Frame(question, rows=((confirm,),))


def removed_frame(*, stays: bool) -> Frame:
    """Confirm a removal. A challenge that `stays` has lost only its author's name."""
    if stays:
        return Frame(say("The challenge is no longer yours. It stays for those who have run it."))
    return Frame(say("The challenge is removed."))


@dataclass(slots=True)
class LatestCard:
    """The card as it was last read."""

    card: ChallengeCard | None


class ChallengeScreens(OneScreen):
    """The private board of one run, and then its result."""

    def __init__(self, latest: LatestCard, state: RaceState) -> None:
        self._latest = latest
        self._state = state
        self._buttons = RaceButtons.of(state.description)
        self._user_id = state.description.entrants[0].user_id
        self._look = LOOKS[self._buttons.settings.mode]

    def main(self) -> Frame:
        state = self._state
        title = title_of(self._state.description)
        if state.waiting:
            return waiting_frame(self._buttons, state, self._user_id)
        if state.phase is Phase.CALLED_OFF or state.cut_short:
            why = reason_for(state.reason) or say("The bot lost touch with Discord during your run.")
            return Frame(why, title, colour=Colour.GREY, rows=(self._buttons.after_race(CHALLENGE_RUN),))
        racer = state.race.people[self._user_id]
        if not state.under_way:
            return self._result(racer, title)
        frame = racing_frame(self._buttons, state, racer)
        ghost = standing_lines(state)[1:] if self._look.private_boards else []  # it is not on this board
        return replace(frame, body="\n".join([*ghost, frame.body]))

    def _result(self, racer: Racer, title: str) -> Frame:
        race = self._state.race
        saving = self._state.receipt.state
        card = self._latest.card
        effort = self._look.view.effort(racer.run, len(racer.inputs))
        lines = [run_line(racer.time_ms, effort, racer.held_ms is not None, self._state.description.location)]
        if racer.place and race.rival in race.racers:
            has_won = race.beat_rival(racer)
            lines.append(say("👻 You beat the ghost!") if has_won else say("👻 The ghost got there first."))
        if saving is not SaveState.SAVED:
            return Frame(
                "\n".join(lines), title, (not_final(saving),), rows=(self._buttons.after_race(CHALLENGE_RUN),)
            )
        if card is None:
            return Frame("\n".join([*lines, gone_frame().body]), title, colour=Colour.GREY)
        row = self._buttons.after_race(CHALLENGE_RUN)
        if racer.is_home or not self._look.is_puzzle:  # or the ghost would give away the route
            row = (*row, replay(StoredRace(self._buttons.race_id)))
        return Frame("\n".join(lines), title, (_times(card, self._user_id),), _legend(), Colour.GOLD, (row,))


def _times(card: ChallengeCard, viewer_id: int | None) -> Field:
    def line(one: BestTime) -> str:
        mark = f" {FIRST_TRY}" if one.is_first_try else ""
        return f"{place(one.rank)} {plain_name(one.name)} · **{seconds(one.time_ms)}**{mark}"

    shown = [one for index, one in enumerate(card.times) if index < TIMES_SHOWN or one.user_id == viewer_id]
    lines = list(map(line, shown)) or [say("Nobody yet. Be the first!")]
    if inputs := card.challenge.agent_inputs:
        lines.append(say("🤖 Its agent · {time} · not ranked", time=seconds(inputs[-1].at_ms)))
    return Field(say("Best times"), "\n".join(lines))


def _legend() -> str:
    return f"{FIRST_TRY} {say('at the first try')}"
