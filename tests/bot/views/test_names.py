import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.names import plain_name, unescaped_name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("snake_case", r"snake\_case"),
        ("@here", "@\u200bhere"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("a very long name indeed", "a very…ndeed"),
        ("🎉" * 32, "🎉🎉🎉…🎉🎉"),
        ("Christopher Anderson", "Christo…rson"),
        ("Christina Anderson", "Christi…rson"),
        ("Christopher Andrews", "Christo…rews"),
        ("Long name 🇩🇪🇫🇷🇮🇹", "Long na…🇮🇹"),
        ("❤\ufe0f Zoe", "❤\ufe0f Zoe"),
        ("a\nb \U0001d159 c", "a b c"),
        ("\u202e\u2066abc", "abc"),
        ("\u3164\u200b", "Racer"),
        ("z" + "\u0301" * 30, "z\u0301\u0301"),
        ("שלום", "שלום\u200e"),
    ],
)
def test_names_become_short_inert_text(name, shown):
    assert plain_name(name) == shown


@pytest.mark.parametrize(
    "blank",
    "\U0001d159\u2800\u115f\uffa0\ufffc\u034f\u17b4\u2065\ufe0f\u200d\ue000\uffff\U00013441\U000e0fff",
)
def test_a_name_that_draws_as_nothing_is_replaced(blank):
    assert plain_name(blank) == plain_name(f"{blank} {blank * 3} \ufe0f") == "Racer"


@pytest.mark.parametrize("unassigned", "\u1cbc\u0378\u2fe0\U0003fffd\U000dabcd")
def test_a_code_point_that_unicode_has_not_assigned_is_left_out(unassigned):
    assert plain_name(unassigned) == unescaped_name(f"{unassigned}\u0301") == "Racer"
    assert plain_name(f"A{unassigned}nn") == "Ann"


def test_an_emoji_that_is_newer_than_pythons_tables_stays():
    assert plain_name("\U0001fae9") == "\U0001fae9"


UNICODE = st.characters(max_codepoint=0xD7FF) | st.characters(min_codepoint=0xE000)
"""Without the surrogates. Hypothesis would take seconds to find that out by encoding every character."""


@given(st.text(UNICODE, max_size=32) | st.text("*_`\\|<@#:>[]()1a \n\u202e", max_size=32))
def test_no_name_leaves_markup_or_control_characters(name):
    shown = plain_name(name)
    assert shown.strip()
    assert not re.search(r"[*_`|\\<\[]|@\w", re.sub(r"\\.", "", shown))
    assert not any(unicodedata.category(c) in ("Cc", "Zl", "Zp") or "\u202a" <= c <= "\u202e" for c in shown)
