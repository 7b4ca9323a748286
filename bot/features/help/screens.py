"""`/help`, in one screen of a phone."""

from bot.language import say
from bot.modes.registry import ALL_LOOKS
from bot.modes.tiles import TREASURE
from bot.views.frame import Button, Field, Frame, Style

HELP_ROUTE = "help"


def help_frame(command_lines: list[str], links: dict[str, str], text_board: bool | None = None) -> Frame:
    """Draw the rules and the commands. `text_board` is the reader's setting, or None if that is unknown."""
    fields = [
        Field(
            say("Options of /race"),
            say(
                "`difficulty` The 🤖: easy, medium, hard, or a rival that follows your level\n"
                "`mode` Maze, big maze, ice, cave or hunt\n"
                "`controls` Run or step at each tap\n"
                "`rounds` A series of up to 10, for points\n"
                "`handicap` Faster racers start later"
            ),
        ),
    ]
    if command_lines:
        fields.append(Field(say("More commands"), "\n".join(map(say, command_lines))))
    if links:
        listed = [f"[{label}]({address.replace(')', '%29')})" for label, address in links.items()]
        fields.append(Field(say("From this bot's host"), " · ".join(listed)))
    summaries = dict.fromkeys(look.view.summary() for look in ALL_LOOKS.values())  # some modes share one
    rules = "\n".join([say("Type `/race` to race friends and the 🤖."), *summaries])
    about = (
        say("From your next race, your boards are in words.")
        if text_board
        else say("Screen reader? Try the text board.")
    )
    return Frame(
        rules,
        say("{treasure} Treasure Race", treasure=TREASURE),
        tuple(fields),
        about,
        rows=((_switch(text_board),),),
    )


def _switch(is_on: bool | None) -> Button:
    if is_on:
        return Button(f"{HELP_ROUTE}:text-off", say("Text board: on"), style=Style.SUCCESS)
    return Button(f"{HELP_ROUTE}:text-on", say("Text board") if is_on is None else say("Text board: off"))
