"""What the agent is doing, in words. The notes that `game` gives are codes."""

from bot.language import later, say

NOTES = {
    # Translators: what the agent is doing or has just done.
    "ready": later("ready"),
    # Translators: what the agent is doing or has just done.
    "hesitated": later("hesitating"),
    # Translators: what the agent is doing or has just done.
    "blocked": later("blocked"),
    "exploited left": later("heading left"),
    "exploited up": later("heading up"),
    "exploited down": later("heading down"),
    "exploited right": later("heading right"),
    "explored left": later("wandering left"),
    "explored up": later("wandering up"),
    "explored down": later("wandering down"),
    "explored right": later("wandering right"),
    "hesitating": later("hesitating"),
    "wandering": later("wandering"),
    "looking for a way": later("looking for a way"),
    "starting again": later("starting again"),
    "waiting for a boulder": later("waiting for a boulder"),
    "waiting for an enemy to move": later("waiting for an enemy"),
    "dodging a boulder": later("dodging a boulder"),
    "evading a crab": later("evading a crab"),
    "evading a butterfly": later("evading a butterfly"),
    "crossing above a boulder": later("climbing a boulder"),
    "going round under a boulder": later("skirting a boulder"),
    "heading for the exit": later("heading for the exit"),
    "heading north": later("heading north"),
    "heading north-east": later("heading north-east"),
    "heading east": later("heading east"),
    "heading south-east": later("heading south-east"),
    "heading south": later("heading south"),
    "heading south-west": later("heading south-west"),
    "heading west": later("heading west"),
    "heading north-west": later("heading north-west"),
    "killed by a boulder": later("killed by a boulder"),
    "killed by a crab": later("killed by a crab"),
    "killed by a butterfly": later("killed by a butterfly"),
}


def note_in_words(note: str) -> str:
    """Word an agent's note. It is empty for a recording, such as a ghost, which has no notes."""
    return say(NOTES[note]) if note in NOTES else ""
