"""How to tell an anonymous seat, which stands where a person was before they deleted their data.

Its user id is a negative alias, so points, places and ratings count it like anyone else.
"""

ANONYMOUS_NAME = "an anonymous seat, which screens word for themselves"
"""Longer than Discord lets a name be, so that no member can pass for one. It is never stored."""


def is_alias(user_id: int | None) -> bool:
    return user_id is not None and user_id < 0


def name_of(user_id: int | None, stored_name: str) -> str:
    return ANONYMOUS_NAME if is_alias(user_id) else stored_name
