"""`/help`, in one screen of a phone."""

from bot.views.frame import Field, Frame


def help_frame(links: dict[str, str]) -> Frame:
    fields = [
        Field("🏁 Maze", "Tap the arrows to reach the 💰. A tap runs to the next wall or opening."),
        Field("⛏️ Cave", "Collect ten 💎 and reach the exit. Mind the 🪨, 🦀 and 🦋."),
        Field(
            "Commands",
            "`/race` Race friends and the 🤖\n"
            "`/daily` Today's maze, in private\n"
            "`/leaderboard` This server's best\n"
            "`/stats` Your record, or anyone's\n"
            "`/privacy` Export or delete your data",
        ),
    ]
    if links:
        listed = [f"[{label}]({address.replace(')', '%29')})" for label, address in links.items()]
        fields.append(Field("From this bot's host", " · ".join(listed)))
    return Frame("Get there before your friends and the agent do.", "💰 Treasure Race", tuple(fields))
