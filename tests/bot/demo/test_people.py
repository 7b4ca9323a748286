import pytest

from bot.demo.people import People


def test_a_duplicated_tab_is_somebody_else_and_no_moderator():
    people = People()
    first = people.admit("", [], [])
    duplicate = people.admit("1", [first], ["1"])
    assert (first.name, duplicate.name) == ("Player 1", "Player 2")
    assert first.permissions
    assert not duplicate.permissions


@pytest.mark.parametrize("was", ["0", "-2", "two", "9" * 5000])
def test_a_tab_that_remembers_nonsense_is_new(was):
    assert People().admit(was, [], []).name == "Player 1"
