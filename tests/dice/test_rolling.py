"""Rolls with pinned faces, and the limits on a roll."""

import pytest

from dice.tabletop import STANDARD, dice, pinned, refusal
from duelscript.dice import Variable, distribution, outcomes, roll, totals, with_count


@pytest.mark.parametrize(
    ("parts", "faces", "total"),
    [
        ((2, "+", 8, "-", 2, "+", 8), [], 16),
        (("1d20", "+", (0, "-", 5)), [12], 7),
        (("2d20", "-", "d5", "+", 4), [10, 11, 3], 22),
        (("2к6",), [3, 4], 7),
        (("0d6",), [], 0),
        (("4dF",), [-1, -1, 0, 1], -1),
        (("d6", "/", 2), [5], 2),
        ((0, "-", "d6", "/", 2), [5], -3),
        (("2d6kh3",), [3, 4], 7),
        (("4d6kh3",), [2, 6, 1, 5], 13),
        (("2d20kl",), [17, 4], 4),
        (("4d6dl1",), [2, 6, 1, 5], 13),
        (("4d6dh1",), [2, 6, 1, 5], 8),
        (("2d6dl3",), [2, 6], 0),
        (("2d6!",), [6, 2, 6, 1], 15),
        (("d6!>=5",), [5, 6, 4], 15),
        (("d6!>5",), [5], 5),
        (("2d6r<=2",), [1, 5, 2, 3], 8),
        (("2d6r<2",), [2, 5], 7),
        (("2d6ro1",), [1, 5, 1], 6),
        (("5d10cs>=8",), [8, 7, 10, 1, 9], 3),
        (("4d6r1kh3",), [1, 2, 3, 4, 6], 13),
        (("d6", ">", "d6"), [4, 4], 0),
        (("d6", ">=", "d6"), [4, 4], 1),
        (("d6", "!=", 5), [4], 1),
    ],
)
def test_totals_of_pinned_rolls(parts, faces, total):
    assert pinned(dice(*parts), *faces).total == total


def test_a_dropped_die_is_shown_but_not_kept():
    assert pinned(dice("2d20kh1", "+", "d4"), 1, 3, 4) == (
        7,
        (4, 3),
        (("d20", 1, False), ("d20", 3, True), ("d4", 4, True)),
    )


def test_a_terms_extra_dice_come_before_the_next_term():
    shown = pinned(dice("2d6!", "+", "d4"), 6, 2, 3, 1).shown
    assert [(one.die, one.face) for one in shown] == [("d6", 6), ("d6", 2), ("d6", 3), ("d4", 1)]


def test_a_die_rolled_again_gives_way_even_to_the_same_face():
    assert [one.kept for one in pinned(dice("2d6ro1"), 1, 5, 1).shown] == [False, True, True]


def test_counting_keeps_every_die():
    assert pinned(dice("3d10cs>=8"), 1, 9, 4).kept == (9, 4, 1)


@pytest.mark.parametrize("faces", [[4], [2, 6, 2]])
def test_a_plain_pool_rolls_as_it_does_inside_an_expression(faces):
    pool = dice(f"{len(faces)}d6")
    assert pinned(pool, *faces) == pinned(dice(pool, "+", 0), *faces)


def test_a_very_long_sum_rolls():
    expression = dice("d6")
    for _ in range(5000):
        expression = dice(expression, "+", 1)
    assert pinned(expression, 4).total == 5004


def test_dividing_by_zero():
    assert refusal(pinned, dice(6, "/", ("d6", "-", 1)), 1) == "dice-divided-by-zero"


@pytest.mark.parametrize("work_out", [pinned, distribution, outcomes])
def test_a_variable_must_be_bound_first(work_out):
    assert refusal(work_out, Variable("year", ("year",), 1, 7)) == "dice-unbound"


def test_the_limit_on_dice_in_a_term():
    assert pinned(dice("1000d6"), *[2] * 1000).total == 2000
    assert refusal(STANDARD.read, "1001d6") == "dice-too-many"


def test_the_limits_on_a_count_given_later():
    assert [with_count(dice("d6"), count).count for count in (0, 1000)] == [0, 1000]
    assert refusal(with_count, dice("d6"), -1) == "dice-negative-count"
    assert refusal(with_count, dice("d6"), 1001) == "dice-too-many"


def test_the_limit_on_dice_is_for_the_whole_roll():
    assert roll(dice("500d2", "+", "500d2"), lambda die: 1).total == 1000
    for work_out in (lambda expression: roll(expression, lambda die: 1), totals, distribution, outcomes):
        assert refusal(work_out, dice("500d2", "+", "501d2")) == "dice-too-many"


def test_the_limit_on_dice_counts_explosions():
    assert pinned(dice("d6!"), *[6] * 999, 1).total == 5995
    assert refusal(pinned, dice("d6!"), *[6] * 1000, 1) == "dice-too-many"


def test_the_limit_on_faces():
    assert len(dice("d1000000").die.faces) == 1_000_000
    assert refusal(STANDARD.read, "d1000001") == "dice-too-many-faces"


@pytest.mark.parametrize(("edge", "sign", "inside"), [(2**63 - 1, "+", 2**63 - 3), (-(2**63), "-", -(2**63) + 2)])
def test_the_limit_on_totals(edge, sign, inside):
    assert pinned(dice(inside, sign, "d3"), 2).total == edge
    assert refusal(pinned, dice(inside, sign, "d3"), 3) == "dice-number-too-large"
    assert edge in totals(dice(inside, sign, "d2")).intervals[0]
    assert edge in distribution(dice(inside, sign, "d2")).weights
    for work_out in (totals, distribution, outcomes):
        assert refusal(work_out, dice(inside, sign, "d3")) == "dice-number-too-large"
