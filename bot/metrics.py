"""What the bot measures. `docs/hosting.md` says how to read it."""

from prometheus_client import Counter, Gauge, Histogram, Summary

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 3, 10)
_OURS = "treasure_race"

RACES_RUNNING = Gauge("races_running", "Races and daily runs open now", namespace=_OURS)
RACES = Counter("races", "Races and daily runs that have closed", ["mode", "outcome"], namespace=_OURS)
TAP_HANDLING = Histogram(
    "tap_handling_seconds", "From reading a tap to sending its answer", namespace=_OURS, buckets=_SECONDS
)
FRAME_LAG = Histogram(
    "frame_lag_seconds", "From a change to Discord accepting its frame", namespace=_OURS, buckets=_SECONDS
)
LOOP_DELAY = Histogram(
    "event_loop_delay_seconds", "How late a timer fires", namespace=_OURS, buckets=_SECONDS
)
REQUESTS = Histogram(
    "discord_request_seconds", "Round trips to Discord", ["kind", "status"], namespace=_OURS, buckets=_SECONDS
)
RATE_LIMITS = Summary(
    "rate_limited_seconds", "Answers of 429, with the wait that they asked for", ["scope"], namespace=_OURS
)
EDIT_LIMIT = Gauge("edit_limit_requests", "Edits that Discord allows a token per window", namespace=_OURS)
EDIT_WINDOW = Gauge("edit_limit_window_seconds", "The length of that window", namespace=_OURS)
FAILED_SAVES = Counter("failed_saves", "Tries to store a result that the database refused", namespace=_OURS)


def value(metric: Counter | Gauge) -> float:
    """Return the current value of a metric that has no labels."""
    [family] = metric.collect()
    return family.samples[0].value


def counts(metric: Histogram | Summary, by: str) -> dict[str, int]:
    """Count a metric's observations, for each value of the label `by`."""
    [family] = metric.collect()
    found: dict[str, int] = {}
    for sample in family.samples:
        if sample.name.endswith("_count"):
            found[sample.labels[by]] = found.get(sample.labels[by], 0) + round(sample.value)
    return found
