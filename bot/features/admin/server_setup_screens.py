"""The screen of `/race-admin setup`."""

from enum import StrEnum

from bot.language import language_for, native_name, say, say_count
from bot.models.setup import Defaults, Overview
from bot.views.frame import Button, Colour, Field, Frame, Row, Style
from bot.views.obstacles import paused
from bot.views.words import difficulty_label, mode_label, relative_time
from game.ladder import RIVAL

SETUP_ROUTE = "setup"
MOST_CHANNELS_NAMED = 10


class SetupAction(StrEnum):
    """What a button of the setup screen asks for."""

    CHECK = "check"
    PREVIEW = "preview"
    POST_NOW = "post-now"
    STOP_POST = "stop-post"
    STOP_ROLE = "stop-role"
    RESET_DEFAULTS = "reset-defaults"


def setup_frame(overview: Overview, unix_now: float) -> Frame:
    """Draw what a server has set up, and why any of it is paused."""
    unconfirmed = overview.post and overview.post.is_unconfirmed(unix_now)
    troubled = overview.post_obstacle or overview.role_obstacle or unconfirmed
    fields = []
    if overview.offers_post:
        fields.append(Field(say("Morning post"), _post(overview, unix_now)))
    if overview.offers_role:
        fields.append(Field(say("Champion's role"), _role(overview)))
    fields.append(Field(say("Default difficulty and mode"), _defaults(overview.defaults)))
    fields.append(Field(say("Language of shared messages"), _language(overview.defaults)))
    return Frame(
        title=say("⚙️ This server's setup"),
        body=say("Change it with this command's options.") + f"\n🌍 `{overview.time_zone}`",
        fields=tuple(fields),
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


def _button(action: SetupAction, label: str, style: Style = Style.SECONDARY) -> Button:
    return Button(f"{SETUP_ROUTE}:{action}", label, style=style)


def _rows(overview: Overview, unix_now: float) -> tuple[Row, ...]:
    post = overview.post
    test_buttons = []
    off_buttons = []
    if overview.offers_post:
        test_buttons.append(_button(SetupAction.PREVIEW, say("Preview post")))
    if post and not overview.post_obstacle and post.is_owed_today(unix_now):
        test_buttons.append(_button(SetupAction.POST_NOW, say("Post today's now")))
    if overview.post_obstacle or overview.role_obstacle:
        test_buttons.insert(0, _button(SetupAction.CHECK, say("Check again"), Style.PRIMARY))
    if post:
        # Translators: a button that switches the morning post off.
        off_buttons.append(_button(SetupAction.STOP_POST, say("Post off")))
    if overview.role:
        # Translators: a button that switches the champion's role off.
        off_buttons.append(_button(SetupAction.STOP_ROLE, say("Role off")))
    if overview.defaults != Defaults():
        off_buttons.append(_button(SetupAction.RESET_DEFAULTS, say("Reset defaults")))
    return tuple(tuple(row) for row in (test_buttons, off_buttons) if row)
