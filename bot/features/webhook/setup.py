"""Sets up the posting of results, if the host has asked for it."""

from functools import partial

from bot.core.context import Context
from bot.features.webhook.doctor import SUBJECT, doctor_finding
from bot.features.webhook.messages import keep_waiting_results
from bot.features.webhook.sender import ResultSender
from bot.features.webhook.status import status_note
from bot.language import say


def setup(context: Context) -> None:
    """Register the sender and what reports on it. Without `RESULTS_URL`, register nothing."""
    if not context.settings.results_url:
        return
    sender = ResultSender(context)
    context.database.on_delivery_queued = sender.job.wake
    context.jobs.add(sender.job)
    context.changes.on_about_to_reset(partial(keep_waiting_results, context.database))

    context.screens.add_privacy_line(_privacy_line)
    context.screens.add_status_check(partial(status_note, context.database))
    context.screens.add_doctor_check(SUBJECT, partial(doctor_finding, context.settings))


def _privacy_line() -> str:
    return say(
        "Your id and your results in races, daily puzzles and cups also go to a program of the host's, "
        "such as one that pays rewards. Deleting your data here does not reach what it already has."
    )
