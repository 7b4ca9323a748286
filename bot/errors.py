"""Failures whose message is written for the person who has to act on it."""


class HostError(Exception):
    """The host must fix something. The message is one sentence that says how, and holds no secret."""


class Refusal(Exception):
    """A player asked for something that cannot be done. The message is shown to them alone."""

    def __init__(self, message: str, repeat_key: str = "") -> None:
        """Keep the message, and the key by which a repeat of this refusal is recognised.

        The key is the message itself, unless that has figures which vary and so gives a `repeat_key`.
        """
        super().__init__(message)
        self.repeat_key = repeat_key or message
