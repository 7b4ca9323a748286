"""The screens of `/race-admin status`."""

from collections.abc import Iterator
from statistics import median

from bot.features.admin.status_report import FRAMES, PACE_MS, Status, StoredFacts, Timing, Verdict
from bot.language import decimal, duration, number, say, time_ago
from bot.views.frame import Colour, Field, Frame
from bot.views.words import AGENT


def testing_frame(moves: int) -> Frame:
    """Draw the agent on its track, while the frames are timed."""
    track = "".join(AGENT if cell == max(moves - 1, 0) else "⬛" for cell in range(FRAMES))
    about = say("The 🤖 should move twice a second. If it stands still, the verdict will be late.")
    return Frame(f"{about}\n{track}", say("⏱️ Timing a few frames"), colour=Colour.GREY)


def status_frame(status: Status) -> Frame:
    """Draw the verdict. The title says whether the bot works, and the lines say why, the worst first."""
    warnings = [f"⚠️ {warning}" for warning in _warnings(status.stored)]
    paragraphs = ["\n".join(_verdict(status.timing.verdict))]
    paragraphs += warnings
    if not status.can_save:
        title = say("❌ The bot cannot save results")
        colour = Colour.RED
        advice = say("Whoever hosts the bot should check its database, and the room on its disk.")
        paragraphs.insert(0, advice)
    elif warnings or status.timing.verdict is not Verdict.SMOOTH:
        title = say("⚠️ The bot works, with problems")
        colour = Colour.GOLD
    else:
        title = say("✅ The bot works")
        colour = Colour.GREEN
    if status.stored:
        paragraphs.append(_players(status.stored))
    report = "\n".join(_report(status))
    block = f"```\n{report}\n```"
    return Frame(
        "\n\n".join(paragraphs), title, (Field(say("To paste into a bug report"), block),), colour=colour
    )


def _players(stored: StoredFacts) -> str:
    return say(
        "People who played here: {recent} in the past week, {earlier} the week before.",
        recent=number(stored.players_this_week),
        earlier=number(stored.players_last_week),
    )


def _verdict(verdict: Verdict) -> tuple[str, str]:
    return {
        Verdict.SMOOTH: (say("✅ Frames arrive on time"), say("The board kept up with the 🤖 on Hard.")),
        Verdict.LIMITED: (
            say("⚠️ Discord is limiting the bot"),
            say(
                "The 🤖 will seem to jump, but its times stay the same. "
                "Try again later, or in another channel."
            ),
        ),
        Verdict.BUSY: (
            say("⚠️ The bot's machine is too busy"),
            say("Boards will lag. Whoever hosts the bot should give it more processor time."),
        ),
        Verdict.SLOW: (
            say("⚠️ Frames arrive late"),
            say("Discord, or the bot's connection to it, is slow or losing requests. Boards will lag."),
        ),
    }[verdict]


def _warnings(stored: StoredFacts | None) -> Iterator[str]:
    if stored is None:
        yield say("The database is not answering. Try again in a moment.")
        return
    if stored.post_paused or stored.role_paused:
        yield say("Something is paused. `/race-admin setup` says why.")
    yield from (note.warning for note in stored.notes if note.warning)


def _report(status: Status) -> Iterator[str]:
    # Translators: this and the like are lines of a report, with about 34 letters of room.
    none = say("none")
    yield from (f"{name} {version}" for name, version in status.versions.items())
    yield say("Uptime: {time}", time=duration(status.uptime_s))
    yield from _timing(status.timing)
    if limit := status.edit_limit:
        yield say("Edit limit: {edits} in {seconds} s", edits=limit.edits, seconds=decimal(limit.seconds, 1))
    met = ", ".join(f"{number(count)}× {scope}" for scope, count in status.limits_met.items())
    yield say("Limits met: {limits}", limits=met or none)
    if status.stored:
        used = status.stored.activity
        yield say("Database age: {time}", time=duration(used.at - (used.first_used_at or used.at)))
        saved = time_ago(used.at - used.last_save_at) if used.last_save_at else say("never")
        yield say("Last save: {when}", when=saved)
    else:
        yield say("Database: no answer")
    yield say("Failed saves: {number}", number=number(status.failed_saves))
    yield say("Paused: {features}", features=", ".join(_paused(status)) or (none if status.stored else "?"))
    if status.stored:
        yield from (note.report_line for note in status.stored.notes if note.report_line)
    if status.faulty_languages:
        yield say("Faulty translations: {languages}", languages=", ".join(status.faulty_languages))


def _timing(timing: Timing) -> Iterator[str]:
    at_least = "" if timing.all_arrived else "≥"
    typical = round(median(timing.delays_ms))
    worst = max(timing.delays_ms)
    yield say(
        "Frames: {shown} of {sent}, every {pace} ms", shown=timing.frames_shown, sent=FRAMES, pace=PACE_MS
    )
    yield say(
        "Delay: {typical} ms, worst {worst} ms", typical=f"{at_least}{typical}", worst=f"{at_least}{worst}"
    )
    yield say("Machine's delay: {delay} ms", delay=max(timing.loop_delay_ms, timing.stalled_ms))


def _paused(status: Status) -> Iterator[str]:
    if status.stored and status.stored.post_paused:
        yield say("Morning post")
    if status.stored and status.stored.role_paused:
        yield say("Champion's role")
    if status.stored:
        yield from (note.paused for note in status.stored.notes if note.paused)
    if status.channel_slowed:
        yield say("Full frame rate here")
