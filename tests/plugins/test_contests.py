"""The bundled ways to settle a contest."""

import pytest

from duelscript_plugins.contests import advantage, beats, reaches


def test_a_threshold_is_met_from_its_number_up():
    assert [reaches(total, 5) for total in (4, 5, 6)] == [False, True, True]


@pytest.mark.parametrize(("wins_ties", "expected"), [(True, [False, True, True]), (False, [False, False, True])])
def test_opposed_totals_follow_the_rule_for_ties(wins_ties, expected):
    assert [beats(mine, 5, wins_ties) for mine in (4, 5, 6)] == expected


def test_in_a_circle_the_last_beats_the_first_and_in_a_ladder_it_does_not():
    ranking = ["rock", "scissors", "paper"]
    assert [advantage("rock", other, ranking, True) for other in ranking] == [0, 1, -1]
    assert [advantage("rock", other, ranking, False) for other in ranking] == [0, 1, 1]
    assert [advantage("paper", other, ranking, False) for other in ranking] == [-1, -1, 0]


def test_in_a_larger_circle_only_neighbours_differ():
    assert [advantage("a", other, "abcd", True) for other in "abcd"] == [0, 1, 0, -1]
