import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.names import plain_name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("snake_case", r"snake\_case"),
        ("@here", "@\u200bhere"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("a very long name indeed", "a very long…"),
        ("🎉" * 32, "🎉" * 5 + "…"),
        ("\u202e\u2066abc", "abc"),
        ("\u3164\u200b", "Racer"),
        ("z" + "\u0301" * 30, "z\u0301\u0301"),
        ("שלום", "שלום\u200e"),
    ],
)
def test_names_become_short_inert_text(name, shown):
    assert plain_name(name) == shown


@given(st.text(max_size=32) | st.text("*_`\\|<@#:>[]()1a \n\u202e", max_size=32))
def test_no_name_leaves_markup_or_control_characters(name):
    shown = plain_name(name)
    assert shown.strip()
    assert not re.search(r"[*_`|\\<\[]|@\w", re.sub(r"\\.", "", shown))
    assert not any(unicodedata.category(c) in ("Cc", "Zl", "Zp") or "\u202a" <= c <= "\u202e" for c in shown)
