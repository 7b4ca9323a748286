from game.points import standings


def table(*rounds):
    return [(score.rank, score.racer, score.points) for score in standings(rounds)]


def test_a_finish_is_worth_one_point_more_than_the_racers_that_it_beat():
    assert table({7: 5000, 8: 6000, 9: None, 6: None}) == [(1, 7, 4), (2, 8, 3), (3, 9, 0), (3, 6, 0)]


def test_level_points_are_settled_by_wins_and_then_by_time():
    assert table({1: 9000, 2: 9100, 3: 9200}, {3: 1000, 2: 1100, 1: 9000}) == [
        (1, 3, 4),
        (2, 1, 4),
        (3, 2, 4),
    ]


def test_someone_who_misses_a_round_keeps_their_points_and_gains_none():
    first, second = standings([{1: 10, 2: 20}, {1: 10}])
    assert (first.points, first.gained, second.points, second.gained) == (3, 1, 1, 0)
