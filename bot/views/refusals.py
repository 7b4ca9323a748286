"""The words for each reason for which something is declined."""

from typing import assert_never

from bot.errors import Refusal
from bot.language import number, say, say_count
from bot.models.refusals import Declined, RefusalReason
from bot.views.words import relative_time
from game.cup import ABANDONED_AFTER_S


def in_words(refusal: Refusal) -> str:
    """Word a refusal for the person who met it."""
    if not isinstance(refusal, Declined):
        return str(refusal)
    channels = (f"<#{channel_id}>" for channel_id in refusal.channel_ids)
    return " ".join([_reason_in_words(refusal.reason, refusal.figure), *channels])


def _reason_in_words(reason: RefusalReason, figure: int) -> str:  # noqa: C901 - a table, not logic
    match reason:
        case RefusalReason.TOO_OLD_TO_VOID:
            too_old = say(
                "That race is too old to void: more than {limit} rated races have followed it.",
                limit=number(figure),
            )
            return f"{too_old} {say('`/race-admin hide` takes a member off the boards.')}"
        case RefusalReason.TOO_OLD_TO_RESTORE:
            too_old = say(
                "That race is too old to restore: more than {limit} rated races have followed it.",
                limit=number(figure),
            )
            return f"{too_old} {say('`/race-admin hide` takes a member off the boards.')}"
        case RefusalReason.ATTEMPT_SPENT:
            return say("You have had your attempt at this round.")
        case RefusalReason.TOO_MANY_OPEN:
            return say_count(
                "You may have only {count} race or cup open. Finish or end it first:",
                "You may have only {count} races or cups open. Finish or end one first:",
                figure,
            )
        case RefusalReason.TOO_MANY_CHALLENGES:
            return say(
                "There are {limit} challenges here, which is the limit. Try again once one is gone.",
                limit=figure,
            )
        case RefusalReason.TOO_FEW_ENTRANTS:
            return say("A cup needs at least two people.")
        case RefusalReason.NOT_QUALIFIED:
            return say("The final is for those who have played a round, once the last one is done.")
        case RefusalReason.NOT_THE_HOST:
            return say("Only the cup's host can do that.")
        case RefusalReason.NOT_HOST_OR_MODERATOR:
            return say("Only the cup's host, or a moderator with Manage Messages, can do that.")
        case RefusalReason.NOT_A_MODERATOR:
            return say("This cup runs by itself. Only a moderator with Manage Messages can do that.")
        case RefusalReason.CUP_IS_WON:
            return say("This cup has its champion, so it cannot be cancelled.")
        case RefusalReason.HOST_MAY_RETURN:
            # Translators: {when} reads like "in 10 minutes".
            return say(
                "Only the cup's host can do that. If they stay away, you can take over {when}.",
                when=relative_time(figure),
            )
        case RefusalReason.PLAYED_IN_THE_CUP:
            return say(
                "You have played in this cup, and others have results in it, so you cannot cancel it. "
                "If it stands still for {minutes} minutes, `/cup` gives it one last call, and then it ends.",
                minutes=ABANDONED_AFTER_S // 60,
            )
        case _:
            assert_never(reason)
