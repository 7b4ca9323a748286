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
    """Make a message that carries the season as a CSV file, for a spreadsheet in this locale."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=list_separator(locale))
    writer.writerow(("rank", "name", "mention", "points", "cups", "best_place"))
    for member in season.table:
        name, mention = _name_and_mention(season, member.user_id)
        writer.writerow((member.rank, name, mention, member.points, len(member.places), member.places[0]))
    file = Attachment(f"season-{season.turn.season}.csv", text.getvalue().encode("utf-8-sig"))
    return Frame(season_label(season.turn.season), attachment=file)


def _name_and_mention(season: Season, user_id: int) -> tuple[str, str]:
    if is_alias(user_id):
        return plain_name(season.names[user_id]), ""
    return _as_text(season.names[user_id]), f"<@{user_id}>"


def _as_text(name: str) -> str:
    """Quote a name that a spreadsheet would take for a formula or a number, even in a cell that it splits."""
    guarded = re.sub(r"""([;,])(?=[\s"]*[=+@-])""", r"\1'", name.replace("\t", " "))
    return name if name[:1].isalpha() and guarded == name else f"'{guarded}"
