"""`/help`, in one screen of a phone."""

from bot.language import say
from bot.views.frame import Field, Frame


def help_frame(links: dict[str, str]) -> Frame:
    fields = [
        Field(say("🏁 Maze"), say("Tap the arrows to reach the 💰. A tap runs to the next wall or opening.")),
        Field(say("⛏️ Cave"), say("Collect ten 💎 and reach the exit. Mind the 🪨, 🦀 and 🦋.")),
        Field(
            say("Commands"),
            say(
                "`/race` Race friends and the 🤖\n"
                "`/daily` Today's maze, in private\n"
                "`/leaderboard` This server's best\n"
                "`/stats` Your record, or anyone's\n"
                "`/privacy` Export or delete your data"
            ),
        ),
    ]
    if links:
        listed = [f"[{label}]({address.replace(')', '%29')})" for label, address in links.items()]
        fields.append(Field(say("From this bot's host"), " · ".join(listed)))
    return Frame(
        say("Get there before your friends and the agent do."), say("💰 Treasure Race"), tuple(fields)
    )
