"""The options that someone typed after `/cup`."""

from typing import NamedTuple

from bot.models.cups import CupRecord


class CupOptions(NamedTuple):
    """The options of one `/cup`. Each is None if it was left out."""

    rounds: int | None = None
    mode: str | None = None
    difficulty: str | None = None

    def differ_from(self, record: CupRecord) -> bool:
        """Return whether they ask for something that this cup is not."""
        settings = record.header.settings
        return (
            self.rounds not in (None, record.cup.rounds)
            or self.mode not in (None, settings.mode)
            or self.difficulty not in (None, settings.difficulty)
        )


NO_OPTIONS = CupOptions()
