"""A board whose race the bot is no longer running, with whatever was stored of it."""

from collections.abc import Sequence

from bot.features.race.scorecard import score_table
from bot.features.race.series_screens import rounds_kept, score_lines
from bot.language import say
from bot.models.race_format import RaceFormat
from bot.models.results import RaceRecord
from bot.racing.match_types import MATCH_TYPES
from bot.racing.screens.result import Changes, level_news, rating_news, stored_finishes, unchanged_scores
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.words import TOKENS, category
from game.race import Outcome


def interrupted_frame(
    buttons: RaceButtons,
    race_format: RaceFormat,
    record: RaceRecord | None,
    ratings: Changes,
    levels: Changes,
) -> Frame:
    """Draw a race that is no longer running, from what was stored of it."""
    rows = (buttons.after_race(race_format),)
    if record is None and race_format.if_not_stored:
        return Frame(say(race_format.if_not_stored), colour=Colour.GREY, rows=rows)
    race = category(buttons.settings)
    if record is not None and record.outcome not in (None, Outcome.INTERRUPTED):
        title = say("{race} · over", race=race)
        body = say("This race is over.")
    else:
        title = say("{race} · interrupted", race=race)
        lines = [say("This race was interrupted, most likely by a restart.")]
        if record is None and (loss := MATCH_TYPES[buttons.settings.mode].if_not_stored):
            lines.append(say(loss))
        moved = [f"{TOKENS[seat]}\u00a0{news}" for seat in ratings for news in rating_news(ratings, seat)]
        if moved:
            lines.append(say("Ratings: {changes}", changes=" · ".join(moved)))
        body = "\n".join([*lines, *level_news(levels), *unchanged_scores(buttons.settings, ratings, levels)])
    finishes = stored_finishes(record) if record else []
    fields = (Field(say("Saved finishes"), "\n".join(finishes)),) if finishes else ()
    return Frame(body, title, fields, colour=Colour.GREY, rows=rows)


def interrupted_series_frame(
    buttons: RaceButtons, race_format: RaceFormat, rounds: Sequence[RaceRecord]
) -> Frame:
    """Draw a series that is no longer running, from its stored rounds."""
    if not rounds:
        return interrupted_frame(buttons, race_format, None, {}, {})
    race = category(buttons.settings)
    if len(rounds) == buttons.rounds and rounds[-1].outcome not in (None, Outcome.INTERRUPTED):
        title = say("{race} · over", race=race)
        lines = [say("The series is over")]
        footer = ""
    else:
        title = say("{race} · interrupted", race=race)
        lines = [say("This series was interrupted, most likely by a restart."), rounds_kept(len(rounds))]
        footer = (
            say("Ratings and levels stay as those rounds left them.") if buttons.settings.kind.rated else ""
        )
    lines += score_lines(score_table(rounds))
    return Frame(
        "\n".join(lines), title, footer=footer, colour=Colour.GREY, rows=(buttons.after_race(race_format),)
    )
