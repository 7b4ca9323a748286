"""The commands and buttons that need no race to be played: boards, records, privacy and moderation."""

import asyncio

from benchmarks.waits.people import BUSY_CHANNELS, OTHER_CHANNELS
from tests.support.setups import CHAMPION
from tests.support.tour import control

HERE = BUSY_CHANNELS[0]
READING_S = 0.25
"""Between a moderator's rulings, after each of which the server's cards and podiums are drawn again."""
BOARDS = {
    "/leaderboard": {},
    "/leaderboard, wins and times": {"mode": "maze", "difficulty": "hard"},
    "/leaderboard, this month's": {"mode": "maze", "difficulty": "hard", "period": "this month"},
    "/leaderboard, rival": {"mode": "maze", "difficulty": "rival"},
    "/leaderboard, rating": {"board": "rating"},
    "/leaderboard, daily": {"board": "daily"},
    "/leaderboard, cups": {"board": "cups"},
    "/leaderboard, season": {"board": "season"},
}


async def browse(watch, who, other):
    """Look at every board and record, and at the help."""
    shown = {}
    for name, options in BOARDS.items():
        shown[name] = await watch.command(name, who, HERE, "leaderboard", **options)
    if watch.offers("leaderboard", "mode", "hunt"):
        await watch.command("/leaderboard, hunt", who, HERE, "leaderboard", mode="hunt", difficulty="easy")
    await watch.command("/stats", who, HERE, "stats")
    await watch.command("/stats, another's", who, HERE, "stats", member=other)
    await watch.press("season: CSV", who, shown["/leaderboard, season"], "CSV")
    board = await watch.press("leaderboard: Board", who, shown["/leaderboard"], "board", "maze/hard")
    if control(board, "next"):  # one page holds everyone on an empty database
        await watch.press("leaderboard: Next", who, board, "next")
        await watch.press("leaderboard: Previous", who, board, "previous")
    await watch.press("leaderboard: Period", who, board, "period", "month")
    guide = await watch.command("/help", who, HERE, "help")
    await watch.press("help: Text board", who, guide, "text-on")
    await watch.press("help: Text board", who, guide, "text-off")


async def moderate(watch, who, target):
    """Void, hide and ban, and undo each."""
    await asyncio.sleep(READING_S)
    await watch.type_in(who, HERE, "race-admin void", "race", "racer")
    await watch.command("/race-admin void", who, HERE, "race-admin void", says="(?i)voided")
    await asyncio.sleep(READING_S)
    await watch.type_in(who, HERE, "race-admin restore", "race", "")
    await watch.command("/race-admin restore", who, HERE, "race-admin restore", says="(?i)restored")
    for command in "hide", "unhide", "ban", "unban":
        await asyncio.sleep(READING_S)
        name = f"race-admin {command}"
        await watch.command(f"/{name}", who, HERE, name, says=target.name, member=target)


async def void_long_ago(watch, who, race_id):
    """Void and restore an old race, so that every later one is rated again."""
    for command, says in {"void": "(?i)voided", "restore": "(?i)restored"}.items():
        await asyncio.sleep(READING_S)
        name = f"race-admin {command}"
        await watch.command(f"/{name}, 200 races back", who, HERE, name, says=says, race=str(race_id))


async def set_up(watch, who, where):
    """Set a server up, schedule its cups, and check its status."""
    await watch.type_in(who, where, "race-admin setup", "time_zone", "lis")
    options = {"channel": where, "hour": 9, "time_zone": "Europe/Lisbon", "champion_role": CHAMPION}
    setup = await watch.command("/race-admin setup", who, where, "race-admin setup", **options)
    await watch.press("setup: Preview", who, setup, "preview")
    await watch.press("setup: Stop", who, setup, "stop-post")
    options = {"channel": where, "day": "Wednesday", "time": "20:00"}
    schedule = await watch.command("/race-admin schedule", who, where, "race-admin schedule", **options)
    await watch.press("schedule: Open now", who, schedule, "now")
    await watch.press("schedule: Skip", who, schedule, "skip")
    await watch.press("schedule: Stop", who, schedule, "stop", says=".")
    await watch.command("/race-admin status", who, where, "race-admin status")


async def leave_for_good(watch, who, title):
    """Export one's data, and delete it. `title` says what sort of person this is."""
    menu = await watch.command("/privacy", who, HERE, "privacy")
    await watch.press(f"privacy: Export, {title}", who, menu, "export")
    await watch.press("privacy: Delete…", who, menu, "delete")
    await watch.press(f"privacy: Delete, {title}", who, menu, "confirm", says="(?i)deleted")


async def reset(watch, who, number):
    """Reset one of the ordinary servers."""
    question = await watch.command("/race-admin reset", who, OTHER_CHANNELS[number], "race-admin reset")
    await watch.press("reset: Delete, an ordinary server", who, question, "reset", says="empty again")
