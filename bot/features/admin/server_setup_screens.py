"""`/race-admin setup`."""

from enum import StrEnum

from bot.language import language_for, native_name, say, say_count
from bot.models.setup import Cause, Defaults, Obstacle, Overview
from bot.views.frame import Button, Colour, Field, Frame, Row, Style
from bot.views.words import difficulty_label, mode_label, relative_time
from game.ladder import RIVAL

SETUP_ROUTE = "setup"
MOST_CHANNELS_NAMED = 10


class Action(StrEnum):
    CHECK = "check"
    PREVIEW = "preview"
    POST_NOW = "post-now"
    STOP_POST = "stop-post"
    STOP_ROLE = "stop-role"
    RESET_DEFAULTS = "reset-defaults"


def setup_frame(overview: Overview, unix_now: float) -> Frame:
    unconfirmed = overview.post and overview.post.is_unconfirmed(unix_now)
    troubled = overview.post_obstacle or overview.role_obstacle or unconfirmed
    return Frame(
        title=say("⚙️ This server's setup"),
        body=say("Change it with this command's options.") + f"\n🌍 `{overview.time_zone}`",
        fields=(
            Field(say("Morning post"), _post(overview, unix_now)),
            Field(say("Champion's role"), _role(overview)),
            Field(say("Default difficulty and mode"), _defaults(overview.defaults)),
            Field(say("Language of shared messages"), _language(overview.defaults)),
        ),
        colour=Colour.GOLD if troubled else Colour.BLUE,
        rows=_rows(overview, unix_now),
    )


def _post(overview: Overview, unix_now: float) -> str:
    if not (post := overview.post):
        return say("Off. Pick a `channel` for a daily podium and a {button} button.", button=say("Play"))
    where = say(
        "{channel} at {time}, {zone}",
        channel=f"<#{post.channel_id}>",
        time=f"{post.schedule.hour:02}:00",
        zone=f"`{post.schedule.time_zone}`",
    )
    if overview.post_obstacle:
        gone = say("That channel is gone. Pick another `channel`.")
        return f"{where}\n{paused(overview.post_obstacle, gone, overview.grant_link)}"
    if post.is_unconfirmed(unix_now):
        doubt = say("⚠️ Discord has not confirmed the latest post. I keep trying for up to two minutes.")
        return f"{where}\n{doubt}"
    # Translators: {when} reads like "in 5 hours".
    return where + "\n" + say("✅ Next post {when}.", when=relative_time(post.due_at))


def _role(overview: Overview) -> str:
    if not overview.role:
        return say("Off. Pick a `champion_role` for each cup's winner.")
    role = f"<@&{overview.role.role_id}>"
    if overview.role_obstacle:
        gone = say("That role is gone. Pick another `champion_role`.")
        return f"{role}\n{paused(overview.role_obstacle, gone, overview.grant_link)}"
    passes = say("✅ {role} passes to each cup's winner.", role=role)
    return f"{passes}\n{_unchecked(overview.hidden_channels)}" if overview.hidden_channels else passes


def _unchecked(channel_ids: tuple[int, ...]) -> str:
    named = " ".join(f"<#{channel_id}>" for channel_id in channel_ids[:MOST_CHANNELS_NAMED])
    return say_count(
        "⚠️ I cannot see {count} channel, so check yourself that the role has no "
        "moderation powers there: {channels}",
        "⚠️ I cannot see {count} channels, so check yourself that the role has no "
        "moderation powers there: {channels}",
        len(channel_ids),
        channels=f"{named} …" if len(channel_ids) > MOST_CHANNELS_NAMED else named,
    )


def _defaults(defaults: Defaults) -> str:
    difficulty = difficulty_label(defaults.fixed_difficulty)
    if defaults.difficulty == RIVAL:
        difficulty = say("Rival ({difficulty} in cups)", difficulty=difficulty)
    return f"{difficulty} · {mode_label(defaults.mode)}"


def _language(defaults: Defaults) -> str:
    if defaults.language:
        return native_name(language_for(defaults.language))
    return say("The server's own in Discord. Pick a `language` to change it.")


def not_a_member(link: str) -> str:
    return say("I am not a member of this server. [Add me]({link})", link=link)


def paused(obstacle: Obstacle, gone: str, link: str) -> str:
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


def _button(action: Action, label: str, style: Style = Style.SECONDARY) -> Button:
    return Button(f"{SETUP_ROUTE}:{action}", label, style=style)


def _rows(overview: Overview, unix_now: float) -> tuple[Row, ...]:
    post = overview.post
    tries, stops = [_button(Action.PREVIEW, say("Preview post"))], []
    if post and not overview.post_obstacle and post.is_owed_today(unix_now):
        tries.append(_button(Action.POST_NOW, say("Post today's now")))
    if overview.post_obstacle or overview.role_obstacle:
        tries.insert(0, _button(Action.CHECK, say("Check again"), Style.PRIMARY))
    if post:
        # Translators: a button that switches the morning post off.
        stops.append(_button(Action.STOP_POST, say("Post off")))
    if overview.role:
        # Translators: a button that switches the champion's role off.
        stops.append(_button(Action.STOP_ROLE, say("Role off")))
    if overview.defaults != Defaults():
        stops.append(_button(Action.RESET_DEFAULTS, say("Reset defaults")))
    return tuple(tuple(row) for row in (tries, stops) if row)
