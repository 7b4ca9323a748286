"""What Discord would refuse or cut short, and what would not fit on a phone."""

import regex

from bot.views.replay.canvas import font
from tests.support import screen

MOST_SPANS = 199
SPAN = regex.compile(r"\p{Extended_Pictographic}|\*\*.+?\*\*|`.+?`|<[t@#].+?>|\]\(")
ROW_PX, GAP_PX, PADDING_PX, NARROWEST_PX, EMOJI_PX = 311, 6, 22, 52, 22
"""From the demo's style sheet, in a window of 375 px."""
DEMO_FONT_SCALE = 1.11
"""The demo's labels in Chromium with DejaVu Sans, a wide font, over the same labels in the replays' font."""


def label_width(label):
    return font(140).getlength(label) / 10 * DEMO_FONT_SCALE


def row_width(buttons):
    faces = [label_width(button.get("label", "")) + EMOJI_PX * ("emoji" in button) for button in buttons]
    return sum(max(NARROWEST_PX, face + PADDING_PX) for face in faces) + GAP_PX * (len(buttons) - 1)


def _texts(body):
    """Each with its name and its limit."""
    yield "content", body.get("content", ""), 2000
    for embed in body.get("embeds", []):
        yield "embed", "".join(screen.blocks({"embeds": [embed]})), 6000
        yield "title", embed.get("title", ""), 256
        yield "description", embed.get("description", ""), 4096
        yield "footer", embed.get("footer", {}).get("text", ""), 2048
        for field in embed.get("fields", []):
            yield "field name", field["name"], 256
            yield "field value", field["value"], 1024
    for part in screen.components(body):
        yield "button label", part.get("label", ""), 80
        yield "placeholder", part.get("placeholder", ""), 150
        for option in part.get("options", []):
            yield "select option", option["label"], 100


def screen_faults(body):
    for name, text, limit in _texts(body):
        if len(text) > limit:
            yield f"{name} over {limit} characters: {text[:60]}"
        if name in ("content", "description", "field value") and len(SPAN.findall(text)) > MOST_SPANS:
            yield f"{name} over {MOST_SPANS} spans: {text[:60]}"
    for row in body.get("components", []):
        if (width := row_width(row["components"])) > ROW_PX:
            labels = " | ".join(part.get("label", "") for part in row["components"])
            yield f"row of {width:.0f} px, in room for {ROW_PX}: {labels}"


def command_faults(part):
    """Of a registered command, and all that is inside it."""
    for field in "name_localizations", "description_localizations":
        for text in (part.get(field) or {}).values():
            if len(text) > 100:
                yield f"command text over 100 characters: {text}"
    choices = part.get("choices", [])
    if len(choices) > 25:
        yield f"option with over 25 choices: {part['name']}"
    for inner in *part.get("options", []), *choices:
        yield from command_faults(inner)
