"""Why something that a server has set up is paused, and what would mend it."""

from bot.language import say
from bot.models.setup import Cause, Obstacle


def not_a_member(link: str) -> str:
    """Say that the bot must be added to the server, by this link."""
    return say("I am not a member of this server. [Add me]({link})", link=link)


def paused(obstacle: Obstacle, gone: str, link: str) -> str:
    """Word an obstacle. `gone` is what to say of a deleted channel or role; `link` grants permissions."""
    lacking = ", ".join(f"**{say(permission)}**" for permission in obstacle.permissions)
    reasons = {
        Cause.NOT_A_MEMBER: not_a_member(link),
        Cause.GONE: gone,
        Cause.LACKS_PERMISSIONS: say(
            "I need {permissions}. [Grant permission]({link})", permissions=lacking, link=link
        ),
        Cause.DENIED_IN_CHANNEL: say(
            "That channel denies me {permissions}. Change that under Edit Channel, Permissions.",
            permissions=lacking,
        ),
        Cause.ROLE_TOO_HIGH: say("Drag my role above that one under Server Settings, Roles."),
        Cause.ROLE_MODERATES: say("That role now has moderation powers. Remove them, or pick another."),
        Cause.REFUSED: _refusal(obstacle.code),
    }
    return say("⏸️ Paused. {reason}", reason=reasons[obstacle.cause])


def _refusal(code: int) -> str:
    explained = {
        50001: say("Discord refused me access."),
        50013: say("Discord said that I lack a permission."),
        60003: say("This server requires two-factor authentication, which the bot's owner must switch on."),
        200000: say("AutoMod blocked the post."),
    }
    reason = explained.get(code) or say("Discord refused, with error {code}.", code=code)
    return reason + " " + say("Press **{button}** once that is put right.", button=say("Check again"))
