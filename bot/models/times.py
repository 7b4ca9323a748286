"""Times are stored in milliseconds, but shown and compared between races in hundredths of a second."""

DISCORD_EPOCH_MS = 1_420_070_400_000
"""The Unix time from which Discord's ids count."""


def shown_ms(time_ms: int) -> int:
    """Rounded to the nearest hundredth of a second, with halves going up."""
    return (time_ms + 5) // 10 * 10


DISCORD_EPOCH_MS = 1_420_070_400_000
"""The Unix time from which Discord's ids count."""


def shown_ms_sql(column: str) -> str:
    """`shown_ms` for a query."""
    return f"(({column} + 5) / 10 * 10)"
