"""Failures whose message is written for the person who has to act on it."""


class HostError(Exception):
    """The host must fix something. The message is one sentence that says how, and holds no secret."""


class Refusal(Exception):
    """A player asked for something that cannot be done. The message is shown to them alone."""

    def __init__(self, message: str, gist: str = "") -> None:
        """A message whose figures vary gives a `gist`, by which a repeat of it is recognised."""
        super().__init__(message)
        self.gist = gist or message
