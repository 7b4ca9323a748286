"""A season's table as a file for a spreadsheet."""

import csv
import io
import re

from bot.language import list_separator
from bot.models.anonymous import is_alias
from bot.models.seasons import Season
from bot.views.frame import Attachment, Frame
from bot.views.names import plain_name
from bot.views.words import season_label


def table_frame(season: Season, locale: str) -> Frame:
    """The season as a CSV file, for a spreadsheet in this locale."""
    text = io.StringIO()
    rows = (
        (
            one.rank,
            *_name_and_mention(season, one.user_id),
            one.points,
            len(one.places),
            one.places[0],
        )
        for one in season.table
    )
    writer = csv.writer(text, delimiter=list_separator(locale))
    writer.writerows([("rank", "name", "mention", "points", "cups", "best_place"), *rows])
    file = Attachment(f"season-{season.turn.season}.csv", text.getvalue().encode("utf-8-sig"))
    return Frame(season_label(season.turn.season), attachment=file)


def _name_and_mention(season: Season, user_id: int) -> tuple[str, str]:
    if is_alias(user_id):
        return plain_name(season.names[user_id]), ""
    return _as_text(season.names[user_id]), f"<@{user_id}>"


def _as_text(name: str) -> str:
    """A spreadsheet takes anything else for a formula or a number, even inside a cell that it has split."""
    guarded = re.sub(r"""([;,])(?=[\s"]*[=+@-])""", r"\1'", name.replace("\t", " "))
    return name if name[:1].isalpha() and guarded == name else f"'{guarded}"
