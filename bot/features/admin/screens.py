"""What `/race-admin` answers when it moderates races and members."""

from bot.core.suggestions import MAX_CHOICE_LENGTH
from bot.language import say, time_ago
from bot.models.results import RaceRecord, RaceSummary
from bot.racing.screens.result import stored_finishes
from bot.racing.screens.standings import tap_gaps
from bot.views.frame import Button, Field, Frame, Style
from bot.views.names import plain_name, unescaped_name
from bot.views.words import category, labelled, mark, race_number, racer_name, relative_time

ADMIN_ROUTE = "admin"
RESET_ID = f"{ADMIN_ROUTE}:reset"


def confirm_reset_frame() -> Frame:
    """Ask a moderator to confirm a reset."""
    return Frame(
        title=say("Reset this server's boards?"),
        body=say(
            "This server's races, cups, ratings and replays are deleted, and its daily results leave "
            "the boards. This cannot be undone."
        ),
        rows=(
            (
                Button(RESET_ID, say("Reset everything"), style=Style.DANGER),
                Button(f"{ADMIN_ROUTE}:cancel", say("Cancel")),
            ),
        ),
    )


def void_or_restore_frame(record: RaceRecord, counted: bool, changed: bool) -> Frame:
    """Show a race, and whether it now counts. `changed` is False if it already did as asked."""
    header = record.header
    if changed:
        verdict = say("Race restored") if counted else say("Race voided")
    else:
        verdict = say("That race already counts") if counted else say("That race is already void")
    too_quick = [labelled(one.seat, one.name) for one in record.racers if one.held_ms is not None]
    lines = list(stored_finishes(record))
    lines += [f"⚡ {racer} · {say('not counted')}" for racer in too_quick]
    lines = lines or [say("Nobody finished.")]
    effect = [say("Boards and ratings include it.") if counted else say("Boards and ratings leave it out.")]
    if counted and too_quick:
        effect.append(say("A run marked ⚡ was too quick. To count it as well, restore this race once more."))
    if header.settings.kind.is_private_run:  # it has no Details
        lines += [gaps for racer in record.racers for gaps in tap_gaps(racer)]
    finishes = "\n".join(lines)
    # Translators: {when} reads like "2 hours ago".
    raced = say("Raced {when}", when=relative_time(header.started_at))
    return Frame(
        title=verdict,
        body="\n".join(effect),
        fields=(Field(category(header.settings), f"{finishes}\n{raced}"),),
        footer=race_number(header.id),
    )


def race_label(race: RaceSummary, unix_now: float) -> str:
    """Describe a race in one line of plain text, for a moderator to pick it by.

    It ends with the race's number, as clients sometimes send a suggestion's label in place of its value.
    """
    won = say("No winner listed")
    if winner := race.winner:
        won = f"{unescaped_name(racer_name(winner.seat, winner.name))} · {mark(winner.time_ms, winner.score)}"
        won = f"⚡ {won}" if winner.too_quick else won
    summary = f"{won} · {category(race.settings)} · {time_ago(unix_now - race.started_at)}"
    number = f" · #{race.id}"
    return summary[: MAX_CHOICE_LENGTH - len(number)] + number


def visibility_frame(member: str, hidden: bool) -> Frame:
    """Say whether a member is hidden from the leaderboards."""
    if hidden:
        return Frame(
            say(
                "**{name}** is hidden from this server's boards, and can still race.", name=plain_name(member)
            )
        )
    return Frame(say("**{name}** is on this server's boards.", name=plain_name(member)))


def banned_frame(member: str) -> Frame:
    """Say that a member is banned, and what that means."""
    return Frame(
        say(
            "**{name}** is banned: they cannot play here, are on no board, and their titles have passed on. "
            "`/race-admin unban` undoes all of that.",
            name=plain_name(member),
        )
    )
