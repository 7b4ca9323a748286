from hypothesis import given
from hypothesis import strategies as st

from game.divisions import deal, overall_order
from game.season import CupPlace, Turn, season_points, season_table


def sizes(people):
    dealt = list(deal(range(people), range(min(8, people))).values())
    return [dealt.count(division) for division in sorted(set(dealt))]


def test_divisions_hold_eight_and_nobody_is_left_alone_below_another():
    assert [sizes(people) for people in (8, 9, 16, 17, 18, 40)] == [
        [8],
        [8, 1],
        [8, 8],
        [8, 9],
        [8, 8, 2],
        [8] * 5,
    ]


@given(st.permutations(range(40)), st.integers(0, 39), st.integers(1, 39))
def test_winning_a_lower_division_is_worth_less_than_coming_last_in_ones_own(ranked, rank, drop):
    def outcome(order, result):
        divisions = deal(order, order[:8])
        place = overall_order(order, divisions, dict.fromkeys(order, 2) | {cheat: result}).index(cheat) + 1
        return divisions[cheat], season_points(place, len(order))

    cheat, thrown = ranked[rank], list(ranked)
    thrown.insert(rank + drop, thrown.pop(rank))
    (own, at_worst), (lower, at_best) = outcome(ranked, 3), outcome(thrown, 1)
    assert lower == own or at_best < at_worst


def test_the_best_six_count_and_places_settle_a_tie():
    places = [CupPlace(1, 2, 5)] * 8 + [CupPlace(2, 1, 15)] * 2 + [CupPlace(3, 4, 1), CupPlace(4, 4, 1)]
    assert [one[:3] for one in season_table(places)] == [(1, 2, 30), (2, 1, 30), (3, 3, 1), (3, 4, 1)]
    assert [Turn.numbered(number) for number in (1, 8, 9)] == [(1, 1), (1, 8), (2, 1)]
