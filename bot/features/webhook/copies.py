"""Splits a message's fields by person, and joins them again, so that a deletion can take one person out."""

import json
from typing import Any

Fields = dict[str, Any]


def split_by_person(fields: Fields) -> dict[int, str]:
    """Return, by user id, the JSON of the fields with everyone else left out."""
    if "player" in fields:  # a daily run
        return {int(fields["player"]["user_id"]): json.dumps(fields)}
    parts = {}
    user_ids = [player["user_id"] for player in fields["players"]] + fields["winners"]
    for user_id in user_ids:
        own = {
            "winners": [winner for winner in fields["winners"] if winner == user_id],
            "players": [player for player in fields["players"] if player["user_id"] == user_id],
        }
        parts[int(user_id)] = json.dumps(fields | own)
    return parts


def join_parts(parts: list[str]) -> Fields | None:
    """Put the fields together from the parts that are left. None if there is none."""
    if not parts:
        return None
    fields: Fields = json.loads(parts[0])
    for part in map(json.loads, parts[1:]):
        fields["winners"] += part["winners"]
        fields["players"] += part["players"]
    return fields
