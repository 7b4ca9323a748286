"""What a client would cut short, or a phone could not fit. The offline Discord checks the API's limits."""

from functools import cache

import regex

from bot.pictures.canvas import font

MOST_SPANS = 199
SPAN = regex.compile(r"\p{Extended_Pictographic}|\*\*.+?\*\*|`.+?`|<[t@#].+?>|\]\(")
ROW_PX, GAP_PX, PADDING_PX, NARROWEST_PX, EMOJI_PX = 311, 6, 22, 52, 22
"""From the demo's style sheet, in a window of 375 px."""
DEMO_FONT_SCALE = 1.11
"""The demo's labels in Chromium with DejaVu Sans, a wide font, over the same labels in the replays' font."""


@cache
def label_width(label):
    return font(140).getlength(label) / 10 * DEMO_FONT_SCALE


def row_width(buttons):
    faces = [label_width(button.get("label", "")) + EMOJI_PX * ("emoji" in button) for button in buttons]
    return sum(max(NARROWEST_PX, face + PADDING_PX) for face in faces) + GAP_PX * (len(buttons) - 1)


def _markdown(body):
    yield body.get("content", "")
    for embed in body.get("embeds", []):
        yield embed.get("description", "")
        yield from (field["value"] for field in embed.get("fields", []))


def screen_faults(body):
    for text in _markdown(body):
        if len(SPAN.findall(text)) > MOST_SPANS:
            yield f"block over {MOST_SPANS} spans: {text[:60]}"
    for row in body.get("components", []):
        if (width := row_width(row["components"])) > ROW_PX:
            labels = " | ".join(part.get("label", "") for part in row["components"])
            yield f"row of {width:.0f} px, in room for {ROW_PX}: {labels}"
